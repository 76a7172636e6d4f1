// The part of a large board that is in view. Lengths are in cells.

import { iconButton } from "../ui/controls.js";

/** A board with no more cells across than this is always shown whole. */
const LARGEST_SMALL_SIDE = 20;
const LEAST_ACROSS = 8;

/** `middle` is the point in the middle of the view, and `followed` the cell last brought into it. */
const view = { size: "", scale: 1, middle: /** @type {Point} */ ([0, 0]), followed: "" };

/** @param {Floor} floor */
const sideOf = ({ width, height }) => Math.max(width, height);

/** @param {number} value @param {number} least @param {number} most */
const within = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Floor} floor */
export const isLarge = (floor) => sideOf(floor) > LARGEST_SMALL_SIDE;

export const isZoomed = () => view.scale > 1;

/** The left, top, width and height of what is in view. It keeps the shape of the board.
 * @param {Floor} floor @param {Cell} focus comes into view whenever it is another cell than before */
export function windowOn(floor, focus) {
  const { width, height } = floor;
  if (view.size !== `${width},${height}`)
    Object.assign(view, { size: `${width},${height}`, scale: 1 });
  const sides = [width / view.scale, height / view.scale];
  /** @type {Point} */
  const point = [focus[1] + 0.5, focus[0] + 0.5];
  const isOutside = point.some((at, i) => Math.abs(at - view.middle[i]) > sides[i] / 2 - 0.5);
  if (!isZoomed() || (view.followed !== `${focus}` && isOutside)) view.middle = point;
  view.followed = `${focus}`;
  const [x, y] = [width, height].map((side, i) =>
    within(view.middle[i] - sides[i] / 2, 0, side - sides[i]),
  );
  if (isZoomed()) view.middle = [x + sides[0] / 2, y + sides[1] / 2];
  return [x, y, ...sides];
}

/** Move the view. @param {Point} by */
export function pan([x, y]) {
  view.middle = [view.middle[0] + x, view.middle[1] + y];
}

/** Magnify the board about a point, which stays where it is on the screen.
 * @param {Floor} floor @param {number} factor @param {Point} about */
export function zoom(floor, factor, about) {
  const scale = within(view.scale * factor, 1, sideOf(floor) / LEAST_ACROSS);
  const middle = isZoomed() ? view.middle : [floor.width / 2, floor.height / 2];
  const [x, y] = about.map((at, i) => at + ((middle[i] - at) * view.scale) / scale);
  Object.assign(view, { scale, middle: [x, y] });
}

/** The button that zooms in on the chosen robot, and out again. @param {Floor} floor */
export function zoomButton(floor) {
  const toggle = () => {
    view.scale = isZoomed() ? 1 : sideOf(floor) / 16;
  };
  const [name, label] = isZoomed() ? ["whole", "Show the whole board"] : ["zoom", "Zoom in"];
  return isLarge(floor) && iconButton(name, label, toggle, { kind: "quiet" });
}
