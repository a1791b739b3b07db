// Where the user is. The address holds what a link should carry; the history entry holds the rest.

import { link } from "../api.js";

const IN_ADDRESS = ["q", "pick", "part", "min_strokes", "max_strokes", "k", "metric", "draw", "entry", "words"];

let onChange;

export function here() {
  const address = new URLSearchParams(location.search);
  const shared = Object.fromEntries(IN_ADDRESS.map((name) => [name, address.get(name)]));
  return { walk: [], strokes: [], found: false, ...history.state, ...shared, part: address.getAll("part") };
}

export const href = (place) => link("/kanji", Object.fromEntries(IN_ADDRESS.map((name) => [name, place[name]])));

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

/** The same for a new search, which is read from the top. */
export const linkAfresh = (place) =>
  linkTo(place, () => {
    go(place);
    scrollTo(0, 0);
  });

/** Calls `listener` with the place now, and whenever it changes. */
export function watch(listener) {
  onChange = listener;
  addEventListener("popstate", () => listener(here()));
  listener(here());
}
