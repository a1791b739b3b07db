// One student's composition, opened from the class's table. The teacher's own draft is left alone.

import { newestOnly, post } from "../api.js";
import { byId, notify, show } from "../dom.js";
import { ja } from "../wording.js";
import { marksOf, showAssessment } from "./assessment.js";
import { createEditor } from "./editor.js";

const newest = newestOnly();
const sheet = createEditor(byId("essay-text"), byId("essay-marks"), { onEdit() {}, onCaret() {} });

export async function openEssay(essay) {
  show(byId("essay-name"), ja(essay.name));
  show(byId("essay-assessment"));
  sheet.load(essay.text);
  byId("essay").showModal();
  try {
    const answer = await newest(post("/api/writing", { text: sheet.text() }));
    notify(byId("essay-notice"));
    sheet.mark(...marksOf(answer));
    showAssessment(byId("essay-assessment"), answer, { point: (spans) => sheet.point(spans) });
  } catch (error) {
    notify(byId("essay-notice"), error, () => openEssay(essay));
  }
}
