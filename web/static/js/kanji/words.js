// The words that a query finds, beside the kanji that it finds.

import { byId, el, show } from "../dom.js";
import { entryCard } from "../entry.js";
import { linkAfresh } from "./place.js";

const FIRST = { beside: 2, phone: 4, desk: 10 };
const MORE = 15;

let drawn;

/** `leading` is whether the words come before the kanji. */
export function showWords(words, leading) {
  const section = byId("words");
  section.hidden = words.length === 0;
  byId("workspace").classList.toggle("has-words", leading);
  if (leading) byId("workspace").prepend(section);
  else byId("narrow").before(section);
  if (words === drawn) return;
  drawn = words;
  show(byId("word-list"));
  const isPhone = matchMedia("(max-width: 54rem)").matches;
  const isSentence = words[0]?.match === "phrase";
  add(words, isSentence ? MORE : FIRST[!leading ? "beside" : isPhone ? "phone" : "desk"]);
}

function add(words, count) {
  const list = byId("word-list");
  const next = words.slice(list.children.length).slice(0, count);
  const items = next.map((word) => el("li", { tabindex: -1 }, entryCard(word, { linkTo: (q) => linkAfresh({ q }) })));
  list.append(...items);
  byId("more-words").hidden = list.children.length === words.length;
  byId("more-words").onclick = () => add(words, MORE)[0].focus();
  return items;
}
