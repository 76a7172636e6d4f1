// Cells and directions.

/** @type {Direction[]} */
export const DIRECTIONS = ["up", "right", "down", "left"];
/** @type {Record<Direction, Cell>} */
export const STEPS = { up: [-1, 0], right: [0, 1], down: [1, 0], left: [0, -1] };

/** @param {Direction} direction @param {number} quarters clockwise, from 0 to 3 */
export const rotated = (direction, quarters) =>
  DIRECTIONS[(DIRECTIONS.indexOf(direction) + quarters) % 4];

/** @param {Direction} direction */
export const isHorizontal = (direction) => direction === "left" || direction === "right";

/** @param {Cell} cell @param {Direction} direction @returns {Cell} */
export const ahead = ([row, column], direction) => [
  row + STEPS[direction][0],
  column + STEPS[direction][1],
];

/** @param {Cell | Wall | Diagonal} a @param {Cell | Wall | Diagonal} b */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @param {Floor} floor @param {Cell} cell */
export const isInside = (floor, [row, column]) =>
  row >= 0 && column >= 0 && row < floor.height && column < floor.width;

/** @param {Point} point @returns {Cell} */
export const cellAt = ([x, y]) => [Math.floor(y), Math.floor(x)];

/** The direction that leads most nearly from one point to another.
 * @param {Point} from @param {Point} to @returns {Direction} */
export function directionBetween(from, to) {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  if (Math.abs(x) > Math.abs(y)) return x > 0 ? "right" : "left";
  return y > 0 ? "down" : "up";
}

/** The item nearest a point, if one is within reach. A finger is wider than a cell of a phone.
 * @template {{cell: Cell}} T @param {T[]} items @param {Point} point @param {number} reach */
export function nearest(items, [x, y], reach) {
  const far = (/** @type {T} */ { cell }) =>
    Math.max(Math.abs(cell[1] + 0.5 - x), Math.abs(cell[0] + 0.5 - y));
  return items
    .filter((item) => far(item) <= reach)
    .sort((a, b) => far(a) - far(b))
    .at(0);
}

/** A wall as a position has it: below a cell, or on its right.
 * @param {Cell} cell @param {Direction} side @returns {Wall} */
export function wallOn(cell, side) {
  if (side === "down" || side === "right") return [...cell, side];
  return [...ahead(cell, side), rotated(side, 2)];
}
