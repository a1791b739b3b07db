// What an address asks to read: a book from the shelf, an example, or the pasted text.

import { get, post, send } from "../api.js";
import { EXAMPLES } from "./examples.js";
import { pastedText } from "./remembered.js";

export function sourceAt(search) {
  const query = new URLSearchParams(search);
  const example = EXAMPLES.get(query.get("example"));
  if (query.has("book")) return shelved(query.get("book"));
  if (example) return unstored(example, "New text");
  if (query.has("pasted") && pastedText.get()) return unstored({ title: titleOf(pastedText.get()), text: pastedText.get() }, "Edit");
  return undefined;
}

/** A headline, if the text opens with one. Saved items name it as their source. */
function titleOf(text) {
  return text.match(/^\s*([^\n]{2,120}[^\s.,:;。、])[ \t]*\n\s*\n\s*\S/)?.[1] ?? "Your text";
}

function shelved(id) {
  const path = `/api/books/${encodeURIComponent(id)}`;
  return {
    leave: "Shelf",
    async load(page) {
      const answer = await get(path, { page });
      return { ...answer, title: answer.book.title, paragraph: answer.book.paragraph };
    },
    keep: (place) => send("PUT", `${path}/place`, place),
  };
}

/** The place is kept in the history entry, where it survives a reload. */
function unstored({ title, text }, leave) {
  return {
    leave,
    async load(page = history.state?.page) {
      return { ...(await post("/api/reading", { text, page })), title, paragraph: history.state?.paragraph };
    },
    keep: async (place) => history.replaceState(place, ""),
  };
}
