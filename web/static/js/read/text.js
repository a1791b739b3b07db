// Draws paragraphs of pieces. Only chunks and their gaps become elements, so that the text
// can be selected, searched and looked up as on any other page.

import { el, show } from "../dom.js";

export class TextView {
  #marks = new Map(); // chunk → its elements
  #chunks = new Map(); // element → its chunks, the lexicalised one first

  constructor(root) {
    this.root = root;
  }

  /** `shown` is the set of those chunks that are to be marked. */
  draw({ paragraphs, chunks }, shown) {
    this.#marks = new Map([...shown].map((chunk) => [chunk, []]));
    this.#chunks = new Map();
    const ifShown = (index) => (shown.has(chunks[index]) ? chunks[index] : undefined);
    show(this.root, paragraphs.map((pieces) => this.#paragraph(pieces, ifShown)));
    // One tab stop for the whole text. Keys move on from there.
    this.root.querySelector("mark")?.setAttribute("tabindex", 0);
  }

  marksOf = (chunk) => this.#marks.get(chunk) ?? [];

  chunksAt = (element) => this.#chunks.get(element) ?? [];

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
      this.#append(parent, piece.text, [piece.chunk, piece.collocation].map(ifShown).filter(Boolean));
    }
    paragraph.normalize();
    return paragraph;
  }

  #append(parent, text, chunks) {
    if (!chunks.length) return parent.append(text);
    // A collocation that shares some of a chunk's words must not cut the chunk's mark in two.
    const continues = this.chunksAt(parent.lastChild)[0] === chunks[0];
    const mark = continues ? parent.lastChild : parent.appendChild(el("mark", { class: chunks[0].kind, tabindex: -1 }));
    mark.append(text);
    const added = chunks.filter((chunk) => !this.chunksAt(mark).includes(chunk));
    this.#chunks.set(mark, [...this.chunksAt(mark), ...added]);
    for (const chunk of added) this.#marks.get(chunk).push(mark);
  }
}
