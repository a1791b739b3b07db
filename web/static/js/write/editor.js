// A plain textarea with marks behind it. Scripts never set its value while someone writes, so the input
// method and the undo history are the browser's own. Offsets are in code points, as the API's are.

import { el, show } from "../dom.js";

export function createEditor(area, backdrop, { onEdit, onCaret }) {
  let letters = [];
  let classes = []; // for each letter
  let composing = false;
  let pointed;

  function draw() {
    const runs = [];
    letters.forEach((letter, at) => {
      if (at && classes[at] === classes[at - 1]) runs.at(-1).text += letter;
      else runs.push({ text: letter, name: classes[at] });
    });
    show(backdrop, runs.map(({ text, name }) => (name ? el("span", { class: name }, text) : text)), "\n");
  }

  /** Marks before and after an edit stay with their words until new ones come. */
  function follow() {
    const now = [...area.value];
    const most = Math.min(now.length, letters.length);
    let [head, tail] = [0, 0];
    while (head < most && now[head] === letters[head]) head++;
    while (tail < most - head && now.at(-1 - tail) === letters.at(-1 - tail)) tail++;
    classes = [...classes.slice(0, head), ...Array(now.length - head - tail).fill(""), ...classes.slice(letters.length - tail)];
    letters = now;
    draw();
  }

  const units = (offset) => letters.slice(0, offset).join("").length;

  area.addEventListener("compositionstart", () => (composing = true));
  area.addEventListener("compositionend", () => {
    composing = false;
    follow();
    onEdit();
  });
  area.addEventListener("input", () => {
    follow();
    if (!composing) onEdit();
  });
  for (const name of ["keyup", "click"]) area.addEventListener(name, () => composing || onCaret());

  return {
    text: () => area.value,
    beforeCaret: () => area.value.slice(0, area.selectionEnd),
    isComposing: () => composing,
    load(text) {
      area.value = text;
      [letters, classes] = [[], []];
      follow();
    },
    /** Each layer is a list of [span, class]. Within a layer, a later mark covers an earlier. */
    mark(...layers) {
      const painted = layers.map((layer) => layer.reduce((row, [span, name]) => row.fill(name, ...span), letters.map(() => "")));
      classes = letters.map((_, at) => painted.map((row) => row[at]).join(" ").trim());
      draw();
    },
    select(span) {
      area.focus();
      area.setSelectionRange(...span.map(units));
    },
    /** Each call goes to the next of the places. */
    point(spans) {
      pointed = spans[(spans.findIndex((span) => `${span}` === `${pointed}`) + 1) % spans.length];
      this.select(pointed);
    },
    /** As if typed, which is the only way that keeps undo. */
    type(text) {
      area.focus();
      document.execCommand("insertText", false, text);
    },
  };
}
