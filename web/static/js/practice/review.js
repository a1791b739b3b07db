// Review: one card at a time, and the list of them all.

import { get, post, send } from "../api.js";
import { byId, el, show } from "../dom.js";
import { marked } from "../marked.js";
import { mixed, number, plural, wordLink } from "../wording.js";
import { enter, report } from "./place.js";

const ORIGINS = { mistake: "From a test", kanji: "You looked this up", saved: "You saved this" };
const RATINGS = { again: "Again", hard: "Hard", good: "Good", easy: "Easy" };
const ONWARD = { "/read": "Read a text", "/practice": "Take a test" };
const UNITS = Object.entries({ year: 31_536_000, month: 2_592_000, day: 86_400, hour: 3600, minute: 60 });
const LISTED = 100;
const LONGEST_WAIT = 3_600_000;
const list = byId("all-cards");

let card; // the one on show, until it is rated
let turned = false;
let cards = [];
let waiting;

function span(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 0.98 * size) ?? UNITS.at(-1);
  return plural(Math.max(1, Math.round(seconds / size)), unit);
}

const until = (time) => (Date.parse(time) - Date.now()) / 1000;

export const nextDue = ({ next_due }) =>
  next_due
    ? `The next card comes back in ${span(until(next_due))}.`
    : "Mistakes in tests, kanji that you look up, and words that you save come back here.";

export function showReview(review) {
  enter("review", onKey);
  showCard(review);
}

function showCard(review) {
  clearTimeout(waiting);
  [card] = review.cards;
  turned = false;
  byId("review-title").textContent = card ? `Review · ${number(review.due)} to go` : "Review";
  byId("review-keys").hidden = !card;
  list.hidden = !review.total;
  list.querySelector("summary").textContent = `All cards · ${number(review.total)}`;
  if (list.open) loadList();
  if (!card) return rest(review);
  const { origin, item, language, sentence, spans } = card;
  show(
    byId("flashcard"),
    el("p", { class: "muted small" }, ORIGINS[origin]),
    el("p", { class: "item", lang: language }, item),
    sentence && el("p", { class: "sentence", lang: language }, marked(sentence, spans)),
  );
  show(byId("ratings"), el("button", { class: "primary", type: "button", onclick: turn }, "Show the answer"));
  if (!list.contains(document.activeElement)) byId("flashcard").focus({ preventScroll: true });
}

function rest(review) {
  show(byId("flashcard"), el("p", { class: "headline" }, review.total ? "Nothing more is due" : "No cards yet"), el("p", { class: "muted" }, nextDue(review)));
  show(byId("ratings"), Object.entries(ONWARD).map(([href, name]) => el("a", { class: "button", href }, name)));
  const wait = 1000 * until(review.next_due) + 1500;
  if (wait < LONGEST_WAIT) waiting = setTimeout(() => act(Promise.resolve()), Math.max(wait, 5000));
}

function turn() {
  const { item, language, reading, gloss, note, source, intervals } = card;
  turned = true;
  byId("flashcard").append(
    el(
      "div",
      { class: "back" },
      reading && el("p", { class: "reading", lang: language }, reading),
      el("p", {}, gloss ? mixed(gloss) : "No gloss was saved with it."),
      (note || source) && el("p", { class: "muted small" }, mixed(note || source)),
      el(
        "div",
        { class: "row small" },
        el("span", {}, language === "ja" ? "Look up " : "Explore ", wordLink(item, language)),
        el("button", { class: "quiet small", type: "button", onclick: () => remove(card) }, "Remove from review"),
      ),
    ),
  );
  const rating = ([name, label], at) =>
    el(
      "button",
      { type: "button", class: name, onclick: ({ detail }) => detail < 2 && rate(name) }, // a double tap only turns the card
      el("span", {}, el("kbd", { "aria-hidden": true }, `${at + 1} `), label),
      el("span", { class: "muted small" }, span(intervals[name])),
    );
  show(byId("ratings"), Object.entries(RATINGS).map(rating));
  byId("flashcard").focus({ preventScroll: true });
}

const rate = (rating) => card && act(post(`/api/review/cards/${card.id}`, { rating, reviews: card.reviews }));
const remove = (one) => one && act(send("DELETE", `/api/review/cards/${one.id}`));

async function act(request) {
  const before = card;
  card = undefined;
  try {
    // A card that another tab removed is simply gone.
    await request.catch((error) => error.code === "no-such-card" || Promise.reject(error));
    showCard(await get("/api/review", { limit: 1 }));
    report();
  } catch (error) {
    card = before;
    report(error);
  }
}

function onKey({ key, digit, onControl }) {
  const rating = Object.keys(RATINGS)[digit - 1];
  if (card && turned && rating) rate(rating);
  else if (card && !onControl && (key === " " || key === "Enter")) turned ? rate("good") : turn();
  else return false;
  return true;
}

function loadList() {
  get("/api/review/cards").then((answer) => {
    ({ cards } = answer);
    drawList();
  }, report);
}

function drawList() {
  const wanted = byId("card-filter").value.trim().toLowerCase();
  const found = cards.filter(({ item, reading, gloss }) => `${item} ${reading} ${gloss}`.toLowerCase().includes(wanted));
  const row = (one) =>
    el(
      "li",
      {},
      el("p", { class: "entry" }, el("b", { lang: one.language }, one.item), " ", el("span", { class: "muted" }, mixed(one.gloss))),
      el("span", { class: "muted small" }, until(one.due) > 0 ? `in ${span(until(one.due))}` : "due"),
      el("button", { class: "quiet small", type: "button", "aria-label": `Remove ${one.item}`, onclick: () => remove(one) }, "Remove"),
    );
  const others = found.length > LISTED ? `Search to find the other ${number(found.length - LISTED)}.` : !found.length && "No card matches.";
  show(list.querySelector("ul"), found.slice(0, LISTED).map(row), others && el("li", { class: "muted" }, others));
}

list.addEventListener("toggle", () => list.open && loadList());
byId("card-filter").addEventListener("input", drawList);
