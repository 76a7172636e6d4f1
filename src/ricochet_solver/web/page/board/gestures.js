// Taps and drags on the board, in cells.

import { changed } from "../app/state.js";
import { cellAt, isInside } from "../game/cells.js";
import { SIZE } from "./symbols.js";

const LONGEST_TAP = 12; // pixels
/** @type {PointerEvent | null} */
let pressed = null;

/** @param {SVGSVGElement} board @param {PointerEvent} event @returns {Point} */
function pointOf(board, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  return [x / SIZE, y / SIZE];
}

/** The board's handlers. @param {Pick<View, "tap" | "drag">} view @param {Floor} floor */
export const gestures = (view, floor) => ({
  onpointerdown: (/** @type {PointerEvent} */ event) => {
    pressed = event.isPrimary && event.button === 0 ? event : null; // two fingers zoom
    if (pressed) /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  },
  // A swipe would else start a fling, and the browser drops a tap that comes during one.
  ontouchmove: (/** @type {TouchEvent} */ event) => {
    if (event.touches.length === 1 && event.cancelable) event.preventDefault();
  },
  onpointerup: (/** @type {PointerEvent} */ event) => {
    if (!pressed) return;
    const board = /** @type {SVGSVGElement} */ (event.currentTarget);
    const [from, to] = [pointOf(board, pressed), pointOf(board, event)];
    const far = Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY);
    pressed = null;
    if (far > LONGEST_TAP) view.drag?.(from, to);
    else if (isInside(floor, cellAt(from))) view.tap?.(from);
    changed();
  },
});
