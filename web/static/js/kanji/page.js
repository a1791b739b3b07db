// The look-up page. Every action goes to a new place, and the page is drawn from the place alone.

import { newestOnly, post } from "../api.js";
import { byId, el, notify, show } from "../dom.js";
import { mixed } from "../wording.js";
import { showEntry } from "./entry.js";
import { glyph, picture, spoken, tile } from "./glyph.js";
import { foundNoKanji, isByShape, load } from "./load.js";
import { setUpNarrowing, showFields, showParts } from "./narrow.js";
import { Pad, pathOf } from "./pad.js";
import { MOST_SHOWN, SCREEN, amount, filters, go, goAfresh, here, linkTo, watch } from "./place.js";
import { Rings } from "./rings.js";
import { showWords } from "./words.js";

const GUESSES = 6;
const CHOICE_TITLES = { word: "Pick a kanji", match: "Start from", character: "Read this way" };

const newest = newestOnly();
const rings = new Rings(byId("rings"), describe);
const pad = new Pad(byId("pad"), (stroke) => draw([...here().strokes, stroke]));
let hint = "";

const report = (problem) => notify(byId("notice"), problem);
const reveal = (sections) => Object.entries(sections).forEach(([id, shown]) => (byId(id).hidden = !shown));

async function render(place) {
  const text = place.before + (place.q ?? "");
  byId("q").value = text;
  show(byId("pad-title"), place.before ? mixed(`Draw what follows ${[...place.before].at(-1)}`) : "Draw it, in any order");
  showFields(place);
  pad.show(place.strokes);
  byId("undo").disabled = byId("clear").disabled = place.strokes.length === 0;
  const { answer, entry, problem, words = [] } = await newest(load(place).catch((error) => ({ problem: error })));
  const isDrawing = Boolean(place.draw) || foundNoKanji(problem);
  const isNarrowed = place.part.length > 0 || place.min_strokes || place.max_strokes;
  const hasCentre = answer?.like?.length === 1;
  const wordsLead = words.length > 0 && !entry && (Boolean(place.words || place.before) || !isByShape(answer));

  notify(byId("notice"), problem ?? answer?.note, () => render(here()));
  document.title = [entry?.kanji ?? text, "Look up", "lexserver"].filter(Boolean).join(" · ");
  byId("draw").setAttribute("aria-pressed", Boolean(place.draw));
  byId("workspace").classList.toggle("is-drawing", isDrawing);
  byId("workspace").classList.toggle("is-walking", isByShape(answer) && !place.words);
  byId("workspace").classList.toggle("only-words", wordsLead && !answer);
  reveal({
    welcome: !answer && !wordsLead,
    results: answer,
    drawing: isDrawing || (!answer && !wordsLead),
    entry,
    scrim: entry,
    walk: hasCentre && !entry,
    narrow: (answer || isNarrowed) && !entry,
    choices: answer?.choices?.length > 1,
  });
  showWords(entry ? [] : words, wordsLead);
  showParts(place, answer);
  show(byId("guesses"));
  if (answer) showResults(place, answer);
  if (answer?.choices) showChoices(place, answer);
  if (hasCentre) showWalk(place, answer);
  if (entry) {
    showEntry(byId("entry"), entry, { onClose: closeEntry, onProblem: report });
    byId("entry").focus({ preventScroll: true });
  }
}

function showResults(place, answer) {
  const { neighbours, query, total } = answer;
  // Opening an entry finishes a walk, so a step from there begins another.
  const walk = query ? [...(place.found ? [] : place.walk), query] : [];
  const stepTo = (q) => {
    const next = { ...filters(place), part: answer.parts, metric: place.metric, before: place.before, q, walk };
    return linkTo(next, (event) => event.detail < 2 && go(next));
  };
  rings.show(centreOf(place, answer), neighbours, stepTo);
  if (!query) show(byId("guesses"), neighbours.slice(0, GUESSES).map((guess) => tile(guess, stepTo(guess.kanji))));

  if (neighbours.length === 0) hint = "No kanji fits. Leave out a part, or allow more stroke counts.";
  else if (!query) hint = "Pick your kanji, or the nearest to it. Each stroke sharpens the guess.";
  else hint = ["Pick the nearest. ", el("span", { class: "marked" }, "Coloured strokes"), " differ from the centre."];
  describe(null);
  byId("more").hidden = neighbours.length >= Math.min(total, MOST_SHOWN);
  byId("fewer").hidden = neighbours.length <= SCREEN;
}

