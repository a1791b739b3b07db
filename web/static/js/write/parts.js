// Small pieces that the three views share.

import { el, show } from "../dom.js";

export const card = (title, ...children) => el("section", { class: "card" }, el("h2", { class: "label" }, title), children);

/** A column is [title, the field that sorts it, what to show]. Empty cells sort last. */
export function table(label, columns, rows, extraClass = "") {
  const body = el("tbody");
  const fill = (sorted) =>
    show(body, sorted.map((row) => el("tr", {}, columns.map(([, field, cell]) => el("td", {}, cell ? cell(row) : row[field])))));
  const heads = columns.map(([title, field]) =>
    el("th", { scope: "col" }, field ? el("button", { type: "button", class: "quiet", onclick: (event) => sort(event.currentTarget.parentNode, field) }, title) : title),
  );
  function sort(head, field) {
    const sign = head.ariaSort === "ascending" ? -1 : 1;
    for (const other of heads) other.ariaSort = null;
    head.ariaSort = sign > 0 ? "ascending" : "descending";
    const compare = (a, b) => (typeof a === "string" ? a.localeCompare(b, "ja", { numeric: true }) : a - b);
    fill(rows.toSorted(({ [field]: a }, { [field]: b }) => (a == null || b == null ? (a == null) - (b == null) : sign * compare(a, b))));
  }
  fill(rows);
  return el("div", { class: `scroll ${extraClass}`, tabindex: 0, role: "group", "aria-label": label }, el("table", {}, el("thead", {}, el("tr", {}, heads)), body));
}
