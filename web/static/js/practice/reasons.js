// Why a wrong answer was tempting: a sentence, and two kanji side by side with their differing strokes in colour.

import { el } from "../dom.js";
import { glyph, spoken } from "../kanji/glyph.js";
import { addressOf, mixed } from "../wording.js";

export const reason = ({ text, pair }, ...more) =>
  el("div", { class: "reason" }, pair.length > 0 && el("div", { class: "pair" }, pair.map(side)), el("div", {}, more, el("p", {}, mixed(text))));

const side = (kanji) =>
  el("a", { href: addressOf(kanji.kanji, "ja"), title: kanji.meaning }, glyph(kanji.kanji, kanji.differs), spoken(kanji));
