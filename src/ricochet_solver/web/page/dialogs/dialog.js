// The one dialog, and what it shows.

import { changed, notify } from "../app/state.js";
import { iconButton, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** Its button in the header opens it, unless it has a `start` of its own. While it
 * `holdsWork`, a tap beside it does not close it, and closing it can be undone.
 * @typedef {object} Sheet
 * @property {string} name @property {string} label @property {() => Child} body
 * @property {() => void} [enter] @property {() => void} [start] @property {() => boolean} [holdsWork] */

/** @type {Sheet | null} */
let shown = null;

export const isDialogOpen = () => shown !== null;

/** @param {Sheet} sheet */
export function openDialog(sheet) {
  shown = sheet;
  sheet.enter?.();
  changed();
}

export function closeDialog() {
  shown = null;
  changed();
}

/** Close the dialog at the player's wish. */
function dismiss() {
  const sheet = shown;
  closeDialog();
  if (!sheet?.holdsWork?.()) return;
  notify(`${sheet.label} was closed unfinished.`, {
    label: "Go back",
    act: () => openDialog(sheet),
  });
}

export const drawDialog = () =>
  h(
    "dialog",
    {
      "aria-label": shown?.label,
      closedby: shown?.holdsWork?.() ? "closerequest" : "any",
      oncancel: dismiss,
    },
    shown &&
      h(
        "div",
        { class: `sheet ${shown.name}`, key: shown.name },
        row(
          h("h2", { class: "grow" }, shown.label),
          iconButton("close", "Close", dismiss, { kind: "quiet" }),
        ),
        shown.body(),
      ),
  );

/** Once it is drawn, open or close the element to match. */
export function settleDialog() {
  const dialog = document.querySelector("dialog");
  if (shown && !dialog?.open) dialog?.showModal();
  if (!shown && dialog?.open) dialog.close();
}
