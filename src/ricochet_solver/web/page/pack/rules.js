// How to play, with just the rules that this pack's levels have.

import { diagonalMark, frame, goalMark, robotMark } from "../board/symbols.js";
import { styleOf } from "../game/words.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { mark } from "../ui/pieces.js";
import { LEVELS } from "./levels.js";

/** @param {Position} position @param {Cell} cell @param {string | null} robot */
const goal = (position, cell, robot, isFurther = false) =>
  mark([frame(styleOf(position, robot), isFurther), goalMark(position, cell, robot)]);

/** Each draws its mark for a position that has the rule.
 * @type {[(position: Position) => Child, string, string][]} */
const RULES = [
  [
    (it) => mark(robotMark(styleOf(it, it.lead ?? it.robots[0].name))),
    "Robots slide.",
    "A robot goes up, down, left or right until a wall, a block or another robot stops it. " +
      "That is one move. Any robot may move, in any order.",
  ],
  [
    (it) => it.lead !== null && goal(it, it.target, it.lead),
    "Stop on the target.",
    "That is the framed cell, with the letter of the robot that must end there. Passing over it " +
      "does not count.",
  ],
  [
    (it) => it.lead === null && goal(it, it.target, null),
    "The vortex",
    "is a target on which any robot may end.",
  ],
  [
    (it) => it.also.length > 0 && goal(it, it.also[0].cell, it.also[0].name, true),
    "Further targets",
    "have dashed frames. Their robots must stand on them at the same time.",
  ],
  [
    (it) => it.diagonals.length > 0 && mark(diagonalMark(styleOf(it, it.diagonals[0][3]), "/")),
    "A diagonal",
    "turns a robot by a right angle, within the same move. The robot of its letter passes " +
      "straight through. No move may end on a diagonal, or where it began.",
  ],
  [
    (it) => it.rule === "turn" && icon("play"),
    "Must turn:",
    "where a level says so, the robot that takes the target must have gone both along a row " +
      "and along a column.",
  ],
  [
    (it) => !it.rebound && icon("undo"),
    "No rebounds:",
    "where a level says so, no robot may start straight back the way that it last came.",
  ],
  [(it) => it.limit !== null && icon("night"), "A limit", "is the most moves that a level allows."],
  [() => icon("star"), "Par", "is the fewest moves that solve a level."],
];

export const drawRules = () =>
  h(
    "ul",
    { class: "rules" },
    RULES.map(([sign, name, words]) => {
      const level = LEVELS.find(({ position }) => sign(position));
      return level && h("li", {}, sign(level.position), h("p", {}, h("b", {}, name), " ", words));
    }),
  );

/** The page's icon, which the file holds once. */
export const logo = () =>
  h("img", { src: document.querySelector("link[rel=icon]")?.getAttribute("href"), alt: "" });
