// The explorer: draws the page from its address.

import { get, link, newestOnly } from "../api.js";
import { byId, el, notify, show } from "../dom.js";
import { addressOf, mixed, number, plural } from "../wording.js";
import { showConcordance } from "./concordance.js";
import { corpora, loadCorpora, useCorpus } from "./corpora.js";
import { showDetail } from "./detail.js";
import { exportLinks, fill, quote, setLanguage } from "./parts.js";
import { chunksQuery, go, start, state } from "./state.js";
import { showThresholds } from "./thresholds.js";
import { VIEWS } from "./views.js";

const FIRST_ROWS = 150;
const MOST_ROWS = 5000;
const EXAMPLES = {
  en: ["fact", "time", "mind", "decision", "rain", "point of view", "take _ into account"],
  ja: ["気", "手", "目", "雨", "電話", "強い", "手に入れる"],
};
const newest = newestOnly();
const viewButtons = [...byId("views").children];
const lastAnswers = new Map();

let drawn = {};

const corpusOf = (current) => corpora.get(current.corpus ?? "reference");

/** Choosing a chunk or turning a page does not ask again for what is already here. */
function remembered(path, query) {
  const address = link(path, query);
  if (lastAnswers.get(path)?.address !== address) {
    const answer = get(path, query);
    lastAnswers.set(path, { address, answer });
    answer.catch(() => lastAnswers.delete(path));
  }
  return lastAnswers.get(path).answer;
}

async function load(current, corpus) {
  const answer = await remembered("/api/chunks", { ...chunksQuery(current), limit: current.limit ?? FIRST_ROWS });
  const pattern = current.chunk ?? answer.pattern;
  const chunk = [...answer.chunks, ...answer.steps].find((each) => each.pattern === pattern) ?? { chunk: pattern, pattern };
  return { answer, chunk, profile: await remembered("/api/chunks/profile", { corpus: corpus.name, pattern }) };
}

async function render() {
  try {
    if (corpora.size === 0) await loadCorpora();
  } catch (error) {
    return notify(byId("notice"), error, render);
  }
  draw(state());
}

async function draw(current) {
  const corpus = corpusOf(current);
  document.title = `${current.word ? `${current.word} · ` : ""}Explore · lexserver`;
  fill(byId("word"), current.word);
  byId("pos").value = current.pos ?? "";
  byId("corpus").value = corpus?.name ?? "";
  show(byId("see-also"));
  byId("welcome").hidden = Boolean(current.word || current.q);
  notify(byId("notice"), corpus ? "" : new Error(`There is no corpus named “${current.corpus}”. Choose another.`));
  showExamples(corpus);
  if (!corpus || !current.word) {
    newest(Promise.resolve());
    byId("results").hidden = byId("concordance").hidden = true;
    if (corpus) showConcordance(current, null, corpus);
    return;
  }
  byId("results").ariaBusy = true;
  try {
    const { answer, chunk, profile } = await newest(load(current, corpus));
    byId("results").hidden = false;
    if (drawn.answer !== answer || drawn.view !== current.view) drawChunks(answer, current);
    if (drawn.chunk?.pattern !== chunk.pattern || drawn.answer !== answer) {
      showDetail(chunk, profile, corpus, () => drawChunks(answer, state()));
    }
    drawn = { answer, chunk, view: current.view };
    markChosen();
    showOtherReadings(answer, current, corpus);
    showThresholds(answer.thresholds, current, corpus);
    showConcordance(current, profile.query, corpus);
  } catch (error) {
    notify(byId("notice"), error, render);
    if (error.code === "not-english" || error.code === "not-japanese") offerOtherLanguage(current, corpus);
    // Too loose a threshold is mended with the sliders, so they stay.
    if (error.code !== "too-many-chunks") byId("results").hidden = byId("concordance").hidden = true;
  }
  byId("results").ariaBusy = false;
}

function drawChunks(answer, current) {
  const view = VIEWS.has(current.view) ? current.view : "ranked";
  const focused = document.activeElement.id;
  const shown = answer.chunks.length;
  const more = el("button", { type: "button", class: "small quiet", onclick: () => go({ limit: Math.min(shown * 4, MOST_ROWS) }) }, "Show more");
  const none = `No chunk of “${current.word}” passes the thresholds here. Check the spelling, or try another word class or corpus.`;
  for (const button of viewButtons) button.ariaPressed = button.value === view;
  show(byId("chunk-view"), shown ? VIEWS.get(view)(answer, current, corpusOf(current).language) : el("p", { class: "muted" }, mixed(none)));
  show(byId("chunk-count"), shown < answer.total && `${number(shown)} of `, plural(answer.total, "chunk"), shown < Math.min(answer.total, MOST_ROWS) && more);
  show(byId("chunk-exports"), shown > 0 && exportLinks("/api/chunks/export", { ...chunksQuery(current), limit: null }));
  if (drawn.answer?.pattern !== answer.pattern || drawn.view !== current.view) byId("chunk-view").scrollTo(0, 0);
  byId(focused)?.focus();
  markChosen();
}

function showExamples(corpus) {
  const language = corpus?.language ?? "en";
  const chip = (word) => el("li", {}, quote("a", { class: "chip", href: link("/explore", { word, corpus: corpus?.name }) }, word));
  setLanguage(language);
  show(byId("examples"), EXAMPLES[language].map(chip));
  byId("word").placeholder = `A word or phrase, such as ${EXAMPLES[language][0]}`;
}

function showOtherReadings({ see_also: words }, { word: typed }, corpus) {
  const links = words.map((word) => [" ", quote("a", { href: link("/explore", { word, corpus: corpus.name }) }, word)]);
  show(byId("see-also"), words.length > 0 && [mixed(`“${typed}” is also a form of`), links]);
}

/** A word in the other language is taken to a corpus that has it, if there is one. */
function offerOtherLanguage({ word, corpus: chosen }, corpus) {
  const others = [...corpora.values()].filter((other) => other.ready && other.language !== corpus.language);
  if (!chosen && others.length > 0) return go({ corpus: others[0].name }, { replace: true });
  const links = others.map(({ name }) => [el("a", { href: link("/explore", { word, corpus: name }) }, `Explore it in ${name}`), " · "]);
  show(byId("see-also"), links, el("a", { href: addressOf(word, "ja") }, mixed(`Look ${word} up`)));
}

function markChosen() {
  for (const node of byId("chunk-view").querySelectorAll("[data-pattern]")) {
    node.ariaCurrent = node.dataset.pattern === drawn.chunk?.pattern;
  }
}

function search(event) {
  event.preventDefault();
  const typed = byId("word").value.trim();
  if (!typed) return notify(byId("notice"), "Type a word or phrase, such as “fact” or “point of view”.");
  const isQuery = typed.includes("[");
  go({ word: isQuery ? null : typed, q: isQuery ? typed : null, pos: byId("pos").value, chunk: null, page: null, limit: null });
}

byId("search").addEventListener("submit", search);
byId("pos").addEventListener("change", search);
byId("corpus").addEventListener("change", ({ target }) => useCorpus(target.value));
for (const button of viewButtons) button.addEventListener("click", () => go({ view: button.value }));

start(render);
