// What only Japanese has on the page: furigana, and cards from its own dictionary and grammar.

import { get } from "../api.js";
import { byId, el } from "../dom.js";
import { entryCard } from "../entry.js";
import { wordLink } from "../wording.js";
import { furiganaShown } from "./remembered.js";

/** The kana are added only while they are wanted, so the page holds no text that it does not show. */
export const ruby = (kanji, [, , kana, fixed]) => el("ruby", { "data-kana": kana, "data-fixed": fixed }, kanji);

/** Shows or hides the furigana within an element, by the reader's choice and by what is new to them. */
export function paintFurigana(element) {
  const choice = furiganaShown.get();
  for (const one of element.querySelectorAll("ruby")) {
    const wanted = choice === "all" || (choice === "new" && ("fixed" in one.dataset || one.closest(".new")));
    const shown = one.querySelector("rt");
    if (!wanted) shown?.remove();
    else if (!shown) one.append(el("rt", {}, one.dataset.kana));
  }
}

/** Which grammar patterns to point out: those from N3 up, or on an easier page, those of its two hardest levels. */
export function hardestPatterns(chunks) {
  const number = ({ level }) => Number(level?.[1] ?? Infinity);
  const hardest = chunks.reduce((least, chunk) => Math.min(least, number(chunk)), 5);
  return (chunk) => number(chunk) <= Math.max(3, hardest + 1);
}

/** The dictionary's entry for a word or expression. Each of its kanji links to its look-alikes. */
export async function entryOf({ id, item, reading }) {
  if (!id) return kanjiLinks(item);
  return entryCard(await get("/api/reading/entry", { id, word: item, reading }), { saving: false });
}

export const grammarExample = ({ example }) => el("ul", { "aria-label": "Example" }, el("li", { lang: "ja" }, example));

/** For names and other words that have no entry. */
export function kanjiLinks(text) {
  const kanji = [...new Set(text.match(/(?![々〇])\p{Script=Han}/gu))];
  const links = kanji.map((q) => wordLink(q, "ja", { class: "chip" }));
  return kanji.length > 0 && el("p", { class: "others" }, el("span", { class: "label" }, "Look-alikes"), links);
}

for (const choice of byId("furigana").elements) choice.checked = choice.value === furiganaShown.get();
byId("furigana").addEventListener("change", ({ target }) => {
  furiganaShown.set(target.value);
  paintFurigana(byId("text"));
});
