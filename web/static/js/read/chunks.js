// The chunks of the page in view: their marks, their list and their card, by pointer and by keyboard.

import { byId } from "../dom.js";
import { closeCard, openCard } from "./card.js";
import { drawList, pointInList, toggleList } from "./list.js";
import { showCollocations } from "./remembered.js";
import { TextView } from "./text.js";

const view = new TextView(byId("text"));
let page = { paragraphs: [], chunks: [] };
let shown = [];
let chosen;

export function drawPage(newPage = page) {
  page = newPage;
  close();
  shown = page.chunks.filter(({ kind }) => showCollocations.get() || kind !== "collocation");
  view.draw(page, new Set(shown));
  // A second click on an entry goes on to the chunk's next use.
  drawList(shown, (uses) => jumpTo(uses[(uses.indexOf(chosen) + 1) % uses.length]));
}

/** Opens the next chunk (1) or the one before (-1), starting from those in view. */
export function step(direction) {
  const focused = chosen ?? view.chunksAt(document.activeElement)[0];
  const top = byId("toolbar").getBoundingClientRect().bottom;
  const inView = (chunk) => view.marksOf(chunk)[0].getBoundingClientRect().top > top;
  const next = focused ? shown[shown.indexOf(focused) + direction] : shown.find(inView);
  if (next) jumpTo(next);
}

export function close() {
  if (byId("card").contains(document.activeElement)) view.marksOf(chosen)[0]?.focus({ preventScroll: true });
  select(undefined);
  closeCard();
}

function select(chunk) {
  chosen = chunk;
  view.flag("chosen", chunk);
  pointInList(chunk);
}

function choose(chunk) {
  const marks = view.marksOf(chunk);
  const others = [...new Set(marks.flatMap(view.chunksAt))].filter((other) => other !== chunk);
  toggleList(false);
  select(chunk);
  openCard(chunk, marks, { others, choose, close });
  byId("card").focus({ preventScroll: true });
}

function jumpTo(chunk) {
  view.marksOf(chunk)[0].scrollIntoView({ block: "nearest" });
  choose(chunk);
}

document.addEventListener("click", (event) => {
  const within = (id) => event.composedPath().includes(byId(id));
  if (["card", "side", "open-list"].some(within)) return;
  const [chunk] = view.chunksAt(event.target);
  toggleList(false);
  // The end of a drag or a double click is a selection, perhaps for another dictionary.
  if (chunk && chunk !== chosen && getSelection().isCollapsed) choose(chunk);
  else close();
});
view.root.addEventListener("keydown", (event) => {
  const [chunk] = view.chunksAt(event.target);
  if (!chunk || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  choose(chunk);
});
view.root.addEventListener("pointerover", ({ target }) => view.flag("hovered", view.chunksAt(target)[0]));
view.root.addEventListener("pointerleave", () => view.flag("hovered"));

byId("open-list").addEventListener("click", () => {
  close();
  toggleList();
});
byId("collocations").checked = showCollocations.get();
byId("collocations").addEventListener("change", ({ target }) => {
  showCollocations.set(target.checked);
  drawPage();
});
