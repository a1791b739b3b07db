// Which items carry a gloss. A click reveals or dismisses one, which the server learns from, and can be undone.
//
// A use is one appearance of a word or chunk: { item, gloss, gloss_language, elements }, and a word's `pos`.
// Its `language` is left out if it is English.

import { post } from "../api.js";
import { byId, el, show } from "../dom.js";
import { saveButton } from "../save.js";
import { paintFurigana } from "./japanese.js";
import { noteClick, watchPassing } from "./passed.js";
import { toSave } from "./saving.js";

const KNOWN = Number(byId("reader").dataset.known);
const SAID_MS = 8000;
const said = byId("said");
let items = new Map(); // item → { known, language, uses }
let clicks = [];
let sending = Promise.resolve(); // in order, so that an undo never overtakes its click
let hiding;
const glosses = new WeakMap(); // use → its gloss's element

/** Hears "change" whenever an item becomes known or unknown. */
export const changes = new EventTarget();

export const isKnown = (item) => items.get(item)?.known ?? true;

export const usesOf = (item) => items.get(item)?.uses ?? [];

/** Starts on a new page. */
export function learnPage({ words, chunks }) {
  const entry = (item, { p_known, language = "en" }) => [item, { known: p_known >= KNOWN, language, uses: [] }];
  items = new Map([...words.map((word) => entry(word.lemma, word)), ...chunks.map((chunk) => entry(chunk.chunk, chunk))]);
  clicks = [];
  show(said);
}

export function drawGlosses(uses) {
  for (const state of items.values()) state.uses = [];
  for (const use of uses) {
    usesOf(use.item).push(use);
    paint(use);
  }
  watchPassing(uses, isKnown);
}

/** Resolves once the server has every click so far. */
export const settled = () => sending;

export function toggle(use) {
  const knows = !isKnown(use.item);
  const { language } = items.get(use.item);
  clicks.push({ item: use.item, knows });
  noteClick(use.item, 1);
  change(use.item, knows, () => post("/api/clicks", { language, item: use.item, knows }));
  const outcome = knows ? "is known." : use.gloss ? "is new." : "is new, but not in the dictionary.";
  const more = () => changes.dispatchEvent(new CustomEvent("more", { detail: use }));
  const problem = el("span");
  say(
    el("span", {}, el("b", { lang: language }, use.item), " ", outcome, " ", problem),
    !knows && saveButton(() => toSave(use), problem),
    !knows && use.pos && el("button", { class: "small", type: "button", onclick: more }, "More"),
    el("button", { class: "small", type: "button", onclick: undo }, "Undo"),
  );
}

export function undo() {
  if (!clicks.length) return;
  const { item, knows } = clicks.pop();
  const { language } = items.get(item);
  noteClick(item, -1);
  change(item, !knows, () => post("/api/clicks/undo", { language, item }));
  say(el("span", {}, el("b", { lang: language }, item), " is as it was."));
}

/** For a card: says whether the item is known, and changes that. */
export function knowButton(use) {
  const label = () => (isKnown(use.item) ? "New to me" : "I know this");
  const button = el("button", { class: "small", type: "button", onclick: () => toggle(use) }, label());
  changes.addEventListener("change", function relabel() {
    if (button.isConnected) button.textContent = label();
    else changes.removeEventListener("change", relabel);
  });
  return button;
}

function change(item, known, request) {
  const page = items;
  setKnown(item, known);
  sending = sending.then(request).catch((error) => {
    if (page === items) setKnown(item, !known);
    clicks = [];
    say(el("span", {}, `That was not recorded. ${error.message}`));
  });
}

function setKnown(item, known) {
  items.get(item).known = known;
  usesOf(item).forEach(paint);
  changes.dispatchEvent(new Event("change"));
}

// A gloss is drawn by the style sheet from an attribute, so it is never selected, copied or searched.
function paint(use) {
  const known = isKnown(use.item);
  for (const element of use.elements) {
    element.classList.toggle("new", !known);
    element.classList.toggle("known", known && !use.pos);
    paintFurigana(element);
  }
  glosses.get(use)?.remove();
  if (known || !use.gloss) return;
  const more = el("span", { class: "more", title: "Meanings, and saving" });
  glosses.set(use, el("span", { class: "gloss", lang: use.gloss_language, "data-gloss": use.gloss }, more));
  use.elements.at(-1).after(glosses.get(use));
}

function say(...children) {
  show(said, children);
  clearTimeout(hiding);
  const hide = () => (said.matches(":hover, :focus-within") ? (hiding = setTimeout(hide, SAID_MS)) : show(said));
  hiding = setTimeout(hide, SAID_MS);
}
