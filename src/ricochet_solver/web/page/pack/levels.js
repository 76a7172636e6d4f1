// The pack's levels, and what is said of them on screen and on paper.

import { counted, unproven } from "../game/words.js";
import { h } from "../ui/dom.js";

export const TITLE = document.title;

/** @type {Level[]} */
export const LEVELS = JSON.parse(document.getElementById("given")?.textContent ?? "").map(
  (/** @type {Level} */ level, /** @type {number} */ i) => ({ ...level, number: i + 1 }),
);

/** @param {Level} level */
export const parOf = ({ status, moves }) =>
  moves ? `Par ${moves.length}` : status === "gave_up" ? "Par unknown" : "No solution";

/** The solution that hints and answers give. @param {Level} level */
export const answerOf = ({ moves, best }) => moves ?? best;

/** Why a level has no par. @param {Level} level */
export function lackOf({ status, bound, best, position }) {
  if (status === "no_solution") {
    const { limit } = position;
    return `This level has no solution${limit === null ? "" : ` within ${counted(limit, "move")}`}.`;
  }
  if (best) return `It can be done in ${counted(best.length, "move")}. ${unproven(bound)}`;
  const least = bound > 1 ? ` None is shorter than ${bound} moves.` : "";
  return `The search gave up on this level, so it may have a solution or not.${least}`;
}

/** A name in any script leaves the words round it in order. @param {Level} level */
export const nameOf = ({ position: { name } }) =>
  name && h("small", { class: "name", title: name }, h("bdi", {}, name));

/** `96 levels, of 3 to 14 moves` */
export function summary() {
  const pars = LEVELS.flatMap(({ moves }) => moves?.length ?? []).sort((a, b) => a - b);
  const [least, most] = [pars[0], pars[pars.length - 1]];
  const range = `, of ${least < most ? `${least} to ` : ""}${counted(most, "move")}`;
  return counted(LEVELS.length, "level") + (pars.length ? range : "");
}

/** @param {number} number of a level, or 0 for the list of them */
export function go(number) {
  location.hash = number ? `${number}` : "";
  dispatchEvent(new Event("hashchange")); // the browser's own comes after the next key, if quick
}
