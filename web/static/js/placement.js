// The level check: about twenty words, each chosen in the light of the answers so far.

import { get, post, send } from "./api.js";
import { byId, el, notify, show } from "./dom.js";
import { plural } from "./wording.js";

const FIRST_LANGUAGES = ["ar", "zh", "nl", "fr", "de", "hi", "id", "it", "ja", "ko", "pl", "pt", "ru", "es", "th", "tr", "vi"];
const dialog = byId("placement");
let language;
let asked; // the word on show, until it is answered
let answered = [];
let working = Promise.resolve();

/** Opens the check, or a new one if the last was finished, and resolves when it is closed and its answers are stored. */
export function checkLevel(ofLanguage) {
  language = byId("placement-word").lang = ofLanguage;
  answered = [];
  byId("placement-word").textContent = "";
  dialog.showModal();
  byId("placement-word").focus();
  work(() => {});
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(working), { once: true }));
}

/** A headline and its caveat. */
export function aboutSize({ estimate, low, high, answers }) {
  const rounded = (words) => words.toLocaleString("en", { maximumSignificantDigits: 2 });
  return [`About ${rounded(estimate)} words`, `Probably between ${rounded(low)} and ${rounded(high)}, from ${plural(answers, "answer")}.`];
}

function work(action) {
  asked = undefined;
  working = working.then(action).then(showNext).catch((error) => notify(byId("placement-notice"), error, () => work(() => {})));
}

async function showNext() {
  const { item, number, total, first_language } = await get("/api/placement", { language, again: answered.length === 0 });
  if (!item) [byId("placement-size").textContent, byId("placement-range").textContent] = aboutSize((await get("/api/me/words", { language })).size);
  asked = item;
  notify(byId("placement-notice"));
  byId("placement-question").hidden = byId("placement-close").hidden = !item;
  byId("placement-result").hidden = Boolean(item);
  byId("placement-word").textContent = item;
  byId("placement-count").textContent = item ? `· ${number} of ${total}` : "";
  byId("placement-back").disabled = !answered.length;
  byId("first-language").value = first_language ?? "";
  Object.assign(byId("placement-progress"), { max: total, value: item ? number - 1 : total });
  if (!item) byId("placement-done").focus();
}

function answer(knows) {
  const item = asked;
  if (!item) return;
  work(() => post("/api/placement", { language, item, knows }).then(() => answered.push(item)));
}

function back() {
  if (asked && answered.length) work(() => post("/api/clicks/undo", { language, item: answered.pop() }));
}

const names = new Intl.DisplayNames("en", { type: "language" });
show(byId("first-language"), el("option", { value: "" }, "Other"), FIRST_LANGUAGES.map((value) => el("option", { value }, names.of(value))));
byId("first-language").addEventListener("change", ({ target: { value } }) => {
  work(() => send("PUT", "/api/me/first-language", { first_language: value || null }));
});
byId("placement-yes").addEventListener("click", () => answer(true));
byId("placement-no").addEventListener("click", () => answer(false));
byId("placement-back").addEventListener("click", back);
for (const id of ["placement-close", "placement-done"]) byId(id).addEventListener("click", () => dialog.close());
dialog.addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, target }) => {
  const knows = { y: true, n: false }[key.toLowerCase()];
  if (knows !== undefined && !(repeat || ctrlKey || metaKey || target.matches("select"))) answer(knows);
});
