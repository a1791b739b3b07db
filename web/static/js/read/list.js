// The side list: each different chunk once, under its kind. Its headings are the key to the marks.

import { byId, el, show } from "../dom.js";

const sections = [...byId("list").querySelectorAll("section")];
let buttons = new Map();

/** { name, about } by kind. */
export const KINDS = new Map(sections.map(({ dataset }) => [dataset.kind, dataset]));

/** `choose` is given every use of the chunk that was clicked. */
export function drawList(chunks, choose) {
  buttons = new Map();
  for (const section of sections) {
    const uses = new Map();
    for (const chunk of chunks.filter(({ kind }) => kind === section.dataset.kind)) {
      uses.set(chunk.chunk, [...(uses.get(chunk.chunk) ?? []), chunk]);
    }
    section.hidden = !uses.size;
    show(section.querySelector("ul"), [...uses.values()].map((same) => el("li", {}, entry(same, choose))));
  }
  byId("count").textContent = chunks.length === 1 ? "1 chunk" : `${chunks.length} chunks`;
  byId("no-chunks").hidden = chunks.length > 0;
}

export function pointInList(chunk) {
  const list = byId("list");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const button = buttons.get(chunk);
  if (!button) return;
  button.setAttribute("aria-current", true);
  // scrollIntoView would move the text too.
  const [inner, outer] = [button, list].map((element) => element.getBoundingClientRect());
  list.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
}

export function toggleList(open) {
  byId("open-list").setAttribute("aria-expanded", byId("side").classList.toggle("open", open));
}

function entry(uses, choose) {
  const [{ chunk, gloss, gloss_language: lang, unit, language, level }] = uses;
  const button = el(
    "button",
    { type: "button", onclick: () => choose(uses) },
    el("span", {}, el("span", { lang: language }, chunk), level && el("span", { class: "times" }, ` ${level}`)),
    uses.length > 1 && el("span", { class: "times" }, `×${uses.length}`),
    unit && el("span", { class: "gloss", lang }, gloss),
  );
  for (const use of uses) buttons.set(use, button);
  return button;
}
