// Vocabulary size by day, in the band that it probably lies in.

import { el, show, svg } from "../dom.js";

const HEIGHT = 170;
const [LEFT, BOTTOM, TOP] = [46, 22, 8];
const STEPS = [100, 250, 500, 1000, 2000, 5000, 10000, 20000];

export const day = (time) => new Date(time.length > 10 ? time : `${time}T12:00`).toLocaleDateString("en", { dateStyle: "medium" });

export function drawChart(root, days) {
  if (days.length < 2) {
    return show(root, days.length > 0 && el("p", { class: "muted small" }, "Your progress is drawn here from your second day."));
  }
  const width = root.clientWidth;
  const [first, last] = [days[0], days.at(-1)];
  const [least, most] = [Math.min(...days.map(({ low }) => low)), Math.max(...days.map(({ high }) => high))];
  const step = STEPS.find((one) => (most - least) / one <= 4) ?? STEPS.at(-1);
  const [floor, ceiling] = [Math.floor(least / step) * step, (Math.floor(most / step) + 1) * step];
  const x = ({ date }) => LEFT + ((width - LEFT) * (Date.parse(date) - Date.parse(first.date))) / (Date.parse(last.date) - Date.parse(first.date));
  const y = (words) => TOP + ((HEIGHT - TOP - BOTTOM) * (ceiling - words)) / (ceiling - floor);
  const line = (field) => days.map((one) => `${x(one)},${y(one[field])}`);
  const ticks = Array.from({ length: (ceiling - floor) / step + 1 }, (_, at) => floor + at * step);
  const told = (one) => `${Math.round(one.estimate).toLocaleString("en")} words on ${day(one.date)}`;
  show(
    root,
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": `From ${told(first)} to ${told(last)}` },
      ticks.map((words) => [
        svg("line", { class: "grid", x1: LEFT, x2: width, y1: y(words), y2: y(words) }),
        svg("text", { x: LEFT - 6, y: y(words) + 4, "text-anchor": "end" }, words.toLocaleString("en")),
      ]),
      svg("polygon", { class: "band", points: [...line("high"), ...line("low").reverse()].join(" ") }),
      svg("polyline", { class: "estimate", points: line("estimate").join(" ") }),
      days.slice(-60).map((one) => svg("circle", { cx: x(one), cy: y(one.estimate), r: 3 }, svg("title", {}, told(one)))),
      svg("text", { x: LEFT, y: HEIGHT - 4 }, day(first.date)),
      svg("text", { x: width, y: HEIGHT - 4, "text-anchor": "end" }, day(last.date)),
    ),
  );
}
