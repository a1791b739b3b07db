// Kanji drawn from their strokes, so that no font is needed and single strokes can be coloured.

import { el, svg } from "../dom.js";

const known = new Map();

/** Keeps the strokes that came with an answer, and passes the answer on. */
export function withGlyphs(answer) {
  for (const [character, paths] of Object.entries(answer.glyphs)) known.set(character, paths);
  return answer;
}

export const strokesOf = (character) => known.get(character) ?? [];

/** A picture of a character, with the `marked` strokes in colour. */
export function glyph(character, marked = []) {
  if (!known.has(character)) return el("span", { class: "glyph", lang: "ja", "aria-hidden": true }, character);
  const node = picture(strokesOf(character));
  mark(node, marked);
  return node;
}

export const picture = (paths) =>
  svg("svg", { class: "glyph", viewBox: "0 0 109 109", "aria-hidden": true }, paths.map((d) => svg("path", { d })));

export function mark(node, strokes) {
  node.querySelectorAll("path").forEach((path, stroke) => path.classList.toggle("marked", strokes.includes(stroke)));
}

/** What a screen reader says in place of the picture. */
export const spoken = ({ kanji, meaning }) =>
  el("span", { class: "visually-hidden" }, el("span", { lang: "ja" }, kanji), meaning && ` ${meaning}`);

/** A small square link, or a button if it has no `href`. */
export const tile = (item, attributes, content = glyph(item.kanji, item.differs)) =>
  el(
    attributes.href ? "a" : "button",
    { class: "tile", title: item.meaning, type: !attributes.href && "button", ...attributes },
    content,
    spoken(item),
  );

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
