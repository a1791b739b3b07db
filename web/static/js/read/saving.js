// Saving an item to My words. Its sentence is the only part of a pasted text that is ever stored.

import { post } from "../api.js";
import { byId, el } from "../dom.js";

const CONTEXT = 300; // characters on either side, where a sentence runs on and on
const SENTENCE_END = /(?<!\b(?:Mrs?|Ms|Dr|Prof|St|vs|[A-Z]|e\.g|i\.e))[.!?…]+["'”’)]*\s+(?=["'“‘(]?\p{Lu})/gu;

export function saveButton(use) {
  const button = el("button", { class: "small", type: "button", "aria-live": "polite", onclick: save }, "Save");
  async function save() {
    const source = [...byId("title").textContent].slice(0, 200).join("");
    try {
      await post("/api/saved", { item: use.item, gloss: use.gloss ?? "", source, ...sentenceOf(use.elements) });
      button.textContent = "Saved ✓";
    } catch (error) {
      button.textContent = `Not saved. ${error.message}`;
    }
  }
  return button;
}

function sentenceOf(elements) {
  const paragraph = elements[0].closest("p");
  const text = paragraph.textContent.replace(/\s/g, " ");
  const spans = elements.filter((element) => paragraph.contains(element)).map((element) => {
    const before = new Range();
    before.setStart(paragraph, 0);
    before.setEndBefore(element);
    return [before.toString().length, before.toString().length + element.textContent.length];
  });
  const [first, last] = [spans[0][0], spans.at(-1)[1]];
  const ends = [...text.matchAll(SENTENCE_END)].map((end) => end.index + end[0].length);
  const start = Math.max(ends.findLast((end) => end <= first) ?? 0, first - CONTEXT);
  const end = Math.min(ends.find((end) => end >= last) ?? text.length, last + CONTEXT);
  const codePoints = (offset) => [...text.slice(start, offset)].length;
  return { sentence: text.slice(start, end).trimEnd().toWellFormed(), spans: spans.map((span) => span.map(codePoints)) };
}
