// /words: what the learner knows and has saved, and their dictionaries, name and data.

import { get, link, newestOnly, post, send } from "../api.js";
import { clearChart, day, drawChart } from "../chart.js";
import { byId, el, notify, show } from "../dom.js";
import { aboutSize, checkLevel } from "../placement.js";
import { number, wordLink } from "../wording.js";
import { loadAccount } from "./account.js";
import { onFile, reporting } from "./actions.js";
import { loadDictionaries } from "./dictionaries.js";
import { loadSaved } from "./saved.js";

const LEARNING_SHOWN = 24;
const FORMATS = { list: "the list", anki: "Anki", lute: "Lute" };
const UNMEASURED = {
  en: "Check your level, import the words that you know, or click words as you read.",
  ja: "Check your level, take a test, or click words as you read.",
};
const newest = newestOnly();
let language = new URLSearchParams(location.search).get("language");

async function loadSize() {
  if (!Object.hasOwn(UNMEASURED, language)) language = await busierLanguage();
  const { size, progress, learning } = await newest(get("/api/me/words", { language }));
  for (const button of byId("languages").children) button.setAttribute("aria-pressed", button.value === language);
  byId("take-test").hidden = language !== "ja";
  [byId("size").textContent, byId("range").textContent] = size.answers ? aboutSize(size) : ["Not measured yet", UNMEASURED[language]];
  drawProgress(progress);
  byId("learning").hidden = !learning.length;
  const chip = (item) => el("li", {}, wordLink(item, language, { class: "chip" }));
  show(byId("learning").querySelector("ul"), learning.slice(0, LEARNING_SHOWN).map(chip));
}

async function busierLanguage() {
  const [english, japanese] = await Promise.all(["en", "ja"].map((code) => get("/api/me/words", { language: code })));
  return japanese.size.answers > english.size.answers ? "ja" : "en";
}

function drawProgress(days) {
  if (days.length < 2) {
    return clearChart(byId("chart"), days.length > 0 && el("p", { class: "muted small" }, "Your progress is drawn here from your second day."));
  }
  const told = ({ estimate, date }) => `${number(Math.round(estimate))} words on ${day(date)}`;
  const points = days.map((one) => ({ ...one, x: Date.parse(one.date), y: one.estimate, title: told(one) }));
  const ends = [days[0], days.at(-1)];
  drawChart(byId("chart"), { series: [{ points }], label: `From ${ends.map(told).join(" to ")}`, ends: ends.map(({ date }) => day(date)) });
}

function chooseLanguage(code) {
  language = code;
  history.replaceState(null, "", link("/words", { language }));
  return loadSize();
}

async function loadAll() {
  try {
    await Promise.all([loadSize(), loadSaved(), loadDictionaries(), loadAccount(loadAll)]);
    notify(byId("notice"));
  } catch (error) {
    notify(byId("notice"), error, loadAll);
  }
}

onFile("import-words", "words-file", "words-notice", async (form) => {
  const { format, known, learning, skipped, skipped_examples } = await post("/api/me/words", form);
  await chooseLanguage("en");
  return [
    `From ${FORMATS[format]}: ${number(known)} known${learning ? `, and ${number(learning)} still being learnt` : ""}.`,
    skipped ? `${number(skipped)} skipped, such as “${skipped_examples[0]}”.` : "",
  ].join(" ");
});

for (const button of byId("languages").children) button.addEventListener("click", reporting("notice", () => chooseLanguage(button.value)));
byId("check").addEventListener("click", () => checkLevel(language ?? "en").then(loadAll));
byId("delete").addEventListener(
  "click",
  reporting("data-notice", async () => {
    if (!confirm("Delete your answers, saved items, tests, cards, compositions, shelf, dictionaries, kanji walks and name? This cannot be undone.")) return "";
    await send("DELETE", "/api/me");
    for (const notice of document.querySelectorAll(".notice")) notify(notice);
    await loadAll();
    return "Everything about you has been deleted.";
  }),
);
loadAll();
