// The list of corpora, and the dialog that adds and removes them.

import { get, send } from "../api.js";
import { byId, el, notify, show } from "../dom.js";
import { plural } from "../wording.js";
import { exportLinks } from "./parts.js";
import { NO_THRESHOLDS, go, state } from "./state.js";

const POLL_MS = 150;
const SENDING_SHARE = 0.1;
const millions = new Intl.NumberFormat("en", { notation: "compact" });

export const corpora = new Map();

export const useCorpus = (corpus) => go({ corpus, ...NO_THRESHOLDS, mode: null, filter: null, page: null });

export async function loadCorpora() {
  const listed = (await get("/api/corpora")).corpora;
  corpora.clear();
  for (const corpus of listed) corpora.set(corpus.name, corpus);
  show(byId("corpus"), listed.map(option));
  byId("corpus").value = state().corpus ?? "reference";
  if (byId("corpora")) show(byId("corpus-list"), listed.map(row));
}

function option({ name, tokens, ready }) {
  return el("option", { value: name }, `${name} (${ready ? millions.format(tokens) : "not ready"})`);
}

function row({ name, tokens, documents, chunks, built_in: builtIn, published, ready }) {
  const counts = [plural(tokens, "token"), plural(documents, "document"), plural(chunks, "chunk")];
  const sizes = ready ? counts.join(" · ") : "Waiting to be indexed again";
  return el(
    "li",
    { class: "row" },
    el("span", { class: "grow" }, el("b", {}, name), el("br"), el("span", { class: "count" }, sizes)),
    ready && el("span", { class: "exports small" }, exportLinks("/api/chunks/export", { corpus: name })),
    !builtIn && byId("corpora").dataset.hosted === "true" && publishing(name, published),
    !builtIn && el("button", { type: "button", class: "small", "aria-label": `Remove ${name}`, onclick: () => remove(name) }, "Remove"),
  );
}

function publishing(name, published) {
  async function onchange({ target }) {
    try {
      await send("PUT", `/api/corpora/${encodeURIComponent(name)}/published`, { published: target.checked });
      notify(byId("upload-notice"), target.checked ? `Anyone can now search and export “${name}”.` : `Only editors can see “${name}”.`);
    } catch (error) {
      target.checked = !target.checked;
      notify(byId("upload-notice"), error);
    }
  }
  const box = el("input", { type: "checkbox", checked: published, "aria-label": `Published: ${name}`, onchange });
  return el("label", { class: "small" }, box, " Published");
}

async function remove(name) {
  if (!confirm(`Remove the corpus “${name}”? Your own files and decisions are kept.`)) return;
  try {
    await send("DELETE", `/api/corpora/${encodeURIComponent(name)}`);
    await loadCorpora();
    if (state().corpus === name) useCorpus(null);
  } catch (error) {
    notify(byId("upload-notice"), error);
  }
}

async function upload(event) {
  event.preventDefault();
  const [notice, progress] = [byId("upload-notice"), byId("upload-progress")];
  const form = new FormData();
  form.append("name", byId("upload-name").value);
  for (const file of [...byId("upload-files").files, ...byId("upload-folder").files]) {
    form.append("files", file, file.webkitRelativePath || file.name);
  }
  show(byId("unreadable"));
  notify(notice, "Sending…");
  progress.removeAttribute("value");
  progress.hidden = false;
  byId("upload-button").disabled = true;
  try {
    let job = await send("POST", "/api/corpora", form);
    while (job.state === "running") {
      progress.value = SENDING_SHARE + job.done * (1 - SENDING_SHARE);
      notify(notice, `Working: ${job.stage}…`);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      job = await get(`/api/uploads/${job.id}`);
    }
    if (job.state === "failed") throw new Error(job.message);
    await added(job.corpus);
  } catch (error) {
    notify(notice, error);
  }
  progress.hidden = true;
  byId("upload-button").disabled = false;
}

async function added({ name, tokens, unreadable }) {
  await loadCorpora();
  useCorpus(name);
  byId("upload").reset();
  const skipped = unreadable.length ? ` ${plural(unreadable.length, "file")} could not be read:` : "";
  notify(byId("upload-notice"), `Added “${name}”, with ${plural(tokens, "token")}.${skipped}`);
  const alike = ([reason, files]) => el("li", {}, el("b", {}, files.map((file) => file.name).join(", ")), `: ${reason}`);
  show(byId("unreadable"), [...Map.groupBy(unreadable, (file) => file.reason)].map(alike));
  byId("upload-notice").scrollIntoView({ block: "nearest" });
}

function suggestName({ target: { files } }) {
  const path = files[0]?.webkitRelativePath || files[0]?.name || "";
  byId("upload-name").value ||= path.split(/[/.]/)[0].replace(/[^\p{L}\p{N}]+/gu, " ").slice(0, 60).trim();
}

if (byId("corpora")) {
  byId("open-corpora").addEventListener("click", () => byId("corpora").showModal());
  byId("upload").addEventListener("submit", upload);
  for (const input of ["upload-files", "upload-folder"]) byId(input).addEventListener("change", suggestName);
}
