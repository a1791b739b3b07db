// The address holds the whole state of the page, so every view has a link, and back and forward work.

import { link } from "../api.js";

export const THRESHOLDS = ["frequency", "spread", "normalised_mi", "mi", "conditional_probability"];
export const NO_THRESHOLDS = Object.fromEntries(THRESHOLDS.map((name) => [`min_${name}`, null]));

let render;

export function state() {
  const query = new URLSearchParams(location.search);
  return { ...Object.fromEntries(query), filter: query.getAll("filter") };
}

/** Changes the state. A change that is not worth a step of history replaces the last one. */
export function go(changes, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", link("/explore", { ...state(), ...changes }));
  render();
}

export function start(renderer) {
  render = renderer;
  addEventListener("popstate", render);
  render();
}

/** What /api/chunks needs of the state. */
export function chunksQuery(current) {
  const names = ["word", "pos", "corpus", "mode", "sort", "limit", ...Object.keys(NO_THRESHOLDS)];
  return Object.fromEntries(names.map((name) => [name, current[name]]));
}

export const choose = (pattern) => go({ chunk: pattern, q: null, page: null });
