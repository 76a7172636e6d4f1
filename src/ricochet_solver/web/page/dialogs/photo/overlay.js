// What was read, laid over the straightened photo, and the controls that correct it.

import { changed } from "../../app/state.js";
import { drawFloor } from "../../board/floor.js";
import { gestures } from "../../board/gestures.js";
import { at, goalMark, paint, robotMark, SIZE } from "../../board/symbols.js";
import { same } from "../../game/cells.js";
import { capital, goalOf, place, printedAt, styleOf } from "../../game/words.js";
import { aside, button, group, iconButton, row, status } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { chipButtons, robotIcon } from "../../ui/pieces.js";
import { arrowOf } from "../../views/mover.js";

/** @typedef {import("./check.js").Check} Check */

const SIDE = 16 * SIZE;

/** The arrows move the chosen robot, wherever in the dialog the focus is.
 * @param {Check} check @param {KeyboardEvent} event */
export function onCheckKey(check, event) {
  const way = arrowOf(event);
  if (!check.chosen || event.altKey || event.ctrlKey || event.metaKey) return;
  if (way) check.step(way);
  else if (event.key === "Delete" || event.key === "Backspace") check.remove();
  else return;
  event.preventDefault();
  changed();
}

/** An outline, through which the real piece shows, and badges beside it that stay on the board.
 * @param {Cell} cell @param {RobotStyle | undefined} style @param {string} d the outline
 * @param {Child} badge @param {boolean} isUnsure */
function drawMark(cell, style, d, badge, isUnsure) {
  const [x, y] = [cell[1] < 15 ? 23 : -23, cell[0] > 0 ? -23 : 23];
  const paths = [h("path", { class: "halo", d }), h("path", { d })];
  const doubt = { class: "doubt", transform: `translate(${cell[1] % 15 ? -x : 2.2 * x},${y})` };
  return {
    outline: at(
      cell,
      h("g", { class: isUnsure ? "outline unsure" : "outline", css: paint(style) }, paths),
    ),
    badges: at(
      cell,
      h("g", { transform: `translate(${x},${y}) scale(0.85)` }, badge),
      isUnsure && h("g", doubt, h("circle", { r: 13 }), h("text", {}, "?")),
    ),
  };
}

/** @param {Check} check */
export function drawOverlay(check) {
  const { position, hasTarget } = check;
  const { target, lead, robots } = position;
  const [ring, square] = ["M0,-21a21,21 0 1 0 0.01,0z", "M-21,-21h42v42h-42z"];
  const places = robots.map(({ name, cell }) => `${name} at ${place(cell)};`);
  const aim = hasTarget ? `the target at ${place(target)}` : "no target";
  const chosen = check.cellOf(check.chosen);
  const backing = h("rect", { class: "backing", x: -20, y: -20, width: 40, height: 40, rx: 5 });
  const chip = [backing, goalMark(position, target, lead)];
  const { offers, chips } = check;
  const isDoubted = (/** @type {Cell} */ cell) => offers.some((offer) => same(offer.cell, cell));
  const marks = robots.map(({ name, cell }) => {
    const style = styleOf(position, name);
    return drawMark(cell, style, ring, robotMark(style), isDoubted(cell));
  });
  for (const { name, cell } of offers)
    if (!robots.some((robot) => same(robot.cell, cell)))
      marks.push(drawMark(cell, styleOf(position, name), ring, null, true));
  for (const { robot, cell } of chips)
    if (!same(cell, target))
      marks.push(drawMark(cell, styleOf(position, robot), square, null, true));
  if (hasTarget)
    marks.unshift(drawMark(target, styleOf(position, lead), square, chip, chips.length > 0));
  return h(
    "svg",
    {
      id: "seen",
      viewBox: `-4 -4 ${SIDE + 8} ${SIDE + 8}`,
      role: "img",
      tabindex: -1,
      "aria-label": `The photo: ${places.join(" ")} ${aim}`,
      ...gestures(check, position),
    },
    h("image", { href: check.picture, width: SIDE, height: SIDE }),
    drawFloor({ ...position, blocks: [] }, [], ""),
    chosen && at(chosen, h("circle", { class: "chosen", r: 36 })),
    marks.map(({ outline }) => outline),
    marks.map(({ badges }) => badges),
  );
}

/** A button for each answer to a doubt, for the keyboard, and for a robot that is not there.
 * @param {Check} check @param {Doubt} doubt */
function answers(check, { robot, cells, mayBeAbsent }) {
  const places = cells
    .slice(0, 3)
    .map((cell) => button(`On ${cell}`, () => check.put(robot, cell), { kind: "grow" }));
  const absent = button(`No ${robot} robot`, () => check.remove(robot), { kind: "grow" });
  return group(
    `Where ${robot} is`,
    mayBeAbsent ? [...places, absent] : places,
    "row spread answers",
  );
}

/** @param {Check} check */
export function checkControls(check) {
  const { position, chosen } = check;
  const warnings = [check.question, check.lack].filter(Boolean).join(" ");
  const cell = check.cellOf(chosen);
  const robots = check.names.map((name) =>
    button(robotIcon(position, name), () => check.choose(name), {
      label: check.cellOf(name) ? capital(name) : `Add ${name}`,
      pressed: name === chosen,
      kind: check.cellOf(name) ? "square quiet" : "square quiet absent",
    }),
  );
  const target = check.hasTarget ? printedAt(position, position.target, position.lead) : undefined;
  const remove = () => check.remove();
  return [
    status(
      warnings || `${goalOf(position)}. Is it as on your table?`,
      warnings ? "warning" : "lead",
    ),
    check.doubts.length > 0 && answers(check, check.doubts[0]),
    row(
      group("Robots", robots, "robots grow"),
      iconButton("minus", `Remove ${chosen || "the chosen robot"}`, remove, { off: !chosen }),
    ),
    h(
      "div",
      { "aria-live": "polite" },
      aside(
        cell
          ? `${capital(chosen)} is at ${place(cell)}. Tap its cell, or use the arrow keys.`
          : "Drag a robot to the cell of its base, or choose it here. Tap a target to pick it.",
      ),
    ),
    chipButtons(position.targets, target, (picked) => check.aim(picked)),
    h(
      "small",
      { class: "legend" },
      `The light blue lines are the walls of tiles ${position.tiles?.join(", ")}.`,
    ),
  ];
}
