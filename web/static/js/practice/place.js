// The address says which view is on show, so a reload or the Back button loses nothing.

import { byId, notify } from "../dom.js";

let keys = () => false;

export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Shows one view. `onKey` is given each plain key press, and returns whether it used it. */
export function enter(id, onKey = () => false) {
  const arriving = document.querySelector(".view:not([hidden])");
  for (const view of document.querySelectorAll(".view")) view.hidden = view.id !== id;
  byId("heading").hidden = true;
  keys = onKey;
  if (!arriving) return;
  scrollTo(0, 0);
  byId(id).querySelector("h1").focus({ preventScroll: true });
}

export function report(error, retry) {
  byId("heading").hidden = !error || Boolean(document.querySelector(".view:not([hidden])"));
  notify(byId("notice"), error, retry);
}

addEventListener("keydown", (event) => {
  const { key, code, repeat, ctrlKey, metaKey, altKey, target } = event;
  if (ctrlKey || metaKey || altKey || target.matches("input")) return;
  // The digit row by its place, for layouts that need Shift and for a Japanese input method.
  const digit = Number(code.match(/^Digit(\d)$/)?.[1] ?? key.match(/^\d$/)?.[0]);
  // A key that is held down must not answer the next question too.
  if (repeat && !key.startsWith("Arrow")) return void (/^(\d|Enter| )$/.test(key) && event.preventDefault());
  if (keys({ key, digit, onControl: target.matches("a, button, summary") })) event.preventDefault();
});
