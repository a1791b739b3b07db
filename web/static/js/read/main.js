// /read: the address decides which of the two views is shown.

import { newestOnly } from "../api.js";
import { byId, notify } from "../dom.js";
import { keepPlace, showPage, stopReading } from "./reader.js";
import { sourceAt } from "./sources.js";
import { setUpStart, showStart } from "./start.js";

const newest = newestOnly();

function showView(name) {
  notify(byId("arriving"));
  for (const view of ["start", "reader"]) byId(view).hidden = view !== name;
}

/** Shows what an address asks for. If it cannot be read, the first view says why. */
async function open(address, remember) {
  const source = sourceAt(new URL(address, location).search);
  stopReading();
  try {
    if (source && byId("reader").hidden) notify(byId(byId("start").hidden ? "arriving" : "start-notice"), "Finding the chunks…");
    const page = await newest(Promise.resolve(source?.load()));
    if (remember) history.pushState(null, "", address);
    showView(page ? "reader" : "start");
    if (page) showPage(source, page);
    else showStart();
  } catch (error) {
    showView("start");
    showStart(error, () => open(address, remember));
  }
}

async function go(address) {
  await keepPlace();
  // A new text starts at its beginning, whatever place this history entry holds.
  if (byId("reader").hidden) history.replaceState(null, "");
  open(address, true);
}

byId("main").addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="/read"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.href);
});
addEventListener("popstate", () => open(location.href));
history.scrollRestoration = "manual";
setUpStart(go);
open(location.href);
