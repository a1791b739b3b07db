// The dictionaries that glosses can come from.

import { get, post, send } from "../api.js";
import { byId, el, show } from "../dom.js";
import { number } from "../wording.js";
import { onFile, reporting } from "./actions.js";

const NOTICE = "dictionary-notice";

export const loadDictionaries = () => get("/api/dictionaries").then(draw);

function draw({ dictionaries, chosen, may_share }) {
  byId("sharing").hidden = !may_share;
  byId("importing").hidden = !may_share && byId("importing").dataset.editorsOnly === "true";
  const row = ({ id, title, entries, owner }) => {
    const choose = reporting(NOTICE, async () => void (await send("PUT", "/api/me/dictionary", { dictionary: id })));
    const remove = reporting(NOTICE, async () => {
      if (confirm(`Remove “${title}”?`)) draw(await send("DELETE", `/api/dictionaries/${id}`));
    });
    return el(
      "li",
      {},
      el(
        "label",
        {},
        el("input", { type: "radio", name: "dictionary", checked: id === chosen, onchange: choose }),
        ` ${title} `,
        entries && el("span", { class: "muted small" }, `${number(entries)} entries`, owner === "everyone" && ", shared"),
      ),
      (owner === "you" || (owner === "everyone" && may_share)) &&
        el("button", { class: "quiet small", type: "button", "aria-label": `Remove ${title}`, onclick: remove }, "Remove"),
    );
  };
  show(byId("dictionaries"), dictionaries.map(row));
}

onFile("import-dictionary", "dictionary-file", NOTICE, async (form) => {
  form.append("everyone", byId("everyone").checked);
  draw(await post("/api/dictionaries", form));
  return "Your glosses now come from it. Words that it lacks are glossed in English.";
});
