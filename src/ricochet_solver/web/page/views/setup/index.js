// Board: enter a position a step at a time, or build a board freely.

import { isAtNight } from "../../app/history.js";
import {
  canRedoEdit,
  canUndoEdit,
  edit,
  go,
  redoEdit,
  standing,
  undoEdit,
} from "../../app/position.js";
import { kept, page } from "../../app/state.js";
import { at, SIZE } from "../../board/symbols.js";
import { ahead, cellAt, isInside, nearest } from "../../game/cells.js";
import { withRobotOn, withWall } from "../../game/changes.js";
import { Round } from "../../game/round.js";
import { place } from "../../game/words.js";
import { button, card, group, iconButton, onward } from "../../ui/controls.js";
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
 * @property {(point: Point, done: () => void, reach: number) => void} [tap]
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

/** Solve the position with the robots where this view shows them. */
const solveAsShown = () => (standing() === page.position ? seeBest() : edit(() => ({}), seeBest));

/** @type {View} */
export const setupView = {
  name: "board",
  label: "Board",
  enter() {
    if (!isInside(page.position, cursor)) cursor = [0, 0];
  },
  scene() {
    const own = step.scene?.();
    const square = { class: "cursor", x: -SIZE / 2, y: -SIZE / 2, width: SIZE, height: SIZE };
    // Between rounds, the robots stand where the winner's moves have left them.
    const { made } = new Round(
      page.position,
      standing() === page.position ? [] : kept.night.trail.moves,
    );
    const focus = document.querySelector("#board:focus-visible") ? cursor : undefined;
    return {
      made,
      focus,
      allTargets: true,
      ...own,
      over: [own?.over, at(cursor, h("rect", square))],
    };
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
    onward(
      iconButton("undo", "Undo the last change", undoEdit, { off: !canUndoEdit() }),
      iconButton("redo", "Redo the change", redoEdit, { off: !canRedoEdit() }),
      isAtNight() || (!kept.night.link && kept.night.players.length)
        ? button("Back to the game", () => go("night"), { kind: "grow" })
        : button("Play it", () => go("play"), { kind: "grow" }),
      button("Solve it", solveAsShown, { kind: "primary grow" }),
    ),
    h("p", { class: "unseen", "aria-live": "polite" }, `Cursor at ${place(cursor)}`),
  ],
  tap(point, reach) {
    cursor = cellAt(point);
    step.tap?.(point, ending(), reach);
  },
  drag(from, to, reach) {
    const robot = nearest(standing().robots, from, reach - 0.3);
    if (!robot || !isInside(page.position, cellAt(to))) return;
    edit((position) => withRobotOn(position, robot.name, cellAt(to)));
  },
  key(event) {
    const [way, cell] = [arrowOf(event), cursor];
    const isOnBoard = event.target instanceof SVGElement;
    if (event.ctrlKey || event.metaKey) {
      const key = event.key.toLowerCase();
      if (key !== "z" && key !== "y") return false;
      if (key === "y" || event.shiftKey) redoEdit();
      else undoEdit();
    } else if (isOnBoard && way && event.shiftKey) {
      edit((position) => withWall(position, cell, way));
    } else if (isOnBoard && way) {
      if (isInside(page.position, ahead(cell, way))) cursor = ahead(cell, way);
    } else if (isOnBoard && (event.key === "Enter" || event.key === " ")) {
      step.tap?.([cell[1] + 0.5, cell[0] + 0.5], ending(), 1);
    } else return step.key?.(event) ?? false;
    return true;
  },
};
