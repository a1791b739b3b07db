// The saved items, each with its sentence.

import { get, post, send } from "../api.js";
import { day } from "../chart.js";
import { byId, el, show } from "../dom.js";
import { marked } from "../marked.js";
import { mixed, number, wordLink } from "../wording.js";
import { reporting } from "./actions.js";

const AT_A_TIME = 30;
let items = [];
let most = AT_A_TIME;

export async function loadSaved() {
  [{ items }] = await Promise.all([get("/api/saved"), loadReview()]);
  draw();
}

async function loadReview() {
  const { due, total } = await get("/api/review", { limit: 0 });
  byId("review").hidden = !total;
  byId("review").textContent = due ? `Review ${number(due)} due` : "Review";
}

function draw() {
  const wanted = byId("filter").value.trim().toLowerCase();
  const found = items.filter(({ item, reading, gloss }) => `${item} ${reading} ${gloss}`.toLowerCase().includes(wanted));
  const empty = items.length ? "No saved item matches." : "Nothing yet. Choose Save on the card of a word that you read or look up, and it is kept here for review.";
  byId("saved-title").textContent = items.length ? `Saved · ${number(items.length)}` : "Saved";
  byId("exports").hidden = !items.length && byId("review").hidden;
  byId("filter").hidden = items.length < 8 && !wanted;
  byId("more").hidden = found.length <= most;
  show(byId("saved"), found.length ? found.slice(0, most).map(row) : el("li", { class: "muted" }, empty));
}

function row(saved) {
  const { id, item, reading, gloss, sentence, spans, source, language } = saved;
  const restore = reporting("saved-notice", () => post("/api/saved", saved).then(loadSaved));
  const remove = reporting("saved-notice", async () => {
    await send("DELETE", `/api/saved/${id}`);
    items = items.filter((other) => other !== saved);
    const undo = el("button", { class: "small", type: "button", onclick: restore }, "Undo");
    show(element, el("p", { class: "muted" }, `“${item}” was removed.`), undo);
    undo.focus();
    await loadReview();
  });
  const element = el(
    "li",
    {},
    el(
      "div",
      {},
      el("p", {}, wordLink(item, language), " ", reading && el("span", { class: "reading", lang: language }, reading, " "), el("span", { class: "muted" }, mixed(gloss))),
      el("p", { class: "sentence", lang: language }, marked(sentence, spans)),
      el("p", { class: "source" }, [source, day(saved.saved)].filter(Boolean).join(" · ")),
    ),
    el("button", { class: "quiet small", type: "button", "aria-label": `Remove ${item}`, onclick: remove }, "Remove"),
  );
  return element;
}

byId("filter").addEventListener("input", draw);
byId("more").addEventListener("click", () => {
  most *= 3;
  draw();
});
