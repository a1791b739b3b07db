// Starting a test, what is due for review, and how the learner's tests have gone.

import { link, send } from "../api.js";
import { clearChart, day, drawChart } from "../chart.js";
import { byId, el, show } from "../dom.js";
import { withGlyphs } from "../kanji/glyph.js";
import { mixed, number, plural, wordLink } from "../wording.js";
import { enter, go, report } from "./place.js";
import { reason } from "./reasons.js";
import { nextDue } from "./review.js";
import { startTest } from "./test.js";

const LATEST = 10;
const form = byId("new-test");
const percent = (share) => `${Math.round(100 * share)}%`;

export function showDashboard(dashboard, review) {
  const { tests, unfinished, confusions } = withGlyphs(dashboard);
  enter("dashboard");
  show(byId("unfinished"), unfinished.map(paused));
  showDue(review);
  byId("history").hidden = !tests.length;
  form.elements.level.value = new URLSearchParams(location.search).get("level") ?? tests.at(-1)?.level;
  if (!tests.length) return;
  form.elements.size.value = tests.at(-1).length;
  showScores(dashboard);
  for (const subject of ["word", "kanji"]) showSeen(tests, subject);
  const none = el("li", { class: "muted" }, "None so far. A reading or a kanji that you mistake is kept here, and later tests try it on you again.");
  show(byId("confusions"), confusions.length ? confusions.map(confusion) : none);
  const past = ({ id, level, score, length, finished, control }) =>
    el("li", {}, el("a", { class: "chip small", href: link("/practice", { test: id }) }, `${level}${control ? " control" : ""} · ${score}/${length} · ${day(finished)}`));
  show(byId("latest"), tests.slice(-LATEST).reverse().map(past));
}

function paused({ id, level, answered, length }) {
  const discard = () => send("DELETE", `/api/tests/${id}`).then(() => go("/practice", { replace: true }), report);
  return el(
    "li",
    { class: "row" },
    el("a", { class: "grow", href: link("/practice", { test: id }) }, `Continue your ${level} test: ${answered} of ${length} answered`),
    el("button", { class: "quiet small", type: "button", onclick: discard }, "Discard"),
  );
}

function showDue(review) {
  const { due, total } = review;
  byId("due").textContent = due ? `${plural(due, "card")} due` : total ? "Nothing is due" : "No cards yet";
  byId("due-detail").textContent = due ? `You have ${plural(total, "card")} in all. Each comes back just before you would forget it.` : nextDue(review);
  byId("due-actions").hidden = !total;
  byId("to-review").textContent = due ? "Review now" : "See your cards";
}

function showScores({ tests, last, average }) {
  show(byId("scores-total"), el("b", {}, percent(last)), ` last time, ${percent(average)} on average`);
  const points = tests.map(({ level, score, length }, x) => ({ x, y: (100 * score) / length, title: `${level}: ${score} of ${length}` }));
  const level = [points[0], points.at(-1)].map(({ x }) => ({ x, y: 100 * average }));
  plot("scores", tests, { range: [0, 100], series: [{ name: "Score, %", points }, { name: "Average", colour: "muted", points: level }] });
}

function showSeen(tests, subject) {
  const { seen, right } = tests.at(-1)[subject];
  show(byId(`${subject}-total`), el("b", {}, number(right)), ` of ${number(seen)} right when last asked`);
  const points = (field) => tests.map((test, x) => ({ x, y: test[subject][field], title: `${test[subject][field]} ${field} on ${day(test.finished)}` }));
  const series = [{ name: "Seen", points: points("seen") }, { name: "Right when last asked", colour: "green", points: points("right") }];
  plot(subject, tests, { range: [0, seen], series });
}

function plot(name, tests, chart) {
  const root = byId(`${name}-chart`);
  if (tests.length < 2) return clearChart(root, el("p", { class: "muted small" }, "A chart starts with your second test."));
  drawChart(root, { ...chart, label: byId(`${name}-total`).textContent, ends: ["Test 1", `Test ${tests.length}`], height: 150 });
}

function confusion({ type, kanji, other, mistakes, reasons }) {
  const taken = el(
    "p",
    { class: "entry" },
    wordLink(kanji, "ja"),
    mixed(` ${type === "form" ? "written" : "read"} as ${other} `),
    el("span", { class: "muted small" }, ["once", "twice"][mistakes - 1] ?? `${mistakes} times`),
  );
  return el("li", {}, reason(reasons[0], taken));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { level, size, control } = form.elements;
  startTest({ level: level.value, length: Number(size.value), control: control.checked }, byId("start"));
});
