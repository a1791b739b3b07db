// The first view: paste a text, open a file or an address, or take a book from the shelf.

import { get, link, post, send } from "../api.js";
import { byId, el, notify, show } from "../dom.js";
import { pastedText } from "./remembered.js";

const notice = byId("start-notice");
const addressOf = (book) => link("/read", { book: book.id });

/** `go(address)` opens a text. */
export function setUpStart(go) {
  async function shelve(name, request) {
    notify(notice, `Opening ${name}…`);
    try {
      go(addressOf(await request));
    } catch (error) {
      notify(notice, error);
    }
  }

  function openFile(file) {
    const limit = Number(byId("file").dataset.maxBytes);
    if (file.size > limit) return notify(notice, new Error(`${file.name} is over ${limit / 2 ** 20} MB. Split it into parts.`));
    const form = new FormData();
    form.append("file", file);
    shelve(file.name, post("/api/books", form));
  }

  const pasted = byId("pasted");
  pasted.value = pastedText.get();
  pasted.addEventListener("input", () => pastedText.set(pasted.value));
  // The server loads its models on first use, and can do so while the text is being pasted.
  pasted.addEventListener("focus", () => post("/api/highlight", { text: pasted.placeholder }).catch(() => {}), { once: true });
  pasted.addEventListener("paste", ({ clipboardData }) => /[ぁ-ヶ]/.test(clipboardData.getData("text")) && post("/api/highlight", { text: "本を読む。" }).catch(() => {}), { once: true });
  pasted.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) pasted.form.requestSubmit();
  });
  pasted.form.addEventListener("submit", (event) => {
    event.preventDefault();
    // Half an emoji, left by a careless copy, cannot be sent.
    pastedText.set(pasted.value.replace(/\p{Surrogate}/gu, "\ufffd"));
    if (pasted.value.trim()) go("/read?pasted");
    else notify(notice, new Error("Paste some English or Japanese first, or try one of the examples."));
  });

  byId("fetch").addEventListener("submit", (event) => {
    event.preventDefault();
    shelve(byId("url").value, post("/api/books/fetch", { url: byId("url").value }));
  });
  byId("choose").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) openFile(target.files[0]);
    target.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (byId("start").hidden || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      byId("start").classList.toggle("dragging", type === "dragover");
      if (type === "drop") openFile(event.dataTransfer.files[0]);
    });
  }
}

export async function showStart(message, retry) {
  document.title = "Read · lexserver";
  scrollTo(0, 0);
  notify(notice, message, retry);
  try {
    const { books } = await get("/api/books");
    const empty = el("li", { class: "muted small" }, "Files and articles that you open stay here, with your place in each.");
    show(byId("shelf"), books.length ? books.map(shelfRow) : empty);
  } catch (error) {
    if (!message) notify(notice, error, showStart);
  }
}

function shelfRow(book) {
  const { id, title, source, page, pages } = book;
  async function remove() {
    if (!confirm(`Remove “${title}” from your shelf?`)) return;
    await send("DELETE", `/api/books/${id}`).then(() => showStart(), showStart);
  }
  return el(
    "li",
    {},
    el(
      "a",
      { href: addressOf(book) },
      el("b", {}, title),
      el("span", { class: "muted small" }, pages > 1 && `Page ${page} of ${pages} · `, source.replace(/^https?:\/\//, "")),
      pages > 1 && el("span", { class: "progress", style: { "--done": `${(100 * page) / pages}%` } }),
    ),
    el("button", { class: "quiet small", type: "button", "aria-label": `Remove ${title}`, onclick: remove }, "Remove"),
  );
}
