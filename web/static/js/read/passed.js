// What was read without help. Clicks alone say only what is unknown, and would teach the model that nothing is known.
//
// An item counts once it has stayed on screen, unglossed and unclicked, and only on a page where the reader
// clicked something else: one who never clicks may know everything, or may not be bothering.

import { post } from "../api.js";

const DWELL_MS = 2000;
let observer;
let inView = new Map(); // use → since when
let seen = new Map(); // item → its language
let sent = new Set();
let clicked = new Map(); // item → clicks not undone
let helped = new Set();
let isKnown;

export function watchPassing(uses, known) {
  isKnown = known;
  observer?.disconnect();
  [...inView.keys()].forEach(leave);
  // A click on a word in a collocation opens a card, so the reader had no way to ask for that word.
  const clickable = uses.filter(({ pos, elements }) => !pos || !elements[0].closest("mark:not(.grammar)"));
  const byElement = new Map(clickable.map((use) => [use.elements[0], use]));
  observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) inView.set(byElement.get(target), performance.now());
        else leave(byElement.get(target));
      }
    },
    { threshold: 0.9 },
  );
  for (const element of byElement.keys()) observer.observe(element);
}

export function noteClick(item, count) {
  clicked.set(item, (clicked.get(item) ?? 0) + count);
}

/** A card was opened, so the item was not read unaided. */
export const noteHelp = (item) => helped.add(item);

/** Sends what the page has shown, and forgets it. */
export function leavePage() {
  const request = send();
  observer?.disconnect();
  [inView, clicked] = [new Map(), new Map()];
  [seen, sent, helped] = [new Map(), new Set(), new Set()];
  return request;
}

function leave(use) {
  note(use);
  inView.delete(use);
}

function note(use) {
  if (performance.now() - inView.get(use) >= DWELL_MS && isKnown(use.item)) seen.set(use.item, use.language ?? "en");
}

async function send() {
  if (![...clicked.values()].some(Boolean)) return;
  [...inView.keys()].forEach(note);
  const items = [...seen.keys()].filter((item) => !sent.has(item) && !clicked.has(item) && !helped.has(item));
  for (const item of items) sent.add(item);
  // Losing these loses a little evidence, which is nothing to trouble a reader with.
  const tell = ([language, own]) => post("/api/clicks/passed", { language, items: own }, { keepalive: true }).catch(() => {});
  await Promise.all([...Map.groupBy(items, (item) => seen.get(item))].map(tell));
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) send();
  // Time in a hidden tab is not time on screen.
  for (const use of inView.keys()) inView.set(use, document.hidden ? Infinity : performance.now());
});
