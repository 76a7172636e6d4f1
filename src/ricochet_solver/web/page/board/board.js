// A scene on the position's board.

import { DIRECTIONS, same } from "../game/cells.js";
import { isOpen, robotsAfter } from "../game/round.js";
import { called, place, styleOf } from "../game/words.js";
import { h } from "../ui/dom.js";
import { drawFloor } from "./floor.js";
import { gestures } from "./gestures.js";
import { drawPaths } from "./paths.js";
import { at, centre, frame, goalMark, paint, RADIUS, robotMark, SIZE, through } from "./symbols.js";
import { isLarge, windowOn } from "./zoom.js";

const MARGIN = 4;
/** A large board has thousands of parts, so its floor is described only when it changes.
 * @type {{position?: Position, hasIdle?: boolean, drawn?: Vnode}} */
let floor = {};

/** @param {Position} position @param {Scene} scene @param {boolean} showsAll the printed targets
 * @param {Pick<View, "tap" | "drag">} [view] which gets the taps. Without one this is a picture,
 * of which a page may have many. */
export function drawBoard(position, scene, showsAll, view) {
  const robots = robotsAfter(position, scene.made);
  const goals = [{ name: position.lead, cell: position.target }, ...position.also];
  const hasIdle = scene.allTargets || showsAll;
  if (floor.position !== position || floor.hasIdle !== hasIdle) {
    const idle = position.targets.filter(({ cell }) => !goals.some((it) => same(it.cell, cell)));
    floor = { position, hasIdle, drawn: drawFloor(position, hasIdle ? idle : [], "idle") };
  }
  const covered = [...robots, ...goals].map(({ cell }) => cell);
  const mover = scene.selected ?? scene.made.at(-1)?.robot ?? position.lead;
  const focus = scene.focus ?? robots.find(({ name }) => name === mover)?.cell ?? position.target;
  const [left, top, ...sides] = view
    ? windowOn(position, focus)
    : [0, 0, position.width, position.height];
  // Where cells are tiny, the pieces and the moves' numbers are drawn larger than a cell.
  const isPhone = view && Math.min(innerWidth, innerHeight) < 500;
  const enlarged = (/** @type {number} */ across) => Math.max(1, Math.max(...sides) / across);
  const [zoom, textZoom] = isPhone ? [enlarged(20), enlarged(13)] : [enlarged(40), enlarged(28)];
  const margin = MARGIN + RADIUS * (zoom - 1);
  const [width, height] = sides.map((side) => side * SIZE + 2 * margin);
  const [lines, numbers] = drawPaths(position, scene.drawn ?? [], covered, scene.current, textZoom);
  const places = robots.map(({ name, cell }) => `${called(position, name)} at ${place(cell)}`);
  return h(
    "svg",
    {
      ...(view && {
        id: "board",
        tabindex: 0,
        ...gestures(view, position, robots, scene.takesDoubleTaps),
      }),
      class: view ? isLarge(position) && "large" : "picture",
      viewBox: `${left * SIZE - margin} ${top * SIZE - margin} ${width} ${height}`,
      css: { "--shape": width / height, "--columns": position.width, "--zoom": zoom },
      role: "img",
      "aria-label": `The board: ${places.join("; ")}; the target at ${place(position.target)}`,
    },
    floor.drawn,
    view && drawChip(position),
    h("g", {}, drawStarts(position, robots)),
    h("g", {}, lines),
    h(
      "g",
      { id: view && "goals", class: "zoomed" },
      goals.map(({ name, cell }, i) =>
        at(cell, frame(styleOf(position, name), i > 0), goalMark(position, cell, name)),
      ),
    ),
    h(
      "g",
      {},
      scene.offered?.map((slide) => drawOffer(position, slide)),
    ),
    h(
      "g",
      { id: view && "robots", class: "zoomed" },
      robots.map((robot) => drawRobot(position, robot, robot.name === scene.selected)),
    ),
    h("g", {}, numbers),
    h("g", {}, scene.over),
  );
}

/** @param {Position} position @param {Placed} robot @param {boolean} isSelected */
const drawRobot = (position, { name, cell }, isSelected) =>
  h(
    "g",
    { css: { translate: `${centre(cell).join("px ")}px` } },
    isSelected && h("circle", { class: "ring", r: 19.5 }),
    robotMark(styleOf(position, name)),
  );

/** As at the table, a marker stays where a robot began. @param {Position} position @param {Placed[]} robots */
const drawStarts = (position, robots) =>
  position.robots.map(
    ({ name, cell }, i) =>
      !same(cell, robots[i].cell) &&
      at(cell, h("circle", { class: "piece start", r: 9, css: paint(styleOf(position, name)) })),
  );

/** As at the table, the chip lies on the centre block. @param {Position} position */
function drawChip(position) {
  /** @type {Cell[]} */
  const middle = [0, 1, 2, 3].map((i) => [7 + (i >> 1), 7 + (i & 1)]);
  const hasBlock = position.width === 16 && position.height === 16;
  if (!hasBlock || middle.some((cell) => isOpen(position, cell))) return null;
  return h(
    "g",
    { transform: `translate(${8 * SIZE},${8 * SIZE}) scale(1.3)` },
    h("circle", { class: "floor", r: 23 }),
    goalMark(position, position.target, position.lead),
  );
}

/** @param {Position} position @param {Slide} slide */
function drawOffer(position, { robot, stretches, end }) {
  const points = [stretches[0].from, ...stretches.map(({ to }) => to)].map(centre);
  const angle = 90 * DIRECTIONS.indexOf(stretches[stretches.length - 1].direction);
  return h(
    "g",
    { class: "piece offer", css: paint(styleOf(position, robot)) },
    h("path", { class: "way", d: through(points) }),
    at(end, h("path", { class: "tip", d: "M-8,4 0,-5 8,4", transform: `rotate(${angle})` })),
  );
}
