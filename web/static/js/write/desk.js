// The writing view: the draft, its marks and hints, and saving it.

import { newestOnly, post, send } from "../api.js";
import { byId, el, notify, show } from "../dom.js";
import { badge, ja, mixed, plural } from "../wording.js";
import { marksOf, showAssessment } from "./assessment.js";
import { BLANK, EXAMPLE, keep, recall } from "./draft.js";
import { createEditor } from "./editor.js";

const PAUSE = 300; // milliseconds without typing
const HINT_CONTEXT = 200; // characters

const notice = byId("notice");
const editor = createEditor(byId("text"), byId("marks"), { onEdit: edited, onCaret: () => later() });
const [newestAssessment, newestHints] = [newestOnly(), newestOnly()];
let draft, timer, hinted, usualLevel;
let assessed = {}; // the last answer, and the text that it is about

const isCurrent = () => assessed.text === editor.text();
const actions = {
  point(spans) {
    if (isCurrent()) editor.point(spans);
    explainCaret();
  },
  replace(span, text) {
    if (!isCurrent()) return;
    editor.select(span);
    editor.type(text);
  },
};

export function startDesk() {
  byId("title").addEventListener("input", edited);
  byId("level").addEventListener("change", refresh);
  byId("new").addEventListener("click", () => openComposition(BLANK) && byId("text").focus());
  byId("save").addEventListener("click", save);
  load(recall());
  if (new URLSearchParams(location.search).has("example")) {
    history.replaceState(null, "", "/write");
    openComposition(EXAMPLE);
  }
}

/** Whether it was opened: the writer may prefer to keep unsaved work. */
export function openComposition({ id, title, text, revision }) {
  if (draft.unsaved && draft.text.trim() && !confirm("Your draft has changes that are not saved. Discard them?")) return false;
  load({ id, title, text, revision, unsaved: false });
  return true;
}

export function forgetComposition(id) {
  if (draft.id === id) load(draft.unsaved ? { ...draft, id: null, revision: null } : BLANK);
}

export const setUsualLevel = (level) => (usualLevel = level);

function load(next) {
  byId("title").value = next.title;
  editor.load(next.text);
  assessed = {};
  update(next);
  refresh();
}

function update(changes) {
  draft = { ...draft, ...changes };
  const kept = keep(draft) ? "draft kept in this browser" : "not saved";
  const state = draft.unsaved ? kept : draft.id && "saved";
  byId("status").textContent = [plural([...draft.text.replace(/\s/g, "")].length, "character"), state].filter(Boolean).join(" · ");
  byId("save").disabled = !draft.unsaved || !draft.text.trim();
}

function edited() {
  update({ title: byId("title").value, text: editor.text(), unsaved: true });
  later();
}

function later() {
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE);
}

async function refresh() {
  if (editor.isComposing()) return;
  try {
    if (!isCurrent()) await assess();
    if (editor.isComposing()) return;
    explainCaret();
    await offerHints();
  } catch (error) {
    notify(notice, error, refresh);
  }
}

async function assess() {
  const text = editor.text();
  const answer = text.trim() ? await newestAssessment(post("/api/writing", { text })) : null;
  if (editor.isComposing() || text !== editor.text()) return;
  assessed = { text, answer };
  notify(notice);
  editor.mark(...marksOf(answer));
  showAssessment(byId("assessment"), answer, actions);
}

function explainCaret() {
  const caret = [...editor.beforeCaret()].length;
  const here = ({ spans, basic }) => !basic && spans.some(([start, end]) => start < caret && caret <= end);
  const use = isCurrent() && assessed.answer?.grammar.findLast(here);
  show(byId("at-caret"), use && [badge(use.level), " ", el("b", { lang: "ja" }, use.pattern), " ", mixed(use.explanation)]);
}

async function offerHints() {
  const before = editor.beforeCaret();
  const level = byId("level").value || assessed.answer?.level || usualLevel || "N5";
  if (hinted === level + before) return;
  const text = [...before].slice(-HINT_CONTEXT).join("");
  const { hints } = await newestHints(post("/api/writing/hints", { text, level }));
  if (editor.isComposing() || before !== editor.beforeCaret()) return;
  hinted = level + before;
  function take(completion) {
    if (before !== editor.beforeCaret()) return;
    const caret = [...before].length;
    editor.select([caret, caret]);
    editor.type(completion);
  }
  const buttons = hints.map((hint) =>
    el(
      "button",
      { type: "button", title: hint.example, onclick: () => take(hint.completion) },
      el("span", {}, badge(hint.level), " ", el("b", {}, ja(hint.pattern))),
      el("span", { class: "small muted" }, mixed(hint.explanation)),
    ),
  );
  show(byId("hints"), buttons.length ? buttons : el("p", { class: "small muted" }, "Patterns that fit the end of your sentence appear here as you write."));
}

async function save() {
  const { id, title, text, revision } = draft;
  byId("save").disabled = true;
  try {
    const saved = await send(id ? "PUT" : "POST", id ? `/api/compositions/${id}` : "/api/compositions", { title, text, revision });
    if (draft.id === id && draft.unsaved) update({ id: saved.id, revision: saved.revision, unsaved: draft.text !== text || draft.title !== title });
    notify(notice);
  } catch (error) {
    const lost = ["changed-elsewhere", "no-such-composition"].includes(error.code);
    update(lost ? { id: null, revision: null } : {});
    notify(notice, lost ? new Error("This composition was changed or deleted elsewhere. Press Save again to keep yours as a new one.") : error);
  }
}
