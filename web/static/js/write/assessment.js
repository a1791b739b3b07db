// The estimate, the evidence for it, and what to change.

import { el, show } from "../dom.js";
import { addressOf, badge, ja, mixed, plural } from "../wording.js";
import { card } from "./parts.js";

const NAMES = { vocabulary: "Words", origin: "Word origin", grammar: "Grammar", sentences: "Sentences" };
const UNCOUNTED = { repeated: "repeated", copied: "from our examples", scrambled: "hard to follow", list: "a heading, list or fragment" };

/** The layers that `editor.mark` takes: grammar, the hardest on top, and then what to check. */
export function marksOf(answer) {
  const uses = (answer?.grammar ?? []).filter(({ basic }) => !basic).sort((a, b) => b.level.localeCompare(a.level));
  const doubts = (answer?.notes ?? []).filter(({ kind }) => kind !== "overused");
  return [uses.flatMap(({ spans, level }) => spans.map((span) => [span, `use ${level}`])), doubts.flatMap(({ spans }) => spans.map((span) => [span, "note"]))];
}

/** `actions` are `point(spans)` and, if the text may be changed, `replace(span, text)`. */
export function showAssessment(root, answer, actions) {
  if (!answer) {
    const invitation = "Write four or five sentences to see their JLPT level, the grammar that you used, and what to try next.";
    show(root, card("Estimated level", el("p", { class: "muted" }, invitation), el("a", { class: "chip", href: "/write?example" }, "Try an example")));
    return;
  }
  const others = answer.notes.filter(({ message }) => !answer.changes.some((change) => change.message === message));
  show(
    root,
    card("Estimated level", answer.score === null ? el("p", { id: "reason" }, `No score. ${answer.reason}`) : verdict(answer)),
    answer.changes.length > 0 && card("What would help most", notes("ol", answer.changes, actions)),
    others.length > 0 && card("To check", notes("ul", others, actions)),
    answer.evidence && card("Evidence", evidence(answer, actions)),
    grammar(answer.grammar, actions),
  );
}

function verdict({ score, level, range }) {
  const [low, high] = range.scores;
  return el(
    "div",
    { class: level },
    el("div", { class: "verdict" }, el("strong", {}, level), el("span", { id: "score" }, `${Math.round(score)} of 100`)),
    el("div", { class: "gauge" }, el("span", { style: { left: `${low}%`, right: `${100 - high}%` } }), el("b", { style: { left: `${score}%` } })),
    el("div", { class: "small muted" }, `Likely ${low} to ${high} (${[...new Set(range.levels)].join(" to ")}). This estimates the level of your language. It is not a mark, and does not judge your ideas or find every mistake.`),
  );
}

const action = (title, onclick) => el("button", { type: "button", class: "small", onclick }, title);

function notes(tag, found, { point, replace }) {
  const button = ({ spans, replacement }) =>
    replacement && replace ? action(["Use ", ja(replacement)], () => replace(spans[0], replacement)) : action("Show", () => point(spans));
  return el(tag, { class: "notes" }, found.map((note) => el("li", {}, mixed(note.message), button(note))));
}

function evidence({ evidence: { features, hardest_words: hardest, sentences, words }, not_counted: left }, { point }) {
  const reasons = [...new Set(left.map(({ why }) => UNCOUNTED[why]))].join("; ");
  return [
    el("ul", { class: "facts" }, features.map(({ name, like, summary }) => el("li", {}, badge(like), " ", el("b", {}, NAMES[name]), ` ${summary}`))),
    el("p", { class: "chips" }, hardest.map(({ word, level }) => el("a", { class: "chip", href: addressOf(word, "ja") }, ja(word), "\u00a0", badge(level)))),
    el(
      "p",
      { class: "small muted" },
      `From ${plural(words, "word")} in ${plural(sentences, "sentence")}. `,
      left.length > 0 && [`Not counted: ${plural(left.length, "sentence")} (${reasons}). `, action("Show", () => point(left.map(({ span }) => span)))],
    ),
  ];
}

function grammar(uses, { point }) {
  const hardestFirst = uses.filter(({ basic }) => !basic).sort((a, b) => a.level.localeCompare(b.level));
  const chips = [...Map.groupBy(hardestFirst, ({ pattern }) => pattern)].map(([pattern, same]) =>
    el("button", { type: "button", class: "chip", title: same[0].explanation, onclick: () => point(same.flatMap(({ spans }) => spans)) }, badge(same[0].level), ja(pattern), same.length > 1 && ` ×${same.length}`),
  );
  return chips.length > 0 && card("Grammar that you used", el("div", { class: "chips" }, chips));
}
