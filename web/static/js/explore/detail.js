// The chosen chunk: the lexicographer's decision, its wordings and slot, and the paper's two-stage sort.

import { get, post } from "../api.js";
import { byId, el, notify, show } from "../dom.js";
import { entryCard } from "../entry.js";
import { addressOf, mixed, plural } from "../wording.js";
import { count, quote } from "./parts.js";
import { go } from "./state.js";

const mayEdit = byId("search").dataset.mayEdit === "true";

export function showDetail(chunk, profile, corpus, onDecided) {
  const isChunk = chunk.pattern.includes(" ");
  const source = chunk.borrowed ? " of the starter corpus" : "";
  show(
    byId("detail"),
    quote("h2", {}, chunk.chunk),
    el(
      "p",
      { class: "small muted" },
      chunk.frequency
        ? `${chunk.shape} · ${plural(chunk.frequency, "time")} in ${plural(chunk.spread, "document")}${source}`
        : `${plural(profile.frequency, "time")} in ${corpus.has_text ? "this" : "the starter"} corpus`,
    ),
    isChunk ? mayEdit && decision(chunk, corpus, onDecided) : el("p", { class: "small muted" }, "Choose a chunk to see its wordings, gaps and lines."),
    corpus.language === "ja" && dictionaryEntry(chunk.chunk.replace("〜", "")),
    profile.slots.map((fillers) => tallies("What fills the slot", fillers)),
    profile.wordings.length > 1 && tallies("Wordings", profile.wordings),
    isChunk && profile.gap_patterns.length > 0 && gapPatterns(profile),
    !corpus.has_text &&
      chunk.frequency > 0 &&
      !chunk.borrowed &&
      el("p", { class: "small muted" }, "Wordings, gaps and lines come from the smaller starter corpus."),
  );
}

/** The dictionary's card for a Japanese word or chunk, if it has one. */
function dictionaryEntry(text) {
  const place = el("div", { class: "listed" });
  const draw = ({ words: [word] }) =>
    word?.match === "exact" &&
    show(place, entryCard(word, { examples: false }), el("a", { class: "small", href: addressOf(text, "ja") }, mixed(`Look ${text} up`)));
  // The evidence stands without it.
  get("/api/words", { q: text, limit: 1 }).then(draw, () => {});
  return place;
}

function decision(chunk, { language }, onDecided) {
  const notice = el("p", { class: "notice small", role: "status" });
  const gloss = el("input", { class: "grow", value: chunk.gloss, placeholder: "Your gloss", "aria-label": "Gloss", maxlength: 1000 });
  async function save(verdict) {
    try {
      const saved = await post("/api/decisions", { chunk: chunk.chunk, pattern: chunk.pattern, verdict, gloss: gloss.value });
      Object.assign(chunk, { verdict: saved.verdict, gloss: saved.gloss });
      for (const button of buttons) button.ariaPressed = button.value === verdict;
      notify(notice, language === "en" ? "Saved. Read follows your decision." : "Saved.");
      onDecided();
    } catch (error) {
      notify(notice, error);
    }
  }
  const buttons = Object.entries({ accepted: "Accept", rejected: "Reject" }).map(([value, name]) =>
    el(
      "button",
      {
        type: "button",
        class: "small",
        value,
        "aria-pressed": chunk.verdict === value,
        onclick: () => save(chunk.verdict === value ? null : value),
      },
      name,
    ),
  );
  const submit = (event) => {
    event.preventDefault();
    save(chunk.verdict ?? null);
  };
  return [
    el("div", { class: "row" }, buttons),
    el("form", { class: "row", onsubmit: submit }, gloss, el("button", { class: "small" }, "Save")),
    notice,
  ];
}

function tallies(title, rows) {
  if (!rows.length) return null;
  const chip = (row) => el("li", { class: "chip" }, quote("span", {}, row.text), count(row.count));
  return [el("h3", { class: "label" }, title), el("ul", { class: "chips" }, rows.map(chip))];
}

function gapPatterns({ gap_patterns: patterns, window_frequency: total }) {
  const listed = (rows) => rows.slice(0, 3).map((row) => `${row.text} ${row.count}`).join(", ");
  const item = ({ terms, lengths, frequency, query, gaps }) =>
    el(
      "li",
      {},
      el(
        "button",
        {
          type: "button",
          class: "chunk",
          style: { "--share": `${(100 * frequency) / total}%` },
          title: "Show these lines",
          onclick: () => {
            go({ q: query, page: null });
            byId("concordance").scrollIntoView({ behavior: "smooth", block: "nearest" });
          },
        },
        quote("span", {}, terms.map((term, place) => term + " _".repeat(lengths[place] ?? 0)).join(" ")),
        count(frequency),
      ),
      gaps.map((gap) => el("p", {}, `${listed(gap.tags)} · entropy ${gap.entropy.toFixed(1)}`, el("br"), quote("i", {}, listed(gap.fillers)))),
    );
  return [el("h3", { class: "label" }, "Gaps between its words"), el("ul", { class: "gaps" }, patterns.map(item))];
}
