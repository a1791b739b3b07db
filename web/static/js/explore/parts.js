// Small things that several of the explorer's views show.

import { link } from "../api.js";
import { el } from "../dom.js";
import { number } from "../wording.js";
import { choose } from "./state.js";

let language = "en";

export const setLanguage = (code) => (language = code);

/** An element for the corpus's own words, among the page's English. */
export const quote = (tag, attributes, ...children) => el(tag, { lang: language, ...attributes }, children);

/** Shows the address's text in a box, unless the user is typing over that same text. */
export function fill(input, text) {
  if (input.defaultValue === (text ?? "") && input === document.activeElement) return;
  input.value = input.defaultValue = text ?? "";
}

export const count = (value) => el("span", { class: "count" }, number(value));

export const marks = (chunk) => `passes-${chunk.passes ?? "none"} ${chunk.verdict ?? ""}`;

export function chunkButton(chunk, ...extras) {
  const kind = "frequency" in chunk ? marks(chunk) : "step";
  return el(
    "button",
    { type: "button", class: `chunk ${kind}`, "data-pattern": chunk.pattern, onclick: () => choose(chunk.pattern) },
    quote("span", {}, chunk.chunk),
    extras,
  );
}

export const exportLinks = (path, query) =>
  ["tsv", "csv", "json"].map((format) =>
    el("a", { href: link(path, { ...query, format }), download: true }, format.toUpperCase()),
  );
