// Fitting the glosses to the reader: the offer of a level check, and the choice of dictionary.

import { get, send } from "../api.js";
import { byId, el, notify, show } from "../dom.js";
import { checkLevel } from "../placement.js";
import { skippedCheck } from "./remembered.js";

const report = (error) => notify(byId("reader-notice"), error);
let language = "en";

/** The level check is of the language in view. */
export function offerCheckIn(newLanguage) {
  language = newLanguage;
  offerCheck().catch(report);
}

/** `reload()` fetches the page in view again. */
export function setUpLevel(reload) {
  byId("check").addEventListener("click", () => checkLevel(language).then(offerCheck).then(reload, report));
  byId("skip-check").addEventListener("click", () => {
    skippedCheck.set(true);
    offerCheck().catch(report);
  });
  byId("dictionary").addEventListener("change", ({ target }) => {
    send("PUT", "/api/me/dictionary", { dictionary: target.value }).then(reload, report);
  });
  listDictionaries().catch(report);
}

async function offerCheck() {
  const { placed } = await get("/api/placement", { language });
  const urged = !placed && !skippedCheck.get();
  byId("guessing").hidden = byId("skip-check").hidden = !urged;
  byId("knower").textContent = urged ? "At a guess, you know" : "You know";
  byId("check").classList.toggle("primary", urged);
}

async function listDictionaries() {
  const { dictionaries, chosen } = await get("/api/dictionaries");
  show(byId("dictionary"), dictionaries.map(({ id, title }) => el("option", { value: id, selected: id === chosen }, title)));
}
