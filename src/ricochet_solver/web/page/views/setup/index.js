// Board: enter a position a step at a time, or build a board freely.

import { earlier, edit, go, undoEdit } from "../../app/position.js";
import { kept, page } from "../../app/state.js";
import { at, SIZE } from "../../board/symbols.js";
import { ahead, cellAt, isInside, nearest } from "../../game/cells.js";
import { withRobotOn, withWall } from "../../game/changes.js";
import { Round } from "../../game/round.js";
import { place } from "../../game/words.js";
import { button, card, group, iconButton, row } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { arrowOf } from "../mover.js";
import { seeBest } from "../solve.js";
import { buildStep } from "./build.js";
import { robotsStep } from "./robots.js";
import { rulesStep } from "./rules.js";
import { targetStep } from "./target.js";
import { tilesStep } from "./tiles.js";

/** A part of the view. It calls `done` to hand over to the next.
 * @typedef {object} Step
 * @property {string} label
 * @property {(done: () => void) => Child} panel
 * @property {() => Partial<Scene>} [scene]
 * @property {(point: Point, done: () => void) => void} [tap]
 * @property {(event: KeyboardEvent) => boolean} [key] */

const STEPS = [tilesStep, robotsStep, targetStep, rulesStep, buildStep];
let step = tilesStep;
/** The keyboard's place on the board. @type {Cell} */
let cursor = [0, 0];

/** Ends the present step, unless the user has left it meanwhile. */
function ending() {
  const index = STEPS.indexOf(step);
  return () => {
    if (step === STEPS[index]) step = STEPS[index + 1];
  };
}

/** @type {View} */
export const setupView = {
  name: "board",
  label: "Board",
  enter() {
    if (!isInside(page.position, cursor)) cursor = [0, 0];
    // Between rounds, what is edited is the position that the winner's moves have left.
    const { phase, trail } = kept.night;
    if (phase !== "between" || !trail.moves.length) return;
    edit((position) => ({ robots: new Round(position, kept.night.trail.moves).robots }));
  },
  scene() {
    const own = step.scene?.();
    const square = { class: "cursor", x: -SIZE / 2, y: -SIZE / 2, width: SIZE, height: SIZE };
    return { made: [], allTargets: true, ...own, over: [own?.over, at(cursor, h("rect", square))] };
  },
  panel: () => [
    group(
      "Steps",
      STEPS.map((each) =>
        button(
          each.label,
          () => {
            step = each;
          },
          { pressed: each === step },
        ),
      ),
    ),
    h("div", { key: step.label }, card("", step.panel(ending()))),
    row(
      iconButton("undo", "Undo the last change", undoEdit, { off: !earlier.length }),
      kept.night.phase === "setup"
        ? button("Play it", () => go("play"), { kind: "grow" })
        : button("Back to the game", () => go("night"), { kind: "grow" }),
      button("Solve it", seeBest, { kind: "primary grow" }),
    ),
    h("p", { class: "unseen", "aria-live": "polite" }, `Cursor at ${place(cursor)}`),
  ],
  tap(point) {
    cursor = cellAt(point);
    step.tap?.(point, ending());
  },
  drag(from, to) {
    const robot = nearest(page.position.robots, from, 0.7);
    if (!robot || !isInside(page.position, cellAt(to))) return;
    edit((position) => withRobotOn(position, robot.name, cellAt(to)));
  },
  key(event) {
    const [way, cell] = [arrowOf(event), cursor];
    const isOnBoard = event.target instanceof SVGElement;
    if (event.ctrlKey || event.metaKey) {
      if (event.key !== "z") return false;
      undoEdit();
    } else if (isOnBoard && way && event.shiftKey) {
      edit((position) => withWall(position, cell, way));
    } else if (isOnBoard && way) {
      if (isInside(page.position, ahead(cell, way))) cursor = ahead(cell, way);
    } else if (isOnBoard && (event.key === "Enter" || event.key === " ")) {
      step.tap?.([cell[1] + 0.5, cell[0] + 0.5], ending());
    } else return step.key?.(event) ?? false;
    return true;
  },
};
