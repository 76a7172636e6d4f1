// The whole picture, with a handle on each corner of the board.

import { changed } from "../../app/state.js";
import { through } from "../../board/symbols.js";
import { STEPS } from "../../game/cells.js";
import { h } from "../../ui/dom.js";
import { arrowOf } from "../../views/mover.js";

/** A corner beyond the picture's edge would be out of reach.
 * @param {Point} size @param {Point} point @returns {Point} */
const within = ([width, height], [x, y]) => [
  Math.min(Math.max(x, 0), width),
  Math.min(Math.max(y, 0), height),
];

/** @param {Reading} reading whose corner it moves @param {number} index */
function handle({ size, corners }, index) {
  const [x, y] = within(size, corners[index]);
  const move = (/** @type {Point} */ point) => {
    corners[index] = within(size, point);
    changed();
  };
  const [left, top] = [x / size[0], y / size[1]].map((part) => `${(100 * part).toFixed(1)}%`);
  return h("button", {
    type: "button",
    class: "handle",
    css: { left, top },
    "aria-label": `Corner ${index + 1}, ${left} across and ${top} down`,
    onpointerdown: (/** @type {PointerEvent} */ event) =>
      /** @type {Element} */ (event.target).setPointerCapture(event.pointerId),
    onpointermove: (/** @type {PointerEvent} */ { target, pointerId, clientX, clientY }) => {
      const button = /** @type {Element} */ (target);
      const box = button.parentElement?.getBoundingClientRect();
      if (!box || !button.hasPointerCapture(pointerId)) return;
      move([((clientX - box.x) / box.width) * size[0], ((clientY - box.y) / box.height) * size[1]]);
    },
    // As on the board: a fling would swallow the next tap.
    ontouchmove: (/** @type {TouchEvent} */ event) => event.cancelable && event.preventDefault(),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      const way = arrowOf(event);
      if (!way) return;
      const far = Math.max(...size) * (event.shiftKey ? 0.05 : 0.01);
      event.preventDefault();
      move([x + far * STEPS[way][1], y + far * STEPS[way][0]]);
    },
  });
}

/** @param {string} picture its address @param {Reading} reading */
export function drawCorners(picture, reading) {
  const { size, corners } = reading;
  const d = `${through(corners.map((corner) => within(size, corner)))}z`;
  return h(
    "div",
    { class: "corners", css: { "--shape": size[0] / size[1] } },
    h("img", { src: picture, alt: "The photo", draggable: "false" }),
    h(
      "svg",
      { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" },
      h("path", { class: "beyond", d: `M0,0H${size[0]}V${size[1]}H0z${d}` }),
      h("path", { d }),
    ),
    corners.map((_, index) => handle(reading, index)),
  );
}
