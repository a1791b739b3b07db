// The card of one chunk. It opens at once with what the page knows, and the examples follow.

import { get, link, newestOnly } from "../api.js";
import { byId, el, show } from "../dom.js";
import { KINDS } from "./list.js";

const EXAMPLES = 3;
const MARGIN = 10;
const card = byId("card");
const newest = newestOnly();

/** `others` share words with the chunk. `choose(other)` opens one, and `close()` shuts the card. */
export async function openCard(chunk, marks, { others, choose, close }) {
  const kind = KINDS.get(chunk.kind);
  const meaning = el("p", { class: !chunk.gloss && "muted" }, chunk.gloss || kind.about);
  const details = el("div");
  const frequency = el("span", { class: "muted small" });
  const other = (one) => el("button", { class: "small", type: "button", onclick: () => choose(one) }, one.chunk);
  card.className = `card ${chunk.kind}`;
  show(
    card,
    el(
      "header",
      {},
      el("div", {}, el("span", { class: "label", title: kind.about }, kind.name), el("h2", { id: "card-title" }, chunk.chunk)),
      el("button", { class: "quiet icon", type: "button", "aria-label": "Close", onclick: close }, "×"),
    ),
    meaning,
    details,
    others.length > 0 && el("p", {}, el("span", { class: "label" }, "Also here"), others.map(other)),
    el("div", { class: "row" }, el("a", { href: link("/explore", { word: chunk.chunk }) }, "Explore this chunk →"), frequency),
  );
  card.hidden = false;
  card.scrollTop = 0;
  place(marks);
  try {
    const answer = await newest(get("/api/chunks/card", { chunk: chunk.chunk }));
    show(details, describe(answer, chunk));
    if (answer.frequency) frequency.textContent = `${answer.frequency.toLocaleString("en")} in the corpus`;
  } catch (error) {
    show(details, el("p", { class: "muted small" }, error.message));
  }
  if (!card.hidden) place(marks);
}

export function closeCard() {
  card.hidden = true;
}

function describe({ pattern, examples }, chunk) {
  return [
    pattern && pattern !== chunk.chunk && el("p", { class: "small" }, el("span", { class: "label" }, "Pattern"), pattern),
    el("ul", { "aria-label": "Examples" }, examples.slice(0, EXAMPLES).map(example)),
  ];
}

function example({ text, spans, source }) {
  const letters = [...text]; // offsets count code points
  const between = (start, end) => letters.slice(start, end).join("");
  const parts = spans.map(([start, end], at) => [between(spans[at - 1]?.[1] ?? 0, start), el("b", {}, between(start, end))]);
  return el("li", {}, parts, between(spans.at(-1)?.[1] ?? 0), source && el("cite", {}, source));
}

/** Under the chunk, or over it where only that fits. On a phone, the style sheet docks the card instead. */
function place(marks) {
  const sheet = byId("sheet").getBoundingClientRect();
  const [first, last] = [marks[0], marks.at(-1)].map((mark) => mark.getBoundingClientRect());
  const height = card.offsetHeight + MARGIN;
  const above = last.bottom + height > innerHeight && first.top - height > byId("toolbar").getBoundingClientRect().bottom;
  const left = Math.min(first.left - sheet.left - 2 * MARGIN, sheet.width - card.offsetWidth);
  card.style.setProperty("--top", `${(above ? first.top - height : last.bottom + MARGIN) - sheet.top}px`);
  card.style.setProperty("--left", `${Math.max(0, left)}px`);
  const docked = getComputedStyle(card).position === "fixed";
  if (docked) scrollBy(0, Math.max(0, last.bottom + height + MARGIN - innerHeight));
  else card.scrollIntoView({ block: "nearest" });
}
