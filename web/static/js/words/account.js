// The optional name and password.

import { get, post, send } from "../api.js";
import { byId } from "../dom.js";
import { reporting } from "./actions.js";

const NOTICE = "account-notice";
let changed;

/** `onChange` is called when this browser may have become another learner. */
export async function loadAccount(onChange) {
  changed = onChange;
  const { name, local } = await get("/api/me");
  byId("nameless").hidden = name !== null;
  byId("named").hidden = name === null;
  byId("name").textContent = name;
  // At the server's own machine, signing out would only lead back to the same learner.
  byId("sign-out").hidden = local;
}

function onSubmit(form, action) {
  byId(form).addEventListener(
    "submit",
    reporting(NOTICE, async (event) => {
      event.preventDefault();
      const message = await action(Object.fromEntries(new FormData(byId(form))), event.submitter);
      byId(form).reset();
      await changed();
      return message;
    }),
  );
}

onSubmit("nameless", async ({ username, password }, { value }) => {
  await post(`/api/me/${value}`, { name: username, password });
  return value === "account" ? "Keep the password safe: it cannot be reset." : "";
});
onSubmit("password", async ({ old, fresh }) => {
  await send("PUT", "/api/me/password", { old, new: fresh });
  return "The password is changed, and other browsers are signed out.";
});
byId("sign-out").addEventListener("click", reporting(NOTICE, () => post("/api/me/sign-out").then(changed)));
