// Numbers, Japanese within English, and links to a word, written the same way on every page.

import { link } from "./api.js";
import { el } from "./dom.js";

const JAPANESE = /([\p{Script=Han}\u3000-\u30ff\uff00-\uffef]+)/u;

export const number = (value) => value.toLocaleString("en");

export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const ja = (text) => el("span", { lang: "ja" }, text);

/** English with Japanese in it, which needs its own font and voice. */
export const mixed = (text) => text.split(JAPANESE).map((part, at) => (at % 2 ? ja(part) : part));

/** A JLPT level, in its colour. */
export const badge = (level) => level && el("span", { class: `badge ${level}`, title: `JLPT ${level}` }, level);

/** Where to learn more of an item: the dictionary for Japanese, and the explorer for English. */
export const addressOf = (item, language) => (language === "ja" ? link("/kanji", { q: item }) : link("/explore", { word: item }));

export const wordLink = (item, language, attributes) => el("a", { lang: language, href: addressOf(item, language), ...attributes }, item);
