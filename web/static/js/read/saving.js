// What Save keeps of an item. Its sentence is the only part of a pasted text that is ever stored.

import { byId } from "../dom.js";

const CONTEXT = 300; // characters on either side, where a sentence runs on and on
const SENTENCE_END = /(?<!\b(?:Mrs?|Ms|Dr|Prof|St|vs|[A-Z]|e\.g|i\.e))[.!?…]+["'”’)]*\s+(?=["'“‘(]?\p{Lu})|[。！？]+[」』）]*\s*/gu;

export function toSave(use) {
  const source = [...byId("title").textContent].slice(0, 200).join("");
  return { language: use.language, item: use.item, reading: readingOf(use), gloss: use.gloss ?? "", source, ...sentenceOf(use.elements) };
}

/** A word's reading is that of its form in the text, so an inflected one leaves it to the dictionary. */
const readingOf = ({ item, pos, reading, elements }) => ((!pos || bare(elements[0].cloneNode(true)) === item) && reading) || "";

/** The text of a copy of part of the page, without its furigana. */
function bare(copy) {
  for (const kana of copy.querySelectorAll("rt")) kana.remove();
  return copy.textContent;
}

function sentenceOf(elements) {
  const paragraph = elements[0].closest("p");
  const text = bare(paragraph.cloneNode(true)).replace(/\s/g, " ");
  const spans = elements.filter((element) => paragraph.contains(element)).map((element) => {
    const before = new Range();
    before.setStart(paragraph, 0);
    before.setEndBefore(element);
    const start = bare(before.cloneContents()).length;
    return [start, start + bare(element.cloneNode(true)).length];
  });
  const [first, last] = [spans[0][0], spans.at(-1)[1]];
  const ends = [...text.matchAll(SENTENCE_END)].map((end) => end.index + end[0].length);
  const start = Math.max(ends.findLast((end) => end <= first) ?? 0, first - CONTEXT);
  const end = Math.min(ends.find((end) => end >= last) ?? text.length, last + CONTEXT);
  const codePoints = (offset) => [...text.slice(start, offset)].length;
  return { sentence: text.slice(start, end).trimEnd().toWellFormed(), spans: spans.map((span) => span.map(codePoints)) };
}
