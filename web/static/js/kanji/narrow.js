// The form that narrows a search by part and stroke count, and chooses the metric.

import { byId, show } from "../dom.js";
import { tile } from "./glyph.js";
import { go, here } from "./place.js";

const FIELDS = ["min_strokes", "max_strokes", "metric"];

const change = (changes) => go({ ...here(), ...changes }, { replace: true });

export function setUpNarrowing() {
  for (const name of FIELDS) byId(name).addEventListener("change", ({ target }) => change({ [name]: target.value }));
  byId("narrow").addEventListener("submit", (event) => event.preventDefault());
  byId("part").addEventListener("change", ({ target }) => {
    const typed = target.value.trim();
    target.value = "";
    if (typed) change({ part: [...here().part, ...typed.replaceAll(/\s/g, "")] });
  });
}

export function showFields(place) {
  for (const name of FIELDS) byId(name).value = place[name] ?? "";
  byId("ranking").hidden = !place.q;
}

/** Without an answer, it still shows the chosen parts: one of them may be why the search failed. */
export function showParts(place, answer) {
  const focused = document.activeElement.dataset.part;
  const toggle = (kanji, pressed, part) =>
    tile({ kanji }, { "aria-pressed": pressed, "data-part": kanji, onclick: () => change({ part }) });
  show(
    byId("parts"),
    place.part.map((part, at) => toggle(part, true, place.part.toSpliced(at, 1))),
    answer?.suggested_parts.map((part) => toggle(part, false, [...place.part, part])),
  );
  [...byId("parts").children].find((button) => button.dataset.part === focused)?.focus();
}
