// Each card of the page reports on its own actions.

import { byId, notify } from "../dom.js";

/** Wraps an action, so that its message or its error appears in a notice. */
export const reporting = (notice, action) => async (...given) => {
  notify(byId(notice), await action(...given).catch((error) => error));
};

/** A button that chooses a file, and hands it to `upload` as a form. */
export function onFile(button, input, notice, upload) {
  byId(button).addEventListener("click", () => byId(input).click());
  byId(input).addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const form = new FormData();
    form.append("file", file);
    target.value = "";
    notify(byId(notice), `Reading ${file.name}…`);
    byId(button).disabled = true;
    await reporting(notice, upload)(form);
    byId(button).disabled = false;
  });
}
