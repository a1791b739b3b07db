// A text with some of its spans drawn as elements. The API's offsets count code points.

import { el } from "./dom.js";

export function marked(text, spans, draw = (words) => el("b", {}, words)) {
  const letters = [...text];
  const between = (start, end) => letters.slice(start, end).join("");
  const parts = spans.flatMap((span, at) => [between(spans[at - 1]?.[1] ?? 0, span[0]), draw(between(span[0], span[1]), span)]);
  return [...parts, between(spans.at(-1)?.[1] ?? 0)].filter(Boolean);
}
