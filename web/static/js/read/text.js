// Draws paragraphs of pieces. Every element is inline and holds only the text itself, so that the text
// can be selected, searched and looked up as on any other page.

import { el, show } from "../dom.js";
import { marked } from "../marked.js";
import { hardestPatterns, ruby } from "./japanese.js";

export class TextView {
  #marks = new Map(); // chunk → its elements
  #chunks = new Map(); // element → its chunks, the lexicalised one first
  #uses = new Map(); // element → the use of a word or chunk, as glosses.js describes it
  #words = [];

  constructor(root) {
    this.root = root;
  }

  /** `shown` is the set of those chunks that are to be marked. */
  draw({ paragraphs, chunks, words, language }, shown) {
    this.#marks = new Map([...shown].map((chunk) => [chunk, []]));
    this.#chunks = new Map();
    this.#uses = new Map();
    this.#words = words;
    this.root.lang = language;
    const ifShown = (index) => (shown.has(chunks[index]) ? chunks[index] : undefined);
    show(this.root, paragraphs.map((pieces) => this.#paragraph(pieces, ifShown)));
    const standsOut = hardestPatterns(chunks);
    for (const [chunk, elements] of this.#marks) {
      const use = { ...chunk, item: chunk.chunk, elements };
      if (chunk.unit) for (const mark of elements) this.#uses.set(mark, use);
      if (standsOut(chunk)) this.#badge(chunk, elements);
    }
    // One tab stop for the whole text. Keys move on from there.
    this.root.querySelector("mark")?.setAttribute("tabindex", 0);
  }

  marksOf = (chunk) => this.#marks.get(chunk) ?? [];

  chunksAt = (element) => this.#chunks.get(element?.closest?.("mark, .level")) ?? [];

  uses = () => [...new Set(this.#uses.values())];

  /** The word or chunk that an element shows or glosses. */
  useAt = (element) => this.#uses.get(element.closest?.(".gloss")?.previousSibling ?? element.closest?.(".term, mark"));

  /** Gives a class to every part of this chunk, and takes it from any other. */
  flag(name, chunk) {
    for (const mark of this.root.querySelectorAll(`.${name}`)) mark.classList.remove(name);
    for (const mark of this.marksOf(chunk)) mark.classList.add(name);
  }

  #paragraph(pieces, ifShown) {
    const paragraph = el("p");
    let [parent, tied] = [paragraph, undefined];
    for (const piece of pieces) {
      const gap = ifShown(piece.gap);
      if (gap !== tied) parent = gap ? paragraph.appendChild(el("span", { class: `gap ${gap.kind}` })) : paragraph;
      tied = gap;
      this.#append(parent, this.#content(piece), [piece.chunk, piece.collocation, ...(piece.grammar ?? [])].map(ifShown).filter(Boolean));
    }
    paragraph.normalize();
    return paragraph;
  }

  #content({ text, words = [], ruby: kana = [] }) {
    const isOutside = ([at]) => !words.some(([start, end]) => start <= at && at < end);
    const spans = [...words, ...kana.filter(isOutside)].sort(([a], [b]) => a - b);
    return marked(text, spans, (written, span) => {
      if (!words.includes(span)) return ruby(written, span);
      const [start, end, index] = span;
      const own = kana.filter(([at]) => start <= at && at < end).map(([from, to, ...rest]) => [from - start, to - start, ...rest]);
      const word = this.#words[index];
      const element = el("span", { class: "term", lang: word.language !== this.root.lang && word.language }, marked(written, own, ruby));
      this.#uses.set(element, { ...word, item: word.lemma, elements: [element] });
      return element;
    });
  }

  /** A grammar pattern's level follows it, and opens its card. Its words stay free to be clicked for a gloss. */
  #badge(pattern, marks) {
    const badge = el("span", { class: "level", "data-level": pattern.level, title: pattern.chunk });
    this.#chunks.set(badge, [pattern]);
    for (const mark of marks) mark.classList.add("levelled");
    marks.at(-1).append(badge);
  }

  #append(parent, content, chunks) {
    if (!chunks.length) return parent.append(...content);
    // A collocation that shares some of a chunk's words must not cut the chunk's mark in two.
    const last = this.chunksAt(parent.lastChild);
    const continues = last[0] === chunks[0] && (!chunks[0].level || last.at(-1) === chunks.at(-1));
    const mark = continues ? parent.lastChild : parent.appendChild(el("mark", { class: chunks[0].kind, lang: chunks[0].language, tabindex: -1 }));
    mark.append(...content);
    const added = chunks.filter((chunk) => !this.chunksAt(mark).includes(chunk));
    this.#chunks.set(mark, [...this.chunksAt(mark), ...added]);
    for (const chunk of added) this.#marks.get(chunk).push(mark);
  }
}
