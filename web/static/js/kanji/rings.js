// Neighbours in three rings round a centre. A kanji that stays on the screen glides to its new place.

import { el } from "../dom.js";
import { glyph, mark, prefersStillness, spoken } from "./glyph.js";

// In hundredths of the stage's width.
const RADII = [20, 32, 43];
const SIZES = [16, 15, 14];
const CENTRE = { x: 0, y: 0, size: 22 };
const MOTION = { duration: 340, easing: "cubic-bezier(.2, .8, .2, 1)" };

export class Rings {
  #stage;
  #onPoint;
  #shown = new Map();

  /** `onPoint` hears of the neighbour under the pointer or the focus, and of null when there is none. */
  constructor(stage, onPoint) {
    this.#stage = stage;
    this.#onPoint = onPoint;
    stage.append(...RADII.map((radius) => el("div", { class: "guide", style: { width: `${2 * radius}%` } })));
  }

  /** `centre` is { key, content, attributes }; `linkFor` gives the attributes of a neighbour's link. */
  show(centre, neighbours, linkFor) {
    const hadFocus = this.#stage.contains(document.activeElement);
    const tag = centre.attributes?.href ? "a" : "div";
    const middle = el(tag, { class: "node centre", ...centre.attributes }, centre.content);
    const next = new Map([[centre.key, { node: middle, spot: CENTRE }]]);
    for (const neighbour of neighbours) {
      const node = this.#neighbour(neighbour, middle, linkFor(neighbour.kanji));
      next.set(neighbour.kanji, { node, spot: spotOf(neighbour, neighbours) });
    }

    for (const [key, { node }] of this.#shown) next.has(key) ? node.remove() : fadeAway(node);
    for (const [key, { node, spot }] of next) {
      Object.assign(node.style, { width: `${spot.size}cqw`, translate: offset(spot) });
      this.#stage.append(node);
      arrive(node, spot, this.#shown.get(key)?.spot);
    }
    this.#shown = next;
    if (hadFocus) middle.focus({ preventScroll: true });
  }

  #neighbour(neighbour, middle, attributes) {
    const point = (at) => () => {
      if (!middle.isConnected) return;
      mark(middle.querySelector(".glyph"), at?.lacks ?? []);
      this.#onPoint(at);
    };
    const pointing = { onpointerenter: point(neighbour), onpointerleave: point(null) };
    const focusing = { onfocus: point(neighbour), onblur: point(null) };
    return el(
      "a",
      { class: `node ring-${neighbour.ring}`, "data-kanji": neighbour.kanji, ...attributes, ...pointing, ...focusing },
      glyph(neighbour.kanji, neighbour.differs),
      spoken(neighbour),
    );
  }
}

/** Clockwise from the top, best first. The middle ring is turned half a step, to sit in the others' gaps. */
function spotOf(neighbour, neighbours) {
  const ring = neighbours.filter((other) => other.ring === neighbour.ring);
  const radius = RADII[neighbour.ring - 1];
  const step = (2 * Math.PI) / Math.max(ring.length, neighbour.ring === 1 ? 3 : 6);
  const angle = step * (ring.indexOf(neighbour) + (neighbour.ring === 2 ? 0.5 : 0));
  const fullSize = neighbours.length > 15 ? 11.5 : SIZES[neighbour.ring - 1];
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle), size: Math.min(fullSize, 0.92 * radius * step) };
}

const offset = ({ x, y }, reach = 1) => `calc(${x * reach}cqw - 50%) calc(${y * reach}cqw - 50%)`;

function arrive(node, spot, from) {
  if (prefersStillness()) return;
  const start = from
    ? { translate: offset(from), scale: from.size / spot.size }
    : { translate: offset(spot, 0.7), scale: 0.6, opacity: 0 };
  node.animate([{ ...start, offset: 0 }], MOTION);
}

function fadeAway(node) {
  if (prefersStillness()) return node.remove();
  node.inert = true;
  node.className = "node";
  node.removeAttribute("data-kanji");
  node.animate({ opacity: 0, scale: 0.7 }, { duration: 140 }).onfinish = () => node.remove();
}
