// The look-up page. Every action goes to a new place, and the page is drawn from the place alone.

import { get, newestOnly, post } from "../api.js";
import { byId, el, notify, show } from "../dom.js";
import { showEntry } from "./entry.js";
import { glyph, picture, spoken, tile, withGlyphs } from "./glyph.js";
import { setUpNarrowing, showFields, showParts } from "./narrow.js";
import { Pad, pathOf } from "./pad.js";
import { go, here, linkTo, watch } from "./place.js";
import { Rings } from "./rings.js";
import { findWords, showWords } from "./words.js";

const SCREEN = 15;
const MOST_SHOWN = 45;
const GUESSES = 6;
const CHOICE_TITLES = { word: "Pick a kanji", match: "Start from", character: "Read this way" };
const SHAPE_QUERIES = ["character", "combination"];
const NEEDS_PAD = ["unknown-character", "wrong-language", "no-match"];

const newest = newestOnly();
const rings = new Rings(byId("rings"), describe);
const pad = new Pad(byId("pad"), (stroke) => draw([...here().strokes, stroke]));
let hint = "";

const report = (problem) => notify(byId("notice"), problem);
const reveal = (sections) => Object.entries(sections).forEach(([id, shown]) => (byId(id).hidden = !shown));
const amount = ({ k }) => Math.min(Number(k) || SCREEN, MOST_SHOWN);
const filters = ({ part, min_strokes, max_strokes, k }) => ({ part, min_strokes, max_strokes, k });

async function render(place) {
  byId("q").value = place.q ?? "";
  showFields(place);
  pad.show(place.strokes);
  byId("undo").disabled = byId("clear").disabled = place.strokes.length === 0;
  const { answer, entry, problem, words = [] } = await newest(load(place).catch((error) => ({ problem: error })));
  const isDrawing = Boolean(place.draw) || NEEDS_PAD.includes(problem?.code);
  const isNarrowed = place.part.length > 0 || place.min_strokes || place.max_strokes;
  const hasCentre = answer?.like?.length === 1;
  const wordsLead = words.length > 0 && !entry && (Boolean(place.words) || !SHAPE_QUERIES.includes(answer?.kind));

  notify(byId("notice"), problem ?? answer?.note, () => render(here()));
  document.title = [entry?.kanji ?? place.q, "Look up", "lexserver"].filter(Boolean).join(" · ");
  byId("draw").setAttribute("aria-pressed", Boolean(place.draw));
  byId("workspace").classList.toggle("is-drawing", isDrawing);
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

async function load(place) {
  const wanted = { ...filters(place), k: amount(place), glyphs: true };
  if (!place.q) {
    if (place.strokes.length === 0) return {};
    return { answer: withGlyphs(await post("/api/kanji/drawing", { ...wanted, strokes: place.strokes })) };
  }
  const similar = (q) => get("/api/kanji/similar", { ...wanted, q, metric: place.metric }).then(withGlyphs);
  const [{ typed, words }, picked] = await Promise.all([lookUp(place, similar), place.pick && similar(place.pick)]);
  if (!typed) return { words };
  const answer = picked ? { ...picked, kind: typed.kind, choices: typed.choices } : typed;
  return { answer, words, entry: place.entry && withGlyphs(await get("/api/kanji/entry", { q: answer.query })) };
}

/** The kanji and the words for what was typed. It is a problem only if there are neither. */
async function lookUp({ q, walk }, similar) {
  const [kanji, found] = await Promise.allSettled([similar(q), walk.length > 0 ? [] : findWords(q)]);
  const words = found.value ?? [];
  if (kanji.value) {
    const { kind, query } = kanji.value;
    // Someone who is describing a shape wants no guesses at a word.
    const isWanted = ({ match }) => match === "exact" && q === query;
    return { typed: kanji.value, words: SHAPE_QUERIES.includes(kind) ? words.filter(isWanted) : words };
  }
  if (words.length === 0 || !NEEDS_PAD.includes(kanji.reason.code)) {
    if (found.reason?.code === "only-wildcards" && q.length > 1) throw found.reason;
    if (kanji.reason.code === "no-match") kanji.reason.message = `No word matches. ${kanji.reason.message}`;
    throw kanji.reason;
  }
  // "tabemashita" is no kanji's reading, but the word that it finds has kanji.
  const { word } = words[0];
  const typed = /\p{Script=Han}/u.test(word) && (await similar(word).catch(() => null));
  return { typed: typed && { ...typed, kind: "word" }, words };
}

function showResults(place, answer) {
  const { neighbours, query, total } = answer;
  // Opening an entry finishes a walk, so a step from there begins another.
  const walk = query ? [...(place.found ? [] : place.walk), query] : [];
  const stepTo = (q) => {
    const next = { ...filters(place), part: answer.parts, metric: place.metric, q, walk };
    return linkTo(next, (event) => event.detail < 2 && go(next));
  };
  rings.show(centreOf(place, answer), neighbours, stepTo);
  if (!query) show(byId("guesses"), neighbours.slice(0, GUESSES).map((guess) => tile(guess, stepTo(guess.kanji))));

  if (neighbours.length === 0) hint = "No kanji fits. Leave out a part, or allow more stroke counts.";
  else if (!query) hint = "Click your kanji, or the nearest to it. Each stroke sharpens the guess.";
  else hint = ["Click the nearest. ", el("span", { class: "marked" }, "Coloured strokes"), " differ from the centre."];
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
  const earlier = place.walk.map((kanji, step) =>
    el("li", {}, tile({ kanji }, linkTo({ q: kanji, metric: place.metric, walk: place.walk.slice(0, step) }))),
  );
  const now = el("li", { "aria-current": "step" }, glyph(query), spoken({ kanji: query }), el("span", {}, meaning));
  show(byId("trail"), earlier, now);
  byId("open").onclick = () => openEntry(query);
}

function openEntry(kanji) {
  const place = here();
  if (place.entry) return;
  if (place.walk.length > 0 && !place.found) {
    post("/api/kanji/searches", { path: [...place.walk, kanji] }).catch(report);
  }
  // Going back and opening it again is the same walk.
  history.replaceState({ ...history.state, found: true }, "");
  go({ ...place, entry: 1, found: true });
}

function closeEntry() {
  go({ ...here(), entry: null });
  byId("rings").querySelector(".centre").focus({ preventScroll: true });
}

function draw(strokes) {
  const place = here();
  go({ ...(place.draw ? filters(place) : {}), draw: 1, strokes }, { replace: Boolean(place.draw) });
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
