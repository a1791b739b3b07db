import { byId, notify } from "../dom.js";
import { startClassroom } from "./classroom.js";
import { startDesk } from "./desk.js";
import { loadSaved } from "./saved.js";

const VIEWS = ["write", "saved", "class"];

function showView() {
  const view = VIEWS.find((name) => location.hash === `#${name}`) ?? (location.hash ? null : VIEWS[0]);
  if (!view) return; // the skip link
  for (const name of VIEWS) byId(`${name}-view`).hidden = name !== view;
  for (const tab of byId("views").children) tab.ariaCurrent = tab.hash === `#${view}` ? "true" : null;
  notify(byId("notice"));
  if (view !== "class") loadSaved();
}

addEventListener("hashchange", showView);
startDesk();
startClassroom();
showView();
