// A pad for mouse, pen and finger. It reports each finished stroke, and shows the strokes that it is given.

import { show, svg } from "../dom.js";

const MIN_STEP = 0.7; // in the pad's square of 109: closer points add only tremor

/** A stroke as an SVG path, rounded through the midpoints of its segments. */
export function pathOf(points) {
  const curves = points.slice(1).map(([x, y], at) => {
    const [lastX, lastY] = points[at];
    return `Q${lastX},${lastY} ${(lastX + x) / 2},${(lastY + y) / 2}`;
  });
  return `M${points[0]}${curves.join("")}L${points.at(-1)}`;
}

export class Pad {
  #surface;
  #pen = null;

  constructor(surface, onStroke) {
    this.#surface = surface;
    surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || this.#pen) return;
      surface.setPointerCapture(event.pointerId);
      this.#pen = { id: event.pointerId, points: [], path: surface.appendChild(svg("path")) };
      this.#extend(event);
    });
    surface.addEventListener("pointermove", (event) => this.#extend(event));
    // Chromium takes a quick stroke for a fling, despite `touch-action`, and would spend the next tap on stopping it.
    surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    for (const ending of ["pointerup", "pointercancel"]) {
      surface.addEventListener(ending, (event) => {
        if (event.pointerId !== this.#pen?.id) return;
        const { points, path } = this.#pen;
        this.#pen = null;
        path.remove();
        if (ending === "pointerup") onStroke(points.length > 1 ? points : dot(points[0]));
      });
    }
  }

  show(strokes) {
    show(this.#surface, strokes.map((points) => svg("path", { d: pathOf(points) })), this.#pen?.path);
  }

  #extend(event) {
    if (event.pointerId !== this.#pen?.id) return;
    const { points, path } = this.#pen;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#surface.getScreenCTM().inverse());
    const last = points.at(-1);
    if (last && Math.hypot(x - last[0], y - last[1]) < MIN_STEP) return;
    points.push([x, y].map((value) => Math.round(value * 10) / 10));
    path.setAttribute("d", pathOf(points));
  }
}

/** A tap is the short slanting stroke that a brush makes for a dot. */
const dot = ([x, y]) => [[x - 2, y - 2], [x + 2, y + 2]];
