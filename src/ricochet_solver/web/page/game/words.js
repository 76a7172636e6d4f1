// Names and sentences.

import { same } from "./cells.js";

/** The game in a line, for a newcomer. */
export const HOW_TO_PLAY =
  "Reach the target in the fewest moves. Swipe a robot: it slides until it hits something.";

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
export const sentence = (text) => capital(text) + (/[.!?]$/.test(text) ? "" : ".");

/** @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

/** @param {Floor} floor @param {string | null} robot */
export const styleOf = (floor, robot) => floor.styles.find((style) => style.robot === robot);

/** @param {Floor} floor @param {string} robot */
export const called = (floor, robot) =>
  (styleOf(floor, robot)?.name ?? robot).replace(/^\d+$/, "robot $&");

/** The robots that make these moves, in the position's order.
 * @param {Position} position @param {Move[]} moves */
export const moversOf = (position, moves) =>
  listed(
    position.robots
      .filter(({ name }) => moves.some(([robot]) => robot === name))
      .map(({ name }) => called(position, name)),
  );

/** @param {Cell} cell */
export const place = ([row, column]) => `row ${row}, column ${column}`;

/** The printed target that this goal is, if any.
 * @param {Floor} floor @param {Cell} cell @param {string | null} robot */
export const printedAt = (floor, cell, robot) =>
  floor.targets.find((target) => same(target.cell, cell) && target.robot === robot);

/** @param {Position} position */
export function goalOf(position) {
  const { target, lead, also } = position;
  const goals = [{ name: lead, cell: target }, ...also].map(({ name, cell }) => {
    if (name === null) return "any robot to the vortex";
    return `${called(position, name)} to the ${printedAt(position, cell, name)?.shape ?? "star"}`;
  });
  return `Get ${listed(goals)}`;
}

/** The caveat on a solution of a search that gave up. @param {number} bound the lower bound */
export const unproven = (bound) =>
  `Not proven shortest${bound > 1 ? `: the best has at least ${bound} moves` : ""}.`;

/** The rules in force beyond the plain game's. @param {Position} position */
export const rulesOf = ({ rule, rebound, limit }) =>
  [
    rule === "turn" ? "Must turn" : "",
    rebound ? "" : "No rebounds",
    limit === null ? "" : `At most ${counted(limit, "move")}`,
  ].filter(Boolean);
