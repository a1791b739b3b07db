// /practice: the dashboard, a test, its results, or review.

import { get, newestOnly } from "../api.js";
import { showDashboard } from "./dashboard.js";
import { report } from "./place.js";
import { showResults } from "./results.js";
import { showReview } from "./review.js";
import { saved, showTest } from "./test.js";

const newest = newestOnly();

async function route() {
  const query = new URLSearchParams(location.search);
  report();
  await saved();
  if (query.has("review")) return showReview(await newest(get("/api/review", { limit: 1 })));
  if (!query.get("test")) return showDashboard(...(await newest(Promise.all([get("/api/practice"), get("/api/review", { limit: 0 })]))));
  try {
    const test = await newest(get(`/api/tests/${encodeURIComponent(query.get("test"))}`));
    return test.finished ? showResults(test) : showTest(test);
  } catch (error) {
    if (error.code !== "no-such-test") throw error;
    history.replaceState(null, "", "/practice");
    await route();
    throw error;
  }
}

const open = () => route().catch((error) => report(error, open));

addEventListener("popstate", open);
open();
