// Sliders for the thresholds. The list follows them as they move.

import { byId, el, show } from "../dom.js";
import { NO_THRESHOLDS, THRESHOLDS, go } from "./state.js";

const COUNTS = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000];
const BITS = Array.from({ length: 33 }, (_, step) => step / 2);
const SLIDERS = {
  frequency: ["Frequency", COUNTS.slice(1)],
  spread: ["Documents", COUNTS],
  normalised_mi: ["Normalised MI", BITS],
  mi: ["MI (blue)", BITS],
  conditional_probability: ["Probability (red)", [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8]],
};
const PAUSE_MS = 120;

let pending;

function slider(name) {
  const [label, stops] = SLIDERS[name];
  const move = ({ target }) => {
    const value = stops[target.value];
    byId(`value-${name}`).value = value;
    clearTimeout(pending);
    pending = setTimeout(() => go({ [`min_${name}`]: value }, { replace: true }), PAUSE_MS);
  };
  return el(
    "label",
    { for: `min-${name}` },
    label,
    el("output", { id: `value-${name}` }),
    el("input", { id: `min-${name}`, type: "range", min: 0, max: stops.length - 1, oninput: move }),
  );
}

export function showThresholds(thresholds, { mode }, corpus) {
  for (const name of THRESHOLDS) {
    const input = byId(`min-${name}`);
    if (!input.matches(":active")) input.value = SLIDERS[name][1].findLastIndex((stop) => stop <= thresholds[name]);
    input.ariaValueText = byId(`value-${name}`).value = thresholds[name];
  }
  byId("paper").checked = mode === "paper";
  byId("paper").disabled = !corpus.has_text;
  byId("table-only").hidden = corpus.has_text;
}

show(byId("thresholds"), THRESHOLDS.map(slider));
byId("paper").addEventListener("change", ({ target }) => go({ mode: target.checked ? "paper" : null, chunk: null }));
byId("reset").addEventListener("click", () => {
  clearTimeout(pending);
  go({ ...NO_THRESHOLDS, mode: null });
});
