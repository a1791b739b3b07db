// A marked test: each mistake explained, and the right answers out of the way.

import { byId, el, show } from "../dom.js";
import { withGlyphs } from "../kanji/glyph.js";
import { mixed, plural, wordLink } from "../wording.js";
import { enter } from "./place.js";
import { reason } from "./reasons.js";
import { startTest } from "./test.js";

export function showResults(test) {
  const { level, control, questions, results, score } = withGlyphs(test);
  const marked = results.map((result, number) => ({ ...questions[number], ...result }));
  const missed = marked.filter(({ correct }) => !correct);
  byId("score").textContent = `${score} of ${marked.length} at ${level}`;
  byId("verdict").textContent = missed.length
    ? `${plural(missed.length, "mistake")}, explained below and added to your review.`
    : `Every answer is right.${level === "N1" ? "" : ` Try N${level[1] - 1} next.`}`;
  byId("review-mistakes").hidden = !missed.length;
  byId("again").onclick = () => startTest({ level, control, length: marked.length }, byId("again"));
  show(byId("mistakes"), missed.map(mistake));
  byId("right").hidden = !score;
  byId("right").open = !missed.length;
  byId("right").querySelector("summary").textContent = plural(score, "right answer");
  show(byId("right").querySelector("ul"), marked.filter(({ correct }) => correct).map((one) => el("li", {}, heading(one))));
  enter("results");
}

const heading = ({ text, reading, meaning }) =>
  el("p", { class: "entry" }, wordLink(text, "ja"), " ", reading !== text && el("span", { lang: "ja" }, reading), " ", el("span", { class: "muted" }, meaning));

function mistake(one) {
  const { type, options, answer, choice, reasons } = one;
  const verdict = (label, kind, text) => el("div", { class: kind }, el("dt", { class: "label" }, label), el("dd", {}, mixed(text)));
  return el(
    "li",
    { class: "card" },
    heading(one),
    el(
      "dl",
      { class: "verdicts" },
      verdict(type === "form" ? "Written form" : type, "right", options[answer]),
      verdict("You chose", "wrong", options[choice] ?? "nothing"),
    ),
    reasons.map((each) => reason(each)),
  );
}
