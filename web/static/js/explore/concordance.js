// Key word in context. A line opens to show more of its document.

import { get, newestOnly } from "../api.js";
import { byId, el, notify, show } from "../dom.js";
import { number, plural } from "../wording.js";
import { exportLinks, fill, quote } from "./parts.js";
import { go, state } from "./state.js";

const PAGE = 25;
const newest = newestOnly();
const pageOf = (current) => Math.max(Number.parseInt(current.page) || 1, 1);

let filtersFor;

/** `fallback` is the query for the chosen chunk, used unless one was typed. */
export async function showConcordance(current, fallback, corpus) {
  const query = { q: current.q ?? fallback, corpus: corpus.name, sort: current.order ?? "best", filter: current.filter };
  const offset = (pageOf(current) - 1) * PAGE;
  byId("concordance").hidden = false;
  fill(byId("query"), query.q);
  byId("order").value = query.sort;
  showFilters(current.filter, corpus);

  let answer = { total: 0, lines: [] };
  let message = "";
  try {
    if (query.q) answer = await newest(get("/api/concordance", { ...query, offset, limit: PAGE }));
    const advice = corpus.has_text ? "" : " in the starter corpus. Add a corpus of your own for more";
    if (query.q && !answer.total) message = `No lines match${advice}.`;
  } catch (error) {
    message = error;
  }
  const { total, lines } = answer;
  const range = total > PAGE && lines.length ? `${number(offset + 1)}–${number(offset + lines.length)} of ` : "";
  notify(byId("query-notice"), message, () => showConcordance(current, fallback, corpus));
  byId("line-count").textContent = total ? `${range}${plural(total, "line")}${corpus.has_text ? "" : " in the starter corpus"}` : "";
  show(byId("lines"), lines.map((each) => line(each, corpus)));
  show(byId("line-exports"), total > 0 && exportLinks("/api/concordance/export", query));
  byId("pager").hidden = total <= PAGE && !offset;
  byId("previous").disabled = !offset;
  byId("next").disabled = offset + PAGE >= total;
}

function line({ left, match, right, document, start, end }, corpus) {
  const wider = el("div");
  async function widen() {
    if (wider.childElementCount) return;
    try {
      const context = await get("/api/concordance/context", { corpus: corpus.name, start, end });
      const unsaid = ([key, value]) => !(["file", "folder"].includes(key) && context.document.includes(value));
      const about = [context.document, ...Object.entries(context.metadata).filter(unsaid).map((entry) => entry.join(": "))];
      show(
        wider,
        quote("p", {}, context.left, el("b", {}, context.match), context.right),
        el("p", { class: "count" }, about.join(" · ")),
      );
    } catch (error) {
      show(wider, error.message);
    }
  }
  const summary = el(
    "summary",
    {},
    quote("span", { class: "left" }, left),
    quote("b", {}, match),
    quote("span", { class: "right" }, right),
    el("span", { class: "source", title: document }, document.split("/").at(-1)),
  );
  return el("li", {}, el("details", { ontoggle: widen }, summary, wider));
}

async function showFilters(active, corpus) {
  const without = (filter) => go({ filter: active.filter((other) => other !== filter), page: null });
  const chip = (filter) =>
    el("button", { type: "button", class: "chip small", title: "Remove this filter", onclick: () => without(filter) }, filter, " ×");
  show(byId("filters"), active.map((filter) => el("li", {}, chip(filter))));
  if (filtersFor === corpus) return;
  filtersFor = corpus;
  const { filters } = await get("/api/concordance/filters", { corpus: corpus.name }).catch(() => ({ filters: {} }));
  const group = ([key, values]) => el("optgroup", { label: key }, values.map((value) => el("option", { value: `${key}=${value}` }, value)));
  show(byId("add-filter"), el("option", { value: "" }, "filter by…"), Object.entries(filters).map(group));
  byId("add-filter").hidden = !Object.keys(filters).length;
}

byId("query-form").addEventListener("submit", (event) => {
  event.preventDefault();
  go({ q: byId("query").value.trim(), page: null });
});
byId("order").addEventListener("change", ({ target }) => go({ order: target.value, page: null }));
byId("add-filter").addEventListener("change", ({ target }) => {
  go({ filter: [...new Set([...state().filter, target.value])], page: null });
  target.value = "";
});
byId("previous").addEventListener("click", () => go({ page: pageOf(state()) - 1 }));
byId("next").addEventListener("click", () => go({ page: pageOf(state()) + 1 }));
