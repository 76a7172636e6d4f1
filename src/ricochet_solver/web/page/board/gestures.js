// Taps and drags on the board, in cells. A large board is also pinched and pushed about.

import { changed } from "../app/state.js";
import { cellAt, isInside, nearest } from "../game/cells.js";
import { MILLISECONDS_OF_A_DOUBLE_TAP } from "../ui/taps.js";
import { SIZE } from "./symbols.js";
import { isLarge, isZoomed, pan, zoom } from "./zoom.js";

const [LONGEST_TAP, FINGER_RADIUS] = [12, 16]; // pixels
/** The press that may become a tap or a drag. @type {PointerEvent | null} */
let pressed = null;
/** @type {PointerEvent | null} */
let tapped = null;
/** The latest event of each pointer that is down. @type {Map<number, PointerEvent>} */
const pointers = new Map();

/** @param {Event} event */
const matrixOf = (event) => /** @type {SVGSVGElement} */ (event.currentTarget).getScreenCTM();

/** @param {Event} event on the board @param {MouseEvent} place @returns {Point} */
function pointOf(event, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrixOf(event)?.inverse());
  return [x / SIZE, y / SIZE];
}

/** How many cells a finger may miss by. @param {Event} event on the board */
const reachOf = (event) => Math.max(1, FINGER_RADIUS / (SIZE * (matrixOf(event)?.a ?? 1)));

/** @param {MouseEvent} a @param {MouseEvent} b */
const pixelsBetween = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** The board's handlers. @param {Pick<View, "tap" | "drag">} view @param {Floor} floor
 * @param {Placed[]} robots @param {boolean} takesDoubleTaps as two taps */
export const gestures = (view, floor, robots = [], takesDoubleTaps = false) => ({
  onpointerdown: (/** @type {PointerEvent} */ event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, event);
    pressed = event.isPrimary ? event : null; // Two fingers zoom.
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  },
  onpointermove: (/** @type {PointerEvent} */ event) => {
    const before = pointers.get(event.pointerId);
    if (!before || !isLarge(floor)) return;
    if (pressed) {
      // A drag from a robot is a move. From anywhere else it pushes a zoomed board about.
      const isOnRobot = nearest(robots, pointOf(event, pressed), reachOf(event));
      if (isOnRobot || !isZoomed() || pixelsBetween(event, pressed) <= LONGEST_TAP) return;
      pressed = null;
    }
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((it) => it !== event);
    if (other) {
      const factor = pixelsBetween(event, other) / (pixelsBetween(before, other) || 1);
      zoom(floor, factor, pointOf(event, other));
    } else {
      const [from, to] = [pointOf(event, before), pointOf(event, event)];
      pan([from[0] - to[0], from[1] - to[1]]);
    }
    changed();
  },
  onwheel: (/** @type {WheelEvent} */ event) => {
    if (!isLarge(floor)) return;
    event.preventDefault();
    zoom(floor, 2 ** (-event.deltaY / 300), pointOf(event, event));
    changed();
  },
  // A swipe would else start a fling, and the browser drops a tap that comes during one.
  ontouchmove: (/** @type {TouchEvent} */ event) => {
    if (event.touches.length === 1 && event.cancelable) event.preventDefault();
  },
  onpointercancel: (/** @type {PointerEvent} */ event) => pointers.delete(event.pointerId),
  onpointerup: (/** @type {PointerEvent} */ event) => {
    pointers.delete(event.pointerId);
    if (!pressed) return;
    const [from, to] = [pointOf(event, pressed), pointOf(event, event)];
    const isDrag = pixelsBetween(event, pressed) > LONGEST_TAP;
    const isSecond =
      tapped &&
      pixelsBetween(event, tapped) < LONGEST_TAP &&
      event.timeStamp - tapped.timeStamp < MILLISECONDS_OF_A_DOUBLE_TAP;
    [pressed, tapped] = [null, isDrag || isSecond ? null : event];
    if (isDrag) view.drag?.(from, to, reachOf(event));
    else if (isInside(floor, cellAt(from)) && (takesDoubleTaps || !isSecond)) {
      view.tap?.(from, reachOf(event));
    }
    changed();
  },
});
