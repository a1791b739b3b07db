// Where the user is. The address holds what a link should carry; the history entry holds the rest.
// `before` is the start of a word that is being found a kanji at a time, and `q` is then its latest kanji.

import { link } from "../api.js";

const IN_ADDRESS = ["before", "q", "pick", "part", "min_strokes", "max_strokes", "k", "metric", "draw", "entry", "words"];

export const SCREEN = 15;
export const MOST_SHOWN = 45;

let onChange;

export function here() {
  const address = new URLSearchParams(location.search);
  const shared = Object.fromEntries(IN_ADDRESS.map((name) => [name, address.get(name)]));
  const unshared = { walk: [], strokes: [], found: false, ...history.state };
  return { ...unshared, ...shared, before: shared.before ?? "", part: address.getAll("part") };
}

/** How many neighbours a place shows. */
export const amount = ({ k }) => Math.min(Number(k) || SCREEN, MOST_SHOWN);

/** What narrows a search, and stays from one step to the next. */
export const filters = ({ part, min_strokes, max_strokes, k }) => ({ part, min_strokes, max_strokes, k });

const href = (place) => link("/kanji", Object.fromEntries(IN_ADDRESS.map((name) => [name, place[name]])));

export function go(place, { replace = false } = {}) {
  const { walk = [], strokes = [], found = false } = place;
  history[replace ? "replaceState" : "pushState"]({ walk, strokes, found }, "", href(place));
  onChange(here());
}

/** Attributes for a link that moves within the page, yet still opens in a new tab. */
export const linkTo = (place, follow = () => go(place)) => ({
  href: href(place),
  onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    follow(event);
  },
});

/** A new search is read from the top. */
export function goAfresh(place) {
  go(place);
  scrollTo(0, 0);
}

export const linkAfresh = (place) => linkTo(place, () => goAfresh(place));

/** Calls `listener` with the place now, and whenever it changes. */
export function watch(listener) {
  onChange = listener;
  addEventListener("popstate", () => listener(here()));
  listener(here());
}
