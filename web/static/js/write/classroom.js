// The teacher's view: a class's files in, and its scores, grades and grammar out.

import { download, newestOnly, post } from "../api.js";
import { drawChart } from "../chart.js";
import { byId, el, notify, show } from "../dom.js";
import { badge, ja, mixed, plural } from "../wording.js";
import { openEssay } from "./essay.js";
import { card, table } from "./parts.js";

const ADDRESS = "/api/writing/class";
const CLUTTER = /(^|\/)(\.|~\$|__MACOSX\/|(thumbs\.db|desktop\.ini)$)/i;
const [form, notice, newest] = [byId("class-form"), byId("notice"), newestOnly()];
const pickers = [byId("class-files"), byId("class-folder")];
let files = [];

const pathOf = (file) => file.webkitRelativePath || file.name;
const whole = (number) => (number === null ? "–" : Math.round(number));

export function startClassroom() {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    if (pickers.includes(target) && target.files.length) {
      files = [...target.files].filter((file) => !CLUTTER.test(pathOf(file)));
      pickers.find((other) => other !== target).value = "";
    }
    if (files.length && form.reportValidity()) grade();
  });
}

function request(format) {
  const data = new FormData(form);
  data.set("format", format);
  for (const file of files) data.append("file", file, pathOf(file));
  return data;
}

async function grade() {
  notify(notice, "Reading the compositions…");
  show(byId("report"));
  try {
    showReport(await newest(post(ADDRESS, request("json"))));
    notify(notice);
  } catch (error) {
    notify(notice, error, grade);
  }
}

const exportTable = () => download(ADDRESS, request("csv"), "class.csv").catch((error) => notify(notice, error, exportTable));

function showReport({ essays, scored, median, theme, remarks, grammar }) {
  const plot = el("div");
  const remark = ({ reason, off_topic: off }) => el("span", { class: off ? "remark flag" : "remark" }, off ? "May be off topic" : reason);
  const essayColumns = [
    ["Name", "name", (essay) => (essay.characters && essay.text ? el("button", { type: "button", class: "link", onclick: () => openEssay(essay) }, ja(essay.name)) : ja(essay.name))],
    ["Score", "score", ({ score, level }) => [whole(score), "\u00a0", badge(level)]],
    ["Grade", "grade", ({ grade }) => grade?.toFixed(1) ?? "–"],
    ["Band", "band"],
    ["Characters", "characters"],
    ["Wrong forms", "mistakes"],
    ["From theme", "theme_distance", ({ theme_distance: distance }) => distance?.toFixed(2)],
    ["Note", "reason", remark],
  ];
  const grammarColumns = [
    ["Pattern", "pattern", ({ pattern }) => ja(pattern)],
    ["Level", "level", ({ level }) => badge(level)],
    ["Students", "writers"],
    ["Uses", "uses"],
    ["Meaning", null, ({ explanation }) => el("span", { class: "remark" }, mixed(explanation))],
  ];
  show(
    byId("report"),
    card(
      "The class",
      el(
        "div",
        { class: "bar" },
        el("p", { class: "grow" }, `${scored} of ${plural(essays.length, "composition")} scored. `, scored > 0 && `The median is ${whole(median)}. `, theme.length > 0 && ["Theme: ", ja(theme.join("、")), ". "], remarks.join(" ")),
        el("button", { type: "button", onclick: exportTable }, "Export CSV"),
      ),
      plot,
      table("Compositions", essayColumns, essays),
      el("p", { class: "small muted" }, "A score estimates the level of the language, on a fixed scale. Grades and bands only compare this class. None of them judges content."),
    ),
    grammar.length > 0 && card("Grammar across the class", table("Grammar across the class", grammarColumns, grammar, "long")),
  );
  if (scored > 1) drawScores(plot, essays);
}

function drawScores(root, essays) {
  const ranked = essays.filter(({ score }) => score !== null).sort((a, b) => a.score - b.score);
  const points = ranked.map(({ name, score, band, off_topic: off }, x) => ({ x, y: score, off, title: `${name}: ${whole(score)} ${band ?? ""}` }));
  const series = [
    { name: "Score", line: false, points: points.filter(({ off }) => !off) },
    { name: "May be off topic", colour: "muted", line: false, points: points.filter(({ off }) => off) },
  ];
  drawChart(root, { series: series.filter((one) => one.points.length), label: "Each composition's score, lowest first", ends: ["Lowest", "Highest"], range: [0, 100], height: 200 });
}
