// The button that keeps an item in My words, and then leads there.

import { link, post } from "./api.js";
import { el, notify } from "./dom.js";

/** `describe()` gives the item as /api/saved takes it. A failure goes to `notice`. */
export function saveButton(describe, notice, label = "Save") {
  const button = el("button", { class: "small", type: "button", title: "Save to My words", onclick: save }, label);
  async function save() {
    try {
      const item = describe();
      await post("/api/saved", item);
      const saved = el("a", { class: "button small", href: link("/words", { language: item.language }), title: "Open My words" }, "Saved ✓");
      notify(notice);
      button.replaceWith(saved);
      saved.focus({ preventScroll: true });
    } catch (error) {
      notify(notice, error);
    }
  }
  return button;
}
