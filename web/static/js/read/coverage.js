// The share of the page that the reader knows, and the few items that would add most to it.

import { byId, el, show } from "../dom.js";
import { isKnown, usesOf } from "./glosses.js";

const HELPFUL = 5;
const COMFORTABLE = Number(byId("reader").dataset.comfortable);

/** `choose` is given the first use of an item that was clicked. */
export function drawCoverage({ words, items }, choose) {
  byId("coverage").hidden = !words;
  if (!words) return;
  const unknown = items.filter(({ item }) => !isKnown(item));
  const helpful = unknown.filter(({ item }) => usesOf(item)[0]?.gloss).slice(0, HELPFUL);
  const wordsIn = (some) => some.reduce((sum, one) => sum + one.words, 0);
  const percent = (count) => Math.floor((100 * count) / words); // 94.9 is not yet 95
  const known = words - wordsIn(unknown);
  const goal = Math.round(100 * COMFORTABLE);
  byId("share").textContent = `${percent(known)}%`;
  byId("verdict").textContent = percent(known) >= goal ? `${goal}% is enough for comfort.` : `Comfort takes ${goal}%.`;
  byId("meter").classList.toggle("enough", percent(known) >= goal);
  byId("meter").style.setProperty("--known", `${percent(known)}%`);
  byId("meter").style.setProperty("--goal", `${goal}%`);
  const chip = ({ item, uses }) =>
    el("button", { class: "chip small", type: "button", lang: usesOf(item)[0].language, onclick: () => choose(usesOf(item)[0]) }, item, uses > 1 && el("span", { class: "muted" }, `×${uses}`));
  const gain = percent(known + wordsIn(helpful));
  show(
    byId("helpful"),
    helpful.length
      ? [el("span", { class: "muted small" }, gain > percent(known) ? `To reach ${gain}%:` : "Most useful:"), helpful.map(chip)]
      : el("span", { class: "muted small" }, "Nothing here is glossed. Click any word that you do not know."),
  );
}
