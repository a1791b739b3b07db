// Why a wrong answer was tempting: a sentence, and two kanji side by side with their differing strokes in colour.

import { link } from "../api.js";
import { el } from "../dom.js";
import { glyph, spoken } from "../kanji/glyph.js";

const JAPANESE = /([\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]+)/u;

/** English text with its Japanese marked as such. */
export const mixed = (text) => text.split(JAPANESE).map((part, at) => (at % 2 ? el("span", { lang: "ja" }, part) : part));

export const lookUp = (text, attributes) => el("a", { lang: "ja", href: link("/kanji", { q: text }), ...attributes }, text);

export const reason = ({ text, pair }, ...more) =>
  el("div", { class: "reason" }, pair.length > 0 && el("div", { class: "pair" }, pair.map(side)), el("div", {}, more, el("p", {}, mixed(text))));

const side = (kanji) =>
  el("a", { href: link("/kanji", { q: kanji.kanji }), title: kanji.meaning }, glyph(kanji.kanji, kanji.differs), spoken(kanji));
