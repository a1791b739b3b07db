// The card of one chunk or word. It opens at once with what the page knows, and the examples follow.

import { get, newestOnly } from "../api.js";
import { byId, el, notify, show } from "../dom.js";
import { marked } from "../marked.js";
import { saveButton } from "../save.js";
import { addressOf, number } from "../wording.js";
import { knowButton } from "./glosses.js";
import { entryOf, grammarExample, kanjiLinks } from "./japanese.js";
import { KINDS } from "./list.js";
import { noteHelp } from "./passed.js";
import { toSave } from "./saving.js";

const EXAMPLES = 3;
const MARGIN = 10;
const CLASSES = { NOUN: "noun", VERB: "verb", AUX: "verb", ADJ: "adjective", ADV: "adverb", ADP: "preposition", PRON: "pronoun" };
const card = byId("card");
const notice = el("p", { class: "notice small", role: "status" });
const newest = newestOnly();

const saving = (use, label) => saveButton(() => toSave(use), notice, label);

/** `use` is set for a chunk that is known as a whole. `others` are [name, open] of what shares its words. */
export function openCard(chunk, marks, { use, others, close }) {
  const kind = KINDS.get(chunk.kind);
  const frequency = el("span", { class: "muted small" });
  const saved = { ...(use ?? { ...chunk, item: chunk.chunk, elements: marks }) };
  const actions = [use && knowButton(use), saving(saved)];
  const about = { item: chunk.chunk, language: chunk.language, label: kind.name, kind: chunk.kind, marks, close, actions };
  if (chunk.language === "ja") {
    const details = chunk.level ? Promise.resolve(grammarExample(chunk)) : entryOf({ ...chunk, item: chunk.chunk });
    const meaning = el("p", { lang: chunk.gloss_language }, chunk.gloss);
    return open({ ...about, label: chunk.level ? `${chunk.level} grammar` : kind.name, meaning, details }, alsoHere(others));
  }
  const meaning = el("p", { lang: use?.gloss_language, class: !use && "muted" }, use?.gloss ?? kind.about);
  const details = get("/api/chunks/card", { chunk: chunk.chunk }).then((answer) => {
    if (answer.frequency) frequency.textContent = `${number(answer.frequency)} in the corpus`;
    saved.gloss ||= answer.gloss; // or its card for review would have no back
    const translated = use && use.gloss_language !== "en";
    if (answer.gloss && !translated) meaning.textContent = answer.gloss;
    return [translated && el("p", { class: "muted" }, answer.gloss), describe(answer, chunk)];
  });
  return open({ ...about, meaning, details }, [
    alsoHere(others),
    el("div", { class: "row" }, el("a", { href: addressOf(chunk.chunk, "en") }, "Explore this chunk →"), frequency),
  ]);
}

export function openWordCard(use, close, others) {
  const { item, pos, gloss, gloss_language: lang, elements: marks } = use;
  const meaning = el("p", { lang, class: !gloss && "muted" }, gloss ?? "The dictionary does not have this word.");
  // The gloss cannot tell which sense the sentence has, but its reader can.
  const keep = ({ definition }) => saving({ ...use, gloss: definition }, "Keep");
  const sense = (one) => el("li", { class: "sense" }, el("span", {}, el("span", { class: "label" }, CLASSES[one.pos]), one.definition, one.example && el("cite", {}, one.example)), keep(one));
  const actions = [knowButton(use), saving(use)];
  const about = { item, language: use.language, label: CLASSES[pos] ?? "word", kind: "collocation", marks, close, meaning, actions };
  if (use.language === "ja") return open({ ...about, label: pos === "ADP" ? "particle" : about.label, details: entryOf(use) }, alsoHere(others));
  const details = get("/api/meanings", { word: item, pos }).then(({ meanings }) => {
    const adding = meanings.filter(({ definition, example }) => definition !== gloss || example);
    return el("ul", { "aria-label": "Meanings" }, adding.map(sense));
  });
  return open({ ...about, details }, [
    el("div", { class: "row" }, el("a", { href: addressOf(item, "en") }, "Explore this word →")),
  ]);
}

/** For the kanji of a name or a number, which is nothing to learn as a word. */
export function openKanjiCard(ruby, close) {
  const item = ruby.firstChild.textContent;
  const meaning = el("p", { lang: "ja" }, ruby.dataset.kana);
  return open({ item, language: "ja", label: "kanji", kind: "collocation", marks: [ruby], close, meaning, details: Promise.resolve(kanjiLinks(item)) });
}

export function closeCard() {
  card.hidden = true;
}

async function open({ item, language, label, kind, marks, close, meaning, actions, details }, foot) {
  const later = el("div");
  noteHelp(item);
  notify(notice);
  card.className = `card ${kind}`;
  show(
    card,
    el(
      "header",
      {},
      el("div", {}, el("span", { class: "label", title: KINDS.get(kind).name === label && KINDS.get(kind).about }, label), el("h2", { id: "card-title", lang: language }, item)),
      el("button", { class: "quiet icon", type: "button", "aria-label": "Close", onclick: close }, "×"),
    ),
    meaning,
    el("p", { class: "actions" }, actions),
    notice,
    later,
    foot,
  );
  card.hidden = false;
  card.scrollTop = 0;
  place(marks);
  card.focus({ preventScroll: true });
  show(later, await newest(details).catch((error) => el("p", { class: "muted small" }, error.message)));
  if (!card.hidden) place(marks);
}

function alsoHere(others) {
  const other = ([name, onclick]) => el("button", { class: "small", type: "button", onclick }, name);
  return others.length > 0 && el("p", { class: "others" }, el("span", { class: "label" }, "Also here"), others.map(other));
}

function describe({ pattern, examples }, chunk) {
  const example = ({ text, spans, source }) => el("li", {}, marked(text, spans), source && el("cite", {}, source));
  return [
    pattern && pattern !== chunk.chunk && el("p", { class: "small" }, el("span", { class: "label" }, "Pattern"), pattern),
    el("ul", { "aria-label": "Examples" }, examples.slice(0, EXAMPLES).map(example)),
  ];
}

/** Under the chunk, or over it where only that fits. On a phone, the style sheet docks the card instead. */
function place(marks) {
  const sheet = byId("sheet").getBoundingClientRect();
  const [first, last] = [marks[0], marks.at(-1)].map((mark) => mark.getBoundingClientRect());
  const height = card.offsetHeight + MARGIN;
  const above = last.bottom + height > innerHeight && first.top - height > byId("toolbar").getBoundingClientRect().bottom;
  const left = Math.min(first.left - sheet.left - 2 * MARGIN, sheet.width - card.offsetWidth);
  card.style.setProperty("--top", `${(above ? first.top - height : last.bottom + MARGIN) - sheet.top}px`);
  card.style.setProperty("--left", `${Math.max(0, left)}px`);
  const docked = getComputedStyle(card).position === "fixed";
  if (docked) scrollBy(0, Math.max(0, last.bottom + height + MARGIN - innerHeight));
  else card.scrollIntoView({ block: "nearest" });
}
