// A small chart of lines or dots, each in the band that it may lie in. Its page links chart.css.

import { el, show, svg } from "./dom.js";

const [LEFT, RIGHT, BOTTOM, TOP] = [46, 6, 22, 8];
const MOST_DOTS = 60; // on a line
const watchers = new WeakMap();

export const day = (time) =>
  new Date(time.length === 10 ? `${time}T12:00` : time).toLocaleDateString("en", { dateStyle: "medium" });

/**
 * Draws into `root`, and again when its width changes.
 * A series is { points: [{ x, y, low?, high?, title? }], name?, colour?: "accent" | "green" | "muted", line?: false }.
 * `label` tells the chart to a screen reader, `ends` names the ends of the x axis, and `range` fixes the y axis.
 */
export function drawChart(root, { series, label, ends = [], range, height = 170 }) {
  const named = series.filter(({ name }) => name);
  const legend = named.length > 0 && el("ul", { class: "legend" }, named.map(({ name, colour = "accent" }) => el("li", { class: colour }, name)));
  let drawn;
  function draw() {
    if (drawn === root.clientWidth) return;
    drawn = root.clientWidth;
    show(root, picture(series, { label, ends, range, height, width: drawn || 600 }), legend);
  }
  clearChart(root);
  root.classList.add("chart");
  draw();
  watchers.set(root, new ResizeObserver(() => requestAnimationFrame(() => watchers.has(root) && draw())));
  watchers.get(root).observe(root);
}

/** Puts something else, or nothing, in a chart's place. */
export function clearChart(root, ...children) {
  watchers.get(root)?.disconnect();
  watchers.delete(root);
  show(root, children);
}

function picture(series, { label, ends, range, height, width }) {
  const all = series.flatMap(({ points }) => points);
  const [first, last] = extent(all.map(({ x }) => x));
  const ticks = roundTicks(...(range ?? extent(all.flatMap(({ y, low = y, high = y }) => [low, high]))));
  const across = (x) => LEFT + (width - LEFT - RIGHT) * (last > first ? (x - first) / (last - first) : 0.5);
  const up = (y) => TOP + ((height - TOP - BOTTOM) * (ticks.at(-1) - y)) / (ticks.at(-1) - ticks[0]);
  const trace = (points, field) => points.map((point) => `${across(point.x)},${up(point[field] ?? point.y)}`);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    ticks.map((y) => [
      svg("line", { class: "grid", x1: LEFT, x2: width, y1: up(y), y2: up(y) }),
      svg("text", { x: LEFT - 8, y: up(y) + 4, "text-anchor": "end" }, y.toLocaleString("en")),
    ]),
    series.map(({ points, colour = "accent", line = true }) =>
      svg(
        "g",
        { class: colour },
        line && svg("polygon", { points: [...trace(points, "high"), ...trace(points, "low").reverse()].join(" ") }),
        line && svg("polyline", { points: trace(points, "y").join(" ") }),
        points.slice(line ? -MOST_DOTS : 0).map(({ x, y, title }) => svg("circle", { cx: across(x), cy: up(y), r: line ? 3 : 4.5 }, title && svg("title", {}, title))),
      ),
    ),
    svg("text", { x: LEFT, y: height - 4 }, ends[0]),
    svg("text", { x: width, y: height - 4, "text-anchor": "end" }, ends[1]),
  );
}

const extent = (values) => [Math.min(...values), Math.max(...values)];

/** A few whole, round numbers that span the values. */
function roundTicks(least, most) {
  const rough = Math.max((most - least) / 4, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 2.5, 5, 10].map((one) => one * power).find((one) => one >= rough && Number.isInteger(one));
  const floor = Math.floor(least / step);
  return Array.from({ length: Math.max(Math.ceil(most / step) - floor, 1) + 1 }, (_, at) => (floor + at) * step);
}
