// Sitting a test, a question at a time. Each choice goes to the server as it is made.

import { link, post, send } from "../api.js";
import { byId, el, show } from "../dom.js";
import { plural } from "../wording.js";
import { enter, go, report } from "./place.js";

const PAUSE = 170; // milliseconds for which a choice stays in view, so that a double tap answers once

let test;
let at = 0;
let moving;
let saving = Promise.resolve();

/** Resolves when every choice so far has been sent. */
export const saved = () => saving;

export async function startTest(settings, button) {
  button.disabled = true;
  await post("/api/tests", settings).then(({ id }) => go(link("/practice", { test: id })), report);
  button.disabled = false;
}

export function showTest(loaded) {
  test = loaded;
  // Choices that a reload or a dropped connection kept from the server.
  for (const [number, choice] of Object.entries(unsent(test.id))) keep(Number(number), choice);
  enter("test", onKey);
  const open = test.choices.indexOf(null);
  turnTo(open < 0 ? test.choices.length - 1 : open);
}

function turnTo(number) {
  clearTimeout(moving);
  moving = undefined;
  at = Math.max(0, Math.min(number, test.questions.length - 1));
  const { type, item, prompt, hint, options } = test.questions[at];
  byId("test-title").textContent = `${test.level} · Question ${at + 1} of ${test.questions.length}`;
  byId("ask").textContent = hint ? prompt.replace(` (${hint})`, "") : prompt;
  byId("item").textContent = item;
  Object.assign(byId("hint"), { textContent: hint, lang: type === "meaning" ? "ja" : "en" });
  byId("options").className = type;
  const option = (text, choice) =>
    el(
      "button",
      { type: "button", onclick: () => choose(choice) },
      el("kbd", { "aria-hidden": true }, String(choice + 1)),
      el("span", { lang: type === "meaning" ? "en" : "ja" }, text),
    );
  show(byId("options"), options.map(option));
  drawProgress();
  byId("question").focus({ preventScroll: true });
}

function drawProgress() {
  const step = (choice, number) =>
    el("li", {}, el("button", {
      type: "button",
      tabindex: -1,
      class: choice !== null && "done",
      "aria-current": number === at ? "step" : null,
      "aria-label": `Question ${number + 1}${choice === null ? "" : ", answered"}`,
      onclick: () => turnTo(number),
    }));
  show(byId("steps"), test.choices.map(step));
  [...byId("options").children].forEach((button, choice) => button.setAttribute("aria-pressed", choice === test.choices[at]));
  byId("back").disabled = at === 0;
  byId("next").disabled = at === test.choices.length - 1;
  byId("next").textContent = test.choices[at] === null ? "Skip →" : "Next →";
  byId("finish").classList.toggle("primary", !test.choices.includes(null));
}

const nextOpen = () => [test.choices.indexOf(null, at), test.choices.indexOf(null)].find((number) => number >= 0);

function choose(choice) {
  if (moving) return;
  keep(at, choice);
  drawProgress();
  const open = nextOpen();
  if (open === undefined) byId("finish").focus();
  else moving = setTimeout(() => turnTo(open), PAUSE);
}

const unsent = (id) => JSON.parse(sessionStorage.getItem(`test ${id}`) ?? "{}");
const setUnsent = (id, choices) => sessionStorage.setItem(`test ${id}`, JSON.stringify(choices));

function keep(number, choice) {
  const { id } = test;
  test.choices[number] = choice;
  setUnsent(id, { ...unsent(id), [number]: choice });
  saving = saving.then(async () => {
    await send("PUT", `/api/tests/${id}/choices/${number}`, { choice }, { keepalive: true });
    if (unsent(id)[number] === choice) setUnsent(id, { ...unsent(id), [number]: undefined });
    report();
  }).catch(report);
}

async function finish() {
  const skipped = test.choices.filter((choice) => choice === null).length;
  if (skipped && !confirm(`${plural(skipped, "question")} without an answer will count as wrong. Check your answers now?`)) return;
  byId("finish").disabled = true;
  await saving;
  await post(`/api/tests/${test.id}/answers`, { choices: test.choices }).then(() => go(location.href, { replace: true }), report);
  byId("finish").disabled = false;
}

function onKey({ key, digit }) {
  const options = [...byId("options").children];
  const [turn, step] = [{ ArrowLeft: -1, ArrowRight: 1 }[key], { ArrowUp: -1, ArrowDown: 1 }[key]];
  if (options[digit - 1]) {
    if (moving) turnTo(nextOpen());
    choose(digit - 1);
  } else if (turn) turnTo(at + turn);
  else if (step) {
    const focused = options.indexOf(document.activeElement);
    options.at(focused < 0 ? Math.min(step, 0) : (focused + step) % options.length).focus();
  } else return false;
  return true;
}

byId("back").addEventListener("click", () => turnTo(at - 1));
byId("next").addEventListener("click", () => turnTo(at + 1));
byId("finish").addEventListener("click", finish);
