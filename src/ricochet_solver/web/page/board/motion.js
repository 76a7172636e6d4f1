// Robots slide to where the page has just drawn them.

import { same } from "../game/cells.js";
import { robotsAfter } from "../game/round.js";
import { centre } from "./symbols.js";

/** @type {{position?: Position, made: Slide[]}} */
let before = { made: [] };

/** @param {Cell[]} cells */
const distances = (cells) =>
  cells.map((cell, i) =>
    i ? Math.hypot(cell[0] - cells[i - 1][0], cell[1] - cells[i - 1][1]) : 0,
  );

/** Milliseconds for a way of so many cells. @param {number} length */
const duration = (length) => Math.min(110 + 16 * length, 450);

/** @param {Element} robot @param {Cell[]} way */
function slideAlong(robot, way) {
  const steps = distances(way);
  const length = steps.reduce((sum, step) => sum + step);
  let gone = 0;
  const frames = way.map((cell, i) => {
    gone += steps[i];
    return { translate: `${centre(cell).join("px ")}px`, offset: Math.min(gone / length, 1) };
  });
  robot.animate(frames, { duration: duration(length), easing: "ease-out" });
}

/** A move made or taken back follows its way. Any other change goes straight.
 * @param {Position} position @param {Slide[]} made */
export function animate(position, made) {
  const old = before;
  before = { position, made };
  if (old.position !== position || matchMedia("(prefers-reduced-motion)").matches) return;
  const [from, to] = [robotsAfter(position, old.made), robotsAfter(position, made)];
  const step = made.length - old.made.length;
  const slide = Math.abs(step) === 1 ? (step > 0 ? made : old.made).at(-1) : undefined;
  for (const [i, robot] of document.querySelectorAll("#robots > g").entries()) {
    if (same(from[i].cell, to[i].cell)) continue;
    const stretches = slide?.robot === to[i].name ? slide.stretches : [];
    const bends = stretches.slice(1).map((stretch) => stretch.from);
    slideAlong(robot, [from[i].cell, ...(step > 0 ? bends : bends.reverse()), to[i].cell]);
  }
}
