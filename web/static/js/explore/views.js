// Four views of one answer from /api/chunks.

import { el, svg } from "../dom.js";
import { number } from "../wording.js";
import { chunkButton, count, marks } from "./parts.js";
import { choose, go } from "./state.js";

const fixed = (digits) => (value) => value.toFixed(digits);
const COLUMNS = [
  ["frequency", "Freq.", "Frequency", number],
  ["spread", "Docs", "Spread: the documents that it occurs in", number],
  ["normalised_mi", "nMI", "Mutual information, normalised by the words' numbers of senses", fixed(1)],
  ["mi", "MI", "Mutual information", fixed(1)],
  ["conditional_probability", "Prob.", "Conditional probability, given the rarer part", fixed(3)],
  ["log_likelihood", "LL", "Log-likelihood", (value) => number(Math.round(value))],
  ["log_dice", "logDice", "logDice", fixed(1)],
];
const GROUP_ROWS = 8;
const GRAPH = { nodes: 28, width: 680, height: 400 };

function ranked({ chunks }, { sort = "score" }) {
  const heading = (measure, name, title) =>
    el(
      "th",
      { scope: "col", "aria-sort": measure === sort ? "descending" : null },
      el("button", { type: "button", id: `sort-${measure}`, title, onclick: () => go({ sort: measure }) }, name),
    );
  const row = (chunk) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, chunkButton(chunk)),
      COLUMNS.map(([measure, , , format]) => el("td", {}, format(chunk[measure]))),
    );
  const headings = [["score", "Chunk, best first", "By the overall score"], ...COLUMNS];
  return el(
    "table",
    { class: "ranked" },
    el("thead", {}, el("tr", {}, headings.map((column) => heading(...column)))),
    el("tbody", {}, chunks.map(row)),
  );
}

function tree({ chunks, steps, pattern }) {
  const nodes = new Map([...chunks, ...steps].map((node) => [node.pattern, node]));
  // A branch stands where its best chunk would.
  const children = new Map();
  for (let node of chunks) {
    for (; node && node.pattern !== pattern; node = nodes.get(node.parent)) {
      const parent = node.parent ?? pattern;
      children.set(parent, (children.get(parent) ?? new Set()).add(node));
    }
  }
  const branch = (node) =>
    el(
      "li",
      {},
      chunkButton(node, node.frequency && count(node.frequency)),
      children.has(node.pattern) && el("ul", {}, [...children.get(node.pattern)].map(branch)),
    );
  return el("ul", { class: "tree" }, branch(nodes.get(pattern) ?? { chunk: pattern, pattern }));
}

function patterns({ chunks }) {
  const list = (members) => el("ul", {}, members.map((chunk) => el("li", {}, chunkButton(chunk, count(chunk.frequency)))));
  const more = (rest) => rest.length > 0 && el("details", {}, el("summary", { class: "small muted" }, `${number(rest.length)} more`), list(rest));
  const group = ([shape, members]) =>
    el(
      "section",
      {},
      el("h3", { class: "label" }, shape),
      list(members.slice(0, GROUP_ROWS)),
      more(members.slice(GROUP_ROWS)),
    );
  return el("div", { class: "groups" }, [...Map.groupBy(chunks, (chunk) => chunk.shape)].map(group));
}

/** Collocates round the word: nearer for a higher logDice, larger for a higher frequency, alike shapes together. */
function graph({ chunks, pattern }, current, lang) {
  const best = [...Map.groupBy(chunks, (chunk) => chunk.collocate)].filter(([word]) => word).slice(0, GRAPH.nodes);
  const shown = [...Map.groupBy(best.map(([, [chunk]]) => chunk), (chunk) => chunk.shape).values()].flat();
  const scale = (measure) => {
    const values = shown.map(measure);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return (chunk) => (measure(chunk) - low) / (high - low || 1);
  };
  const [bond, weight] = [scale((chunk) => chunk.log_dice), scale((chunk) => Math.log(chunk.frequency))];
  const { width, height } = GRAPH;
  // Each has a row of its own on one side, so no two labels can collide.
  const rows = Math.ceil(shown.length / 2);
  const placed = shown.map((chunk, place) => {
    const side = place < rows ? 1 : -1;
    const level = (((place % rows) + 0.5) / rows) * 2 - 1;
    const reach = (0.35 + 0.65 * Math.sqrt(1 - level ** 2)) * (1 - 0.55 * bond(chunk));
    return { chunk, side, x: side * reach * (width / 2 - 120), y: side * level * (height / 2 - 6) };
  });
  const node = ({ chunk, side, x, y }) =>
    svg(
      "g",
      {
        class: marks(chunk),
        role: "button",
        tabindex: 0,
        "data-pattern": chunk.pattern,
        onclick: () => choose(chunk.pattern),
        onkeydown: (event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          choose(chunk.pattern);
        },
      },
      svg("title", {}, `${chunk.chunk}: ${number(chunk.frequency)}, logDice ${chunk.log_dice.toFixed(1)}`),
      svg("circle", { cx: x, cy: y, r: 3 + 7 * weight(chunk) }),
      svg("text", { lang, x: x + side * 14, y, "text-anchor": side > 0 ? "start" : "end" }, chunk.collocate),
    );
  return svg(
    "svg",
    { class: "graph", viewBox: `${-width / 2} ${-height / 2} ${width} ${height}`, role: "group", "aria-label": "Collocates" },
    placed.map(({ x, y }) => svg("line", { x2: x, y2: y })),
    placed.map(node),
    svg("text", { class: "root", lang }, pattern),
  );
}

export const VIEWS = new Map(Object.entries({ ranked, tree, patterns, graph }));
