// Draws paragraphs of pieces. Every element is inline and holds only the text itself, so that the text
// can be selected, searched and looked up as on any other page.

import { el, show } from "../dom.js";
import { marked } from "../marked.js";

export class TextView {
  #marks = new Map(); // chunk → its elements
  #chunks = new Map(); // element → its chunks, the lexicalised one first
  #uses = new Map(); // element → the use of a word or chunk, as glosses.js describes it
  #words = [];

  constructor(root) {
    this.root = root;
  }

  /** `shown` is the set of those chunks that are to be marked. */
  draw({ paragraphs, chunks, words }, shown) {
    this.#marks = new Map([...shown].map((chunk) => [chunk, []]));
    this.#chunks = new Map();
    this.#uses = new Map();
    this.#words = words;
    const ifShown = (index) => (shown.has(chunks[index]) ? chunks[index] : undefined);
    show(this.root, paragraphs.map((pieces) => this.#paragraph(pieces, ifShown)));
    for (const [chunk, elements] of this.#marks) {
      const use = { ...chunk, item: chunk.chunk, elements };
      if (chunk.unit) for (const mark of elements) this.#uses.set(mark, use);
    }
    // One tab stop for the whole text. Keys move on from there.
    this.root.querySelector("mark")?.setAttribute("tabindex", 0);
  }

  marksOf = (chunk) => this.#marks.get(chunk) ?? [];

  chunksAt = (element) => this.#chunks.get(element?.closest?.("mark")) ?? [];

  uses = () => [...new Set(this.#uses.values())];

  /** The word or chunk that an element shows or glosses. */
  useAt = (element) => this.#uses.get(element.closest?.(".gloss")?.previousSibling ?? element);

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
      this.#append(parent, this.#content(piece), [piece.chunk, piece.collocation].map(ifShown).filter(Boolean));
    }
    paragraph.normalize();
    return paragraph;
  }

  #content({ text, words = [] }) {
    return marked(text, words, (written, [, , index]) => {
      const element = el("span", { class: "term" }, written);
      this.#uses.set(element, { ...this.#words[index], item: this.#words[index].lemma, elements: [element] });
      return element;
    });
  }

  #append(parent, content, chunks) {
    if (!chunks.length) return parent.append(...content);
    // A collocation that shares some of a chunk's words must not cut the chunk's mark in two.
    const continues = this.chunksAt(parent.lastChild)[0] === chunks[0];
    const mark = continues ? parent.lastChild : parent.appendChild(el("mark", { class: chunks[0].kind, tabindex: -1 }));
    mark.append(...content);
    const added = chunks.filter((chunk) => !this.chunksAt(mark).includes(chunk));
    this.#chunks.set(mark, [...this.chunksAt(mark), ...added]);
    for (const chunk of added) this.#marks.get(chunk).push(mark);
  }
}
