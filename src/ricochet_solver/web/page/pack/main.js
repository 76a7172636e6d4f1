// Start a level pack. The address ends in the number of the level that is open, if one is.

import { changed, events } from "../app/state.js";
import { patch } from "../ui/dom.js";
import { guardAgainstDoubleTap } from "../ui/taps.js";
import { layOutBooklet } from "./booklet.js";
import { LEVELS, TITLE } from "./levels.js";
import { drawList, listKey, tileOf } from "./list.js";
import { drawLevel, enter, levelKey, slideRobots } from "./play.js";
import { onStorage } from "./progress.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {Level | undefined} */
let open;
let wasSolved = false;

/** @param {Element | null} element */
function focus(element, preventScroll = true) {
  if (element instanceof HTMLElement) {
    element.focus({ preventScroll });
  }
}

function draw() {
  const [left, focused] = [open, document.activeElement];
  open = LEVELS[Number(location.hash.slice(1)) - 1];
  if (open && open !== left) enter(open);
  patch(root, open ? drawLevel() : drawList());
  if (open) slideRobots();
  guardAgainstDoubleTap();

  const [panel, onward] = ["#panel", "#panel .primary"].map((it) => root.querySelector(it));
  if (open !== left) {
    document.title = open ? `Level ${open.number} · ${TITLE}` : TITLE;
    scrollTo(0, 0);
  }
  // The keyboard goes on from the level that was left, from the way on once a level is solved,
  // and from the panel when the button that it was on has gone.
  if (left && !open) {
    const isComplete = !root.querySelector(".primary");
    focus(tileOf(left.number), isComplete); // The news of a complete pack is at the top.
  } else if (onward && !wasSolved && open === left) focus(onward);
  else if (!focused?.isConnected) focus(panel);
  wasSolved = onward !== null;
}

events.addEventListener("change", draw);
addEventListener("hashchange", changed);
addEventListener("resize", changed);
addEventListener("storage", (event) => {
  onStorage(event);
  changed();
});
addEventListener("keydown", (event) => {
  if (!(open ? levelKey(event) : listKey(event))) return;
  event.preventDefault();
  changed();
});
addEventListener("beforeprint", layOutBooklet);
matchMedia("print").addEventListener("change", layOutBooklet);
history.scrollRestoration = "manual";
draw();
