// The reading view: turning pages, keeping the place, text size and keys.
//
// It reads a source: { load(page), keep(place), leave }. `load` gives a page as the API does,
// with a `title` and the `paragraph` to start at. Without a number, it gives the page last read.

import { newestOnly } from "../api.js";
import { byId, notify } from "../dom.js";
import { close, drawPage, step, stepWord } from "./chunks.js";
import { settled, undo } from "./glosses.js";
import { offerCheckIn, setUpLevel } from "./level.js";
import { toggleList } from "./list.js";
import { leavePage } from "./passed.js";
import { textSize } from "./remembered.js";

const SIZES = [1, 1.1, 1.2, 1.35, 1.5, 1.75, 2];
const SETTLE_MS = 400;
const newest = newestOnly();
const text = byId("text");
let reading; // { source, page, pages, paragraph }
let settling;

/** Shows a page that has been loaded from a source. */
export function showPage(source, loaded) {
  const { page, pages, title, paragraph = 0 } = loaded;
  reading = { source, page, pages };
  document.title = `${title} · lexserver`;
  Object.assign(byId("title"), { textContent: title, lang: /[ぁ-ヶ一-鿿]/.test(title) ? "ja" : "en" });
  byId("leave-to").textContent = source.leave;
  byId("toolbar").style.setProperty("--done", `${pages > 1 ? (100 * page) / pages : 0}%`);
  byId("pager").hidden = byId("page-keys").hidden = pages === 1;
  Object.assign(byId("page"), { value: page, max: pages });
  byId("pages").textContent = pages;
  byId("previous").disabled = page === 1;
  byId("next").disabled = page === pages;
  notify(byId("reader-notice"), loaded.problem ?? "");
  drawPage(loaded);
  offerCheckIn(loaded.language);
  byId("list").scrollTop = 0;
  text.ariaBusy = false;
  text.focus({ preventScroll: true });
  scrollToParagraph(paragraph);
  keepPlace();
}

export function stopReading() {
  newest(new Promise(() => {})); // a page still on its way is no longer wanted
  reading = undefined;
  leavePage();
}

export async function keepPlace() {
  clearTimeout(settling);
  const paragraph = reading && firstParagraphInView();
  if (!reading || paragraph === reading.paragraph) return;
  reading.paragraph = paragraph;
  await reading.source.keep({ page: reading.page, paragraph }).catch(report);
}

async function turnTo(page) {
  if (!Number.isInteger(page) || page < 1 || page > reading.pages || page === reading.page) {
    byId("page").value = reading.page;
    return;
  }
  await load(page, 0);
}

/** A page is fetched only once the server has heard what the last one taught. */
async function load(page, paragraph) {
  const { source } = reading;
  text.ariaBusy = true;
  try {
    const loading = Promise.all([settled(), leavePage()]).then(() => source.load(page));
    showPage(source, { ...(await newest(loading)), paragraph });
  } catch (error) {
    text.ariaBusy = false;
    notify(byId("reader-notice"), error, () => load(page, paragraph));
    scrollTo(0, 0);
  }
}

const report = (error) => notify(byId("reader-notice"), error);

function firstParagraphInView() {
  const top = byId("toolbar").getBoundingClientRect().bottom;
  const found = [...text.children].findIndex((paragraph) => paragraph.getBoundingClientRect().bottom > top + 20);
  return found < 0 ? Math.max(0, text.children.length - 1) : found;
}

function scrollToParagraph(index) {
  if (index) text.children[index]?.scrollIntoView();
  else scrollTo(0, 0);
}

function resize(change) {
  const size = SIZES[SIZES.indexOf(textSize.get()) + change] ?? textSize.get();
  const paragraph = reading && firstParagraphInView();
  textSize.set(size);
  text.style.setProperty("--text-size", `${size}rem`);
  if (reading) scrollToParagraph(paragraph);
}

const KEYS = {
  ArrowLeft: () => turnTo(reading.page - 1),
  ArrowRight: () => turnTo(reading.page + 1),
  j: () => step(1),
  k: () => step(-1),
  l: () => stepWord(1),
  h: () => stepWord(-1),
  u: undo,
  Escape() {
    close();
    toggleList(false);
  },
};

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const elsewhere = event.target.closest("#page, #furigana, select") || document.querySelector("dialog[open]");
  if (!reading || modified || elsewhere || !Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("scroll", () => {
  clearTimeout(settling);
  settling = setTimeout(keepPlace, SETTLE_MS);
});
document.addEventListener("visibilitychange", keepPlace);
byId("previous").addEventListener("click", KEYS.ArrowLeft);
byId("next").addEventListener("click", KEYS.ArrowRight);
byId("page").addEventListener("change", ({ target }) => reading && turnTo(target.valueAsNumber));
byId("smaller").addEventListener("click", () => resize(-1));
byId("larger").addEventListener("click", () => resize(1));
setUpLevel(() => reading && load(reading.page, firstParagraphInView()));
resize(0);
