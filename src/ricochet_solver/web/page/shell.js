// The frame round the views: tabs, the goal, the board and messages.

import { go, turn } from "./app/position.js";
import { changed, kept, notify, page } from "./app/state.js";
import { drawBoard } from "./board/board.js";
import { animate } from "./board/motion.js";
import { zoomButton } from "./board/zoom.js";
import { drawDialog, isDialogOpen, openDialog, settleDialog } from "./dialogs/dialog.js";
import { openSheet } from "./dialogs/open.js";
import { cameraInput, photoSheet } from "./dialogs/photo/index.js";
import { settingsSheet } from "./dialogs/settings.js";
import { shareSheet } from "./dialogs/share.js";
import { HOW_TO_PLAY, sentence } from "./game/words.js";
import { button, iconButton } from "./ui/controls.js";
import { h, patch } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { goalLine } from "./ui/pieces.js";
import { guardAgainstDoubleTap } from "./ui/taps.js";
import { nightView } from "./views/night/index.js";
import { playView } from "./views/play.js";
import { setupView } from "./views/setup/index.js";
import { solveView } from "./views/solve.js";

// A new tab or dialog is one more entry here, and an icon of its name.
const VIEWS = [playView, solveView, setupView, nightView];
const SHEETS = [photoSheet, openSheet, shareSheet, settingsSheet];

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
/** @type {View | undefined} */
let entered;

const present = () => VIEWS.find(({ name }) => name === kept.view) ?? playView;

/** Make the open view start again, after the position has been replaced. */
export function reenter() {
  entered?.leave?.();
  entered = undefined;
}

const title = () => h("h1", {}, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "Ricochet"));

/** @param {View} view */
function header(view) {
  const tabs = VIEWS.map(({ name, label }) =>
    button([icon(name), label], () => go(name), { pressed: name === view.name }),
  );
  const tools = SHEETS.map((sheet) =>
    button(
      [icon(sheet.name), h("span", {}, sheet.label)],
      sheet.start ?? (() => openDialog(sheet)),
      {
        label: sheet.label,
        kind: "quiet",
      },
    ),
  );
  return h(
    "header",
    {},
    title(),
    h("nav", { "aria-label": "Views" }, tabs),
    h("div", { class: "tools" }, tools, !isDialogOpen() && cameraInput()),
  );
}

function goal() {
  return h(
    "div",
    { class: "goal" },
    goalLine(page.position),
    zoomButton(page.position),
    iconButton("anticlockwise", "Turn the board left", () => turn(3), { kind: "quiet" }),
    iconButton("clockwise", "Turn the board right", () => turn(1), { kind: "quiet" }),
  );
}

/** A lasting message that the player has not dismissed. */
const condition = () => [...page.conditions.values()].find(({ isDismissed }) => !isDismissed);

function dismiss() {
  if (page.notice) notify("");
  else Object.assign(condition() ?? {}, { isDismissed: true });
}

function offerButton() {
  const { offer } = page;
  const accept = () => {
    notify("");
    offer?.act();
  };
  return offer && button(offer.label, accept);
}

function notice() {
  const text = page.notice || condition()?.text;
  return h(
    "div",
    { class: "notice", role: "alert" },
    text && [
      h("p", { class: "grow" }, sentence(text)),
      offerButton(),
      iconButton("close", "Dismiss", dismiss, { kind: "quiet" }),
    ],
  );
}

/** Draw what stands in the board's place until there is a position. */
export function drawWaiting() {
  const text = [...page.conditions.values()].at(-1)?.text ?? "Loading.";
  const lines = [h("p", {}, HOW_TO_PLAY), h("p", { role: "status" }, h("b", {}, sentence(text)))];
  patch(root, h("main", { class: "waiting" }, title(), lines, offerButton()));
}

export function draw() {
  const view = present();
  if (view !== entered) {
    reenter();
    entered = view;
    view.enter?.();
  }
  const [scene, focused] = [view.scene(), document.activeElement];
  document.documentElement.dataset.theme = kept.settings.theme;
  patch(root, [
    header(view),
    h(
      "main",
      { class: scene.small ? "small" : "" },
      goal(),
      h("div", { class: "stage" }, drawBoard(page.position, scene, kept.settings.allTargets, view)),
      h("div", { id: "panel", key: `${view.name} ${view.part?.()}`, tabindex: -1 }, view.panel()),
      notice(),
    ),
    drawDialog(),
  ]);
  settleDialog();
  guardAgainstDoubleTap();
  animate(page.position, scene.made);
  // The keyboard goes on from the panel when the button that it was on has gone.
  if (!focused?.isConnected && document.activeElement === document.body) {
    const panel = document.querySelector("dialog[open]") ?? document.getElementById("panel");
    if (panel instanceof HTMLElement) panel.focus({ preventScroll: true });
  }
}

/** Whether keys and pasted text belong to a field or a dialog. @param {Event} event */
export const isForField = ({ target }) =>
  isDialogOpen() ||
  (target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])"));

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const isOnControl = event.target instanceof Element && event.target.matches("button, input");
  if (isForField(event) || (event.key === " " && isOnControl)) return;
  const quarters = { "[": 3, "]": 1 }[event.key];
  if (quarters && !event.metaKey) turn(quarters);
  else if (event.key === "?") openDialog(settingsSheet);
  else if (event.key === "Escape") dismiss();
  else if (event.altKey || !present().key?.(event)) return;
  event.preventDefault();
  changed();
}
