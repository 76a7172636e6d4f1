// The one dialog, and what it shows.

import { changed } from "../app/state.js";
import { iconButton, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** Its button in the header opens it, unless it has a `start` of its own.
 * @typedef {{name: string, label: string, body(): Child, enter?(): void, start?(): void}} Sheet */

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

export const drawDialog = () =>
  h(
    "dialog",
    { "aria-label": shown?.label, closedby: "any", oncancel: closeDialog },
    shown &&
      h(
        "div",
        { class: `sheet ${shown.name}`, key: shown.name },
        row(
          h("h2", { class: "grow" }, shown.label),
          iconButton("close", "Close", closeDialog, { kind: "quiet" }),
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
