// The chunks and words of the page in view: their marks, glosses, list and card, by pointer and by keyboard.

import { byId } from "../dom.js";
import { closeCard, openCard, openKanjiCard, openWordCard } from "./card.js";
import { drawCoverage } from "./coverage.js";
import { changes, drawGlosses, isKnown, learnPage, toggle } from "./glosses.js";
import { paintFurigana } from "./japanese.js";
import { drawList, pointInList, toggleList } from "./list.js";
import { showCollocations, showGrammar } from "./remembered.js";
import { TextView } from "./text.js";

const DOUBLE_CLICK_MS = 250;
const SWITCHES = { collocation: [byId("collocations"), showCollocations], grammar: [byId("grammar"), showGrammar] };
const view = new TextView(byId("text"));
let page;
let shown = [];
let chosen;
let opener; // the element that the card belongs to
let toggling;

export function drawPage(newPage = page) {
  if (newPage !== page) learnPage(newPage);
  page = newPage;
  clearTimeout(toggling);
  close();
  shown = page.chunks.filter(({ kind }) => SWITCHES[kind]?.[1].get() ?? true);
  view.draw(page, new Set(shown));
  drawGlosses(view.uses());
  paintFurigana(view.root);
  const languages = new Set([page.language, ...page.words.map((word) => word.language ?? "en")]);
  for (const control of document.querySelectorAll("[data-language]")) control.hidden = !languages.has(control.dataset.language);
  drawCoverage(page.coverage, jumpToUse);
  // A second click on an entry goes on to the chunk's next use.
  drawList(shown, (uses) => jumpTo(uses[(uses.indexOf(chosen) + 1) % uses.length]));
}

/** Opens the next chunk (1) or the one before (-1), starting from those in view. */
export function step(direction) {
  const focused = chosen ?? view.chunksAt(document.activeElement)[0];
  const next = focused ? shown[shown.indexOf(focused) + direction] : shown.find((chunk) => inView(view.marksOf(chunk)[0]));
  if (next) jumpTo(next);
}

/** Moves the focus to the next word (1) or the one before (-1). */
export function stepWord(direction) {
  close();
  const words = [...view.root.querySelectorAll(".term")];
  const at = words.indexOf(document.activeElement);
  focus(at < 0 ? words.find(inView) : words[at + direction]);
}

export function close() {
  if (byId("card").contains(document.activeElement)) focus(opener, { preventScroll: true });
  select(undefined);
  closeCard();
}

const inView = (element) => element.getBoundingClientRect().top > byId("toolbar").getBoundingClientRect().bottom;

function focus(element, options) {
  if (element && !element.hasAttribute("tabindex")) element.tabIndex = -1;
  element?.focus(options);
}

function select(chunk) {
  chosen = chunk;
  view.flag("chosen", chunk);
  pointInList(chunk);
}

function choose(chunk) {
  const marks = view.marksOf(chunk);
  const chunks = [...new Set(marks.flatMap(view.chunksAt))].filter((other) => other !== chunk);
  const words = marks.flatMap((mark) => [...mark.querySelectorAll(".term")].map(view.useAt));
  const others = [...chunks.map((one) => [one.chunk, () => choose(one)]), ...words.map((one) => [one.item, () => chooseUse(one)])];
  toggleList(false);
  select(chunk);
  [opener] = marks;
  openCard(chunk, marks, { use: chunk.unit ? view.useAt(opener) : undefined, others, close });
}

function chooseUse(use) {
  if (!use.pos) return choose(view.chunksAt(use.elements[0])[0]);
  select(undefined);
  [opener] = use.elements;
  openWordCard(use, close, view.chunksAt(opener).filter(({ level }) => level).map((one) => [one.chunk, () => choose(one)]));
}

function chooseName(element) {
  select(undefined);
  opener = element;
  openKanjiCard(element, close);
}

function jumpToUse(use) {
  use.elements[0].scrollIntoView({ block: "nearest" });
  chooseUse(use);
}

function jumpTo(chunk) {
  view.marksOf(chunk)[0].scrollIntoView({ block: "nearest" });
  choose(chunk);
}

/** Waits to see that the click is not the first of two, which select a word. */
function toggleSoon(use) {
  toggling = setTimeout(() => toggle(use), DOUBLE_CLICK_MS);
}

function clickOn(target) {
  const [use, [chunk], wasOpen] = [view.useAt(target), view.chunksAt(target), !byId("card").hidden];
  if (!use && !chunk && !wasOpen && target.closest("#text ruby")) return chooseName(target.closest("ruby"));
  if (use && target.matches(".more")) return chooseUse(use);
  const isFreeWord = chunk?.level && use?.pos;
  if (chunk && chunk !== chosen && !isFreeWord && !target.matches(".gloss")) {
    // Asking what a faded chunk means says that it is not known.
    if (chunk.unit && isKnown(chunk.chunk)) toggleSoon(use);
    return choose(chunk);
  }
  close();
  // A click beside a card only shuts it.
  if (use && target.matches(".gloss")) toggle(use);
  else if (use && !wasOpen) toggleSoon(use);
}

document.addEventListener("click", (event) => {
  const within = (id) => event.composedPath().includes(byId(id));
  if (["card", "side", "open-list", "said", "helpful"].some(within)) return;
  const listWasOpen = byId("side").classList.contains("open");
  toggleList(false);
  // The end of a drag or a double click is a selection, perhaps for another dictionary.
  if (!listWasOpen && (getSelection().isCollapsed || event.target.closest(".gloss"))) clickOn(event.target);
  else close();
});
view.root.addEventListener("mousedown", ({ detail }) => detail > 1 && clearTimeout(toggling));
view.root.addEventListener("keydown", (event) => {
  const [use, [chunk]] = [view.useAt(event.target), view.chunksAt(event.target)];
  if (!(use || chunk) || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  if (use && event.key === " ") toggle(use);
  else if (use) chooseUse(use);
  else choose(chunk);
});
changes.addEventListener("change", () => drawCoverage(page.coverage, jumpToUse));
changes.addEventListener("more", ({ detail }) => jumpToUse(detail));
view.root.addEventListener("pointerover", ({ target }) => view.flag("hovered", view.chunksAt(target)[0]));
view.root.addEventListener("pointerleave", () => view.flag("hovered"));

byId("open-list").addEventListener("click", () => {
  close();
  toggleList();
});
for (const [control, setting] of Object.values(SWITCHES)) {
  control.checked = setting.get();
  control.addEventListener("change", () => {
    setting.set(control.checked);
    drawPage();
  });
}
