// A Japanese word's card, for every page. `word` is an entry as /api/words gives it. Needs css/entry.css.

import { get, link } from "./api.js";
import { el, notify, show } from "./dom.js";
import { marked } from "./marked.js";
import { saveButton } from "./save.js";
import { addressOf, badge, mixed, plural } from "./wording.js";

const SENSES_SHOWN = 3;
const KANJI = /(?![々〇])\p{Script=Han}/u;
const WORTH_NO_WORDS = ["meaning", "mention", "prefix", "wildcard"];

/**
 * `saving` offers the Save button.
 * `linkTo(text)` gives the attributes of a link that looks a kanji up. `examples` offers a corpus's sentences.
 */
export function entryCard(word, { saving = true, linkTo = lookUp, examples = true } = {}) {
  const notice = el("p", { class: "notice", role: "status" });
  const more = el("div", { class: "word-examples" });
  return el(
    "div",
    { class: "word-card", "data-word": word.word },
    needsExplaining(word) && el("p", { class: "word-why" }, mixed(word.why)),
    el(
      "header",
      {},
      el("h3", { lang: "ja" }, furigana(word.furigana, (letter) => kanjiLink(letter, linkTo))),
      word.common && el("span", { class: "word-common" }, "common"),
      badge(word.jlpt),
      saving && saveButton(() => toSave(word), notice),
    ),
    senses(word),
    otherForms(word, linkTo),
    examples && examplesButton(word, more, notice),
    more,
    notice,
  );
}

/** Pieces of a word, each under its kana if it has any. `draw` makes each letter's node. */
export const furigana = (pieces, draw = (letter) => letter) =>
  pieces.map(([text, kana]) => (kana ? el("ruby", {}, [...text].map(draw), el("rt", {}, kana)) : [...text].map(draw)));

const needsExplaining = ({ why, match }) => Boolean(why) && !why.startsWith("exact") && !WORTH_NO_WORDS.includes(match);

const lookUp = (q) => ({ href: addressOf(q, "ja") });

const kanjiLink = (letter, linkTo) =>
  KANJI.test(letter) ? el("a", { title: `Kanji that look like ${letter}`, ...linkTo(letter) }, letter) : letter;

function senses({ senses: all, sense: matched }) {
  const items = all.map((sense, place) => {
    const isNewClass = sense.pos.join() !== all[place - 1]?.pos.join();
    const own = sense.notes.filter((note) => place === 0 || !all.every((other) => other.notes.includes(note)));
    const notes = [...own, sense.only.length > 0 && `only ${sense.only.join("、")}`, sense.remark];
    return el(
      "li",
      { value: place + 1, hidden: place >= SENSES_SHOWN && all.length > SENSES_SHOWN + 1 && place !== matched },
      el("span", { class: place === matched && all.length > 1 ? "matched" : null }, sense.glosses.join("; ")),
      " ",
      el("small", {}, isNewClass && sense.pos.length > 0 && el("i", {}, sense.pos.join(", ")),
        notes.filter(Boolean).map((note) => [" ", el("span", {}, mixed(note))])),
    );
  });
  const list = el("ol", { class: all.length > 1 ? "word-senses" : "word-senses single", tabindex: -1 }, items);
  const hidden = items.filter((item) => item.hidden);
  const onclick = ({ currentTarget }) => {
    for (const item of hidden) item.hidden = false;
    list.focus({ preventScroll: true });
    currentTarget.remove();
  };
  const label = plural(hidden.length, "more sense");
  return [list, hidden.length > 0 && el("button", { class: "word-more", type: "button", onclick }, label)];
}

function otherForms({ word, reading, spellings, readings, form_notes: notes }, linkTo) {
  const forms = [...spellings, ...readings].filter((form) => form !== word && form !== reading);
  const draw = (form) => [
    el("span", { lang: "ja" }, [...form].map((letter) => kanjiLink(letter, linkTo)),
      notes[form] && el("small", { lang: "en" }, ` (${notes[form].join(", ")})`)),
    " ",
  ];
  return forms.length > 0 && el("p", { class: "word-forms" }, el("span", { class: "label" }, "Also"), " ", forms.map(draw));
}

function toSave({ word, reading, senses: all, sense }) {
  const gloss = all[sense ?? 0].glosses.slice(0, 4).join("; ").slice(0, 1000);
  return { language: "ja", item: word, reading: reading === word ? "" : reading, gloss };
}

let corpora;

/** Shown only once a Japanese corpus is known to be installed. */
function examplesButton({ word }, place, notice) {
  const button = el("button", { class: "word-more", type: "button", hidden: true }, "Examples");
  corpora ??= get("/api/words/corpora").then((answer) => answer.corpora, () => []);
  corpora.then((names) => (button.hidden = names.length === 0));
  button.addEventListener("click", async () => {
    try {
      const { examples } = await get("/api/words/examples", { word });
      const corpus = examples[0]?.corpus ?? (await corpora)[0];
      const explore = el("a", { href: link("/explore", { word, corpus }) }, "Explore its chunks and every use");
      if (examples.length === 0) show(place, el("p", { class: "muted" }, "No installed corpus has this word."));
      else show(place, el("ul", {}, examples.map(example)), explore);
      place.tabIndex = -1;
      place.focus({ preventScroll: true });
      button.remove();
    } catch (problem) {
      notify(notice, problem);
    }
  });
  return button;
}

const example = ({ text, spans, translation }) =>
  el("li", {}, el("span", { lang: "ja" }, marked(text, spans)), translation && el("span", { class: "muted" }, translation));
