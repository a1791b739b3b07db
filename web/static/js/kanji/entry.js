// A kanji's entry: how it is written and read, what it is made of, and what it is mistaken for.

import { el, show, svg } from "../dom.js";
import { mixed, plural } from "../wording.js";
import { glyph, prefersStillness, spoken, strokesOf, tile } from "./glyph.js";
import { linkAfresh, linkTo } from "./place.js";

const GRADES = { 8: "Secondary school", 9: "Used in names", 10: "Used in names" };

export function showEntry(card, entry, { onClose, onProblem }) {
  const { kanji } = entry;
  const writing = strokeOrder(kanji);
  const replay = el("button", { class: "small", type: "button", onclick: writing.play }, "Replay");
  const actions = el("div", { class: "row" }, copyButton(kanji, onProblem), replay);
  show(
    card,
    el("button", { class: "quiet icon close", type: "button", "aria-label": "Close the entry", onclick: onClose }, "✕"),
    el("header", {}, writing.node, el("div", {}, heading(entry), facts(entry), actions)),
    el("dl", { class: "readings" }, readings("On", entry.on), readings("Kun", entry.kun)),
    section("Common words", "words", entry.words.filter(({ common }) => common), (word) => wordRow(word, kanji)),
    section("Other words", "words", entry.words.filter(({ common }) => !common), (word) => wordRow(word, kanji)),
    entry.words.length > 0 && el("p", { class: "all-words small" }, el("a", linkAfresh({ q: `*${kanji}*` }), mixed(`More words with ${kanji}`))),
    section("Made of", "figures", entry.components, (part) => partFigure(part, kanji)),
    section("Easily confused with", "figures", entry.confusable, (other) => figure(other, linkTo({ q: other.kanji }))),
  );
  writing.play();
}

const heading = ({ kanji, meanings }) => [
  el("h2", {}, spoken({ kanji: `${kanji} ` }), meanings.slice(0, 3).join(", ") || "No meaning is listed"),
  meanings.length > 3 && el("p", { class: "small" }, meanings.slice(3).join(", ")),
];

function facts({ stroke_count: count, grade, jlpt }) {
  const known = [
    plural(count, "stroke"),
    grade && (GRADES[grade] ?? `Grade ${grade}`),
    jlpt && `JLPT ${jlpt}`,
  ];
  return el("p", { class: "facts small muted" }, known.filter(Boolean).map((fact) => el("span", {}, fact)));
}

/** The strokes are written one by one over a faint copy, each with its number. */
function strokeOrder(kanji) {
  const paths = strokesOf(kanji);
  const ink = paths.map((d) => svg("path", { d, pathLength: 1, class: "ink" }));
  const numbers = ink.map((path, stroke) => svg("text", behind(path), String(stroke + 1)));
  const node = svg(
    "svg",
    { class: "glyph paper writing", viewBox: "0 0 109 109", role: "img", "aria-label": `Stroke order of ${kanji}` },
    paths.map((d) => svg("path", { d, class: "faint" })),
    ink,
    numbers,
  );
  function play() {
    for (const running of node.getAnimations({ subtree: true })) running.cancel();
    if (prefersStillness()) return;
    let delay = 200;
    ink.forEach((path, stroke) => {
      const duration = 140 + 4 * path.getTotalLength();
      path.animate({ strokeDashoffset: [1.05, 0] }, { delay, duration, easing: "ease-in-out", fill: "backwards" });
      numbers[stroke].animate({ opacity: [0, 1] }, { delay, duration: 120, fill: "backwards" });
      delay += duration + 60;
    });
  }
  return { node, play };
}

/** A point just before a stroke begins. */
function behind(path) {
  const [start, onward] = [0, 6].map((length) => path.getPointAtLength(length));
  const reach = 5 / Math.hypot(onward.x - start.x, onward.y - start.y);
  return { x: start.x - (onward.x - start.x) * reach, y: start.y - (onward.y - start.y) * reach };
}

function copyButton(kanji, onProblem) {
  const button = el("button", { class: "small primary", type: "button", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(kanji);
      button.textContent = "Copied";
    } catch {
      onProblem(new Error(`The browser would not copy. Select it here: ${kanji}`));
    }
  });
  return button;
}

/** KANJIDIC2 puts a dot before the ending that is written in kana. */
function readings(kind, list) {
  const items = list.map((reading) => {
    const [stem, ending] = reading.split(".");
    return el("span", {}, stem, ending && el("span", { class: "muted" }, ending));
  });
  return list.length > 0 && [el("dt", { class: "label" }, kind), el("dd", { lang: "ja" }, items)];
}

const section = (title, kind, items, draw) =>
  items.length > 0 && [
    el("h3", { class: "label" }, title),
    el("ul", { class: kind }, items.map((item) => el("li", {}, draw(item)))),
  ];

const figure = (item, attributes, picture) => [
  tile(item, attributes, picture),
  el("span", { "aria-hidden": true }, item.meaning.split(",")[0]),
];

/** A part is shown where it stands in the kanji, and leads to the other kanji that have it. */
const partFigure = (part, kanji) =>
  figure(part, { class: "tile part", ...linkTo({ q: `with ${part.kanji}` }) }, glyph(kanji, part.strokes));

function wordRow({ word, reading, meaning }, kanji) {
  const letters = [...word].map((letter) => (letter === kanji ? el("b", {}, letter) : letter));
  return [
    el("a", { lang: "ja", ...linkAfresh({ q: word, words: word === kanji ? 1 : null }) }, letters),
    el("span", {}, el("span", { lang: "ja", class: "muted" }, reading), " ", meaning),
  ];
}
