// Saved compositions, and the progress that they show.

import { get, send } from "../api.js";
import { day, drawChart } from "../chart.js";
import { byId, el, notify, show } from "../dom.js";
import { badge, ja, plural } from "../wording.js";
import { forgetComposition, openComposition, setUsualLevel } from "./desk.js";
import { table } from "./parts.js";

const report = (error) => notify(byId("notice"), error);

export const loadSaved = () => get("/api/compositions").then(showSaved, (error) => notify(byId("notice"), error, loadSaved));

function showSaved({ compositions }) {
  const scored = compositions.filter(({ score }) => score !== null).reverse();
  setUsualLevel(scored.at(-1)?.level);
  byId("progress").hidden = scored.length < 2;
  if (scored.length > 1) {
    drawChart(byId("progress-chart"), {
      series: [{ points: scored.map(({ score, title, level }, x) => ({ x, y: score, title: `${title}: ${Math.round(score)}, ${level}` })) }],
      label: `Scores of ${plural(scored.length, "composition")}, from ${Math.round(scored[0].score)} to ${Math.round(scored.at(-1).score)}`,
      ends: [day(scored[0].created), day(scored.at(-1).created)],
      range: [0, 100],
    });
  }
  const button = (title, row, act) => el("button", { type: "button", class: "small", "aria-label": `${title} ${row.title}`, onclick: () => act(row).catch(report) }, title);
  const columns = [
    ["Title", "title", ({ title }) => ja(title)],
    ["Written", "created", ({ created }) => day(created)],
    ["Score", "score", ({ score, level }) => (score === null ? "–" : [Math.round(score), " ", badge(level)])],
    ["Actions", null, (row) => el("div", { class: "row" }, button("Open", row, reopen), button("Delete", row, remove))],
  ];
  const empty = el("p", { class: "muted" }, "Nothing is saved yet. Save two compositions to see your progress.");
  show(byId("compositions"), el("div", { class: "card" }, compositions.length ? table("Your compositions", columns, compositions) : empty));
}

async function reopen({ id }) {
  if (openComposition(await get(`/api/compositions/${id}`))) location.hash = "write";
}

async function remove({ id, title }) {
  if (!confirm(`Delete “${title}”? This cannot be undone.`)) return;
  await send("DELETE", `/api/compositions/${id}`);
  forgetComposition(id);
  await loadSaved();
}
