// The second tap of a double tap must not press the button that the first has brought there.

export const MILLISECONDS_OF_A_DOUBLE_TAP = 450;

/** The last tap or click, with the button that it pressed and that button's words.
 * @type {{x: number, y: number, time: number, button: Element | null, words: string} | undefined} */
let tap;

/** @param {Element | null} button */
const wordsOf = (button) => button?.getAttribute("aria-label") ?? button?.textContent ?? "";

/** @param {unknown} element */
const buttonOf = (element) =>
  element instanceof Element ? element.closest("button, label, input, select") : null;

addEventListener(
  "click",
  ({ clientX: x, clientY: y, detail, target }) => {
    const button = buttonOf(target);
    // A click by keyboard has no `detail`.
    if (detail) tap = { x, y, time: performance.now(), button, words: wordsOf(button) };
  },
  { capture: true },
);

/** Call this after drawing. For a moment, another button under the finger lets taps pass. */
export function guardAgainstDoubleTap() {
  const left = tap ? tap.time + MILLISECONDS_OF_A_DOUBLE_TAP - performance.now() : 0;
  if (!tap || left <= 0) return;
  const button = buttonOf(document.elementFromPoint(tap.x, tap.y));
  if (!(button instanceof HTMLElement)) return;
  if (button === tap.button && wordsOf(button) === tap.words) return;
  button.style.pointerEvents = "none";
  setTimeout(() => button.style.removeProperty("pointer-events"), left);
}