function centreOf(place, { query, like, meaning }) {
  if (!query) return { key: "drawing", content: picture(place.strokes.map(pathOf)) };
  if (like.length > 1) {
    const content = like.map((kanji) => [glyph(kanji), spoken({ kanji })]);
    return { key: "clues", content, attributes: { class: "node centre clues" } };
  }
  const opening = linkTo({ ...place, entry: 1 }, () => openEntry(query));
  const content = [glyph(query), spoken({ kanji: query, meaning: `${meaning}: open the entry` })];
  return { key: query, content, attributes: { "data-kanji": query, title: "Open the entry", ...opening } };
}

function describe(neighbour) {
  show(byId("caption"), neighbour ? [el("b", { lang: "ja" }, neighbour.kanji), " ", neighbour.meaning] : hint);
}

function showChoices(place, { kind, choices, query }) {
  const picking = ({ kanji }) => linkTo({ q: place.q, pick: kanji, metric: place.metric });
  const together = choices.map(({ kanji }) => kanji).join(" ");
  show(
    byId("choices"),
    el("span", { class: "label" }, CHOICE_TITLES[kind]),
    choices.map((choice) => tile(choice, { ...picking(choice), "aria-current": choice.kanji === query })),
    kind === "word" && choices.length <= 4 && el("a", { class: "chip small", ...linkTo({ q: together }) }, "Combine"),
  );
}

function showWalk(place, { query, meaning }) {
  const { before, metric, walk } = place;
  const earlier = walk.map((q, step) => el("li", {}, tile({ kanji: q }, linkTo({ before, q, metric, walk: walk.slice(0, step) }))));
  const now = el("li", { "aria-current": "step" }, glyph(query), spoken({ kanji: query }), el("span", {}, meaning));
  show(byId("trail"), earlier, now);
  byId("trail").scrollLeft = byId("trail").scrollWidth;
  byId("open").onclick = () => openEntry(query);
  byId("next").onclick = () => {
    finishWalk(query);
    goAfresh({ before: before + query, draw: 1 });
    byId("draw").focus({ preventScroll: true });
  };
}

function finishWalk(kanji) {
  const { walk, found } = here();
  if (walk.length > 0 && !found) post("/api/kanji/searches", { path: [...walk, kanji] }).catch(report);
  // Going back and finishing again is the same walk.
  history.replaceState({ ...history.state, found: true }, "");
}

function openEntry(kanji) {
  if (here().entry) return;
  finishWalk(kanji);
  go({ ...here(), entry: 1 });
}

function closeEntry() {
  go({ ...here(), entry: null });
  byId("rings").querySelector(".centre").focus({ preventScroll: true });
}

function draw(strokes) {
  const place = here();
  go({ ...(place.draw ? { ...filters(place), before: place.before } : {}), draw: 1, strokes }, { replace: Boolean(place.draw) });
}

function changeAmount(by) {
  const k = amount(here()) + by;
  go({ ...here(), k: k > SCREEN ? k : null }, { replace: true });
}

byId("search").addEventListener("submit", (event) => {
  event.preventDefault();
  const q = byId("q").value.trim();
  if (q) go({ q, metric: here().metric });
  else report("Type a kanji that looks like the one you want, a meaning or a reading, or draw it.");
});
// The first click of a double click has set everything moving, so the second may land anywhere.
byId("rings").addEventListener("click", ({ detail }) => {
  if (detail === 2 && [...(here().q ?? "")].length === 1) openEntry(here().q);
});
byId("draw").addEventListener("click", () => go(here().draw ? {} : { draw: 1 }));
byId("scrim").addEventListener("click", ({ detail }) => detail < 2 && closeEntry());
byId("undo").addEventListener("click", () => draw(here().strokes.slice(0, -1)));
byId("clear").addEventListener("click", () => draw([]));
byId("more").addEventListener("click", () => changeAmount(SCREEN));
byId("fewer").addEventListener("click", () => changeAmount(-SCREEN));
addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Escape" && here().entry) closeEntry();
  if (key === "z" && (ctrlKey || metaKey) && !target.matches("input")) byId("undo").click();
});
setUpNarrowing();
watch(render);
