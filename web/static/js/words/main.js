// /words: what the learner knows and has saved, and their dictionaries, name and data.

import { get, post, send } from "../api.js";
import { byId, el, notify, show } from "../dom.js";
import { aboutSize, checkLevel } from "../placement.js";
import { loadAccount } from "./account.js";
import { onFile, reporting } from "./actions.js";
import { drawChart } from "./chart.js";
import { loadDictionaries } from "./dictionaries.js";
import { loadSaved } from "./saved.js";

const LEARNING_SHOWN = 24;
const FORMATS = { list: "the list", anki: "Anki", lute: "Lute" };

async function loadSize() {
  const { size, progress, learning } = await get("/api/me/words");
  const unmeasured = ["Not measured yet", "Check your level, import the words that you know, or click words as you read."];
  [byId("size").textContent, byId("range").textContent] = size.answers ? aboutSize(size) : unmeasured;
  drawChart(byId("chart"), progress);
  byId("learning").hidden = !learning.length;
  show(byId("learning").querySelector("ul"), learning.slice(0, LEARNING_SHOWN).map((item) => el("li", { class: "chip small" }, item)));
}

const loadAll = reporting("notice", async () => {
  await Promise.all([loadSize(), loadSaved(), loadDictionaries(), loadAccount(loadAll)]);
});

onFile("import-words", "words-file", "words-notice", async (form) => {
  const { format, known, learning, skipped, skipped_examples } = await post("/api/me/words", form);
  await loadSize();
  const count = (number) => number.toLocaleString("en");
  return [
    `From ${FORMATS[format]}: ${count(known)} known${learning ? `, and ${count(learning)} still being learnt` : ""}.`,
    skipped ? `${count(skipped)} skipped, such as “${skipped_examples[0]}”.` : "",
  ].join(" ");
});

byId("check").addEventListener("click", () => checkLevel().then(loadAll));
byId("delete").addEventListener(
  "click",
  reporting("data-notice", async () => {
    if (!confirm("Delete your answers, saved items, shelf, dictionaries, kanji walks and name? This cannot be undone.")) return "";
    await send("DELETE", "/api/me");
    for (const notice of document.querySelectorAll(".notice")) notify(notice);
    await loadAll();
    return "Everything about you has been deleted.";
  }),
);
loadAll();
