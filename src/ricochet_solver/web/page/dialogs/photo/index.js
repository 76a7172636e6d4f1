// Photo: read a picture of the table. The board changes only once the player has confirmed it.

import { base64Of, blobOf } from "../../app/files.js";
import { edit, go, remember } from "../../app/position.js";
import { ask } from "../../app/server.js";
import { changed, kept, page, ruleOfNewGames } from "../../app/state.js";
import { sentence } from "../../game/words.js";
import { aside, button, onInput, row, status } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { seeBest } from "../../views/solve.js";
import { closeDialog, openDialog } from "../dialog.js";
import { Check } from "./check.js";
import { drawCorners } from "./corners.js";
import { checkControls, drawOverlay, onCheckKey } from "./overlay.js";

const MOST_MEGABYTES = 64;

/** `changes` are the options to read it with. It is being read while there is `work`.
 * @typedef {object} Photo
 * @property {Blob} file @property {string} picture @property {Props} changes
 * @property {string} message @property {boolean} showsCorners
 * @property {AbortController} [work] @property {Reading} [reading] @property {Check} [check] */

/** @type {Photo | undefined} */
let photo;

/** @param {Blob} file @param {Props} changes @returns {Photo} */
function begin(file, changes) {
  photo?.work?.abort();
  for (const old of [photo?.picture, photo?.check?.picture]) URL.revokeObjectURL(old ?? "");
  photo = { file, changes, picture: URL.createObjectURL(file), message: "", showsCorners: false };
  openDialog(photoSheet);
  return photo;
}

/** @param {Photo} it @param {Reading} reading */
function take(it, reading) {
  URL.revokeObjectURL(it.check?.picture ?? "");
  it.reading = reading;
  it.check = reading.refusal === null ? new Check(reading) : undefined;
  it.showsCorners = !it.check;
  it.message = reading.refusal ?? "";
}

/** @param {Photo} it */
async function read(it) {
  it.work = new AbortController();
  try {
    const request = { changes: it.changes, corners: it.reading?.corners };
    const file = await base64Of(it.file, MOST_MEGABYTES);
    take(it, await ask("photo", { file, ...request }, it.work.signal));
  } catch (error) {
    it.message = error instanceof Error ? error.message : String(error);
  }
  it.work = undefined;
  changed();
}

/** Read a photo, under the rules that a new deal would get. @param {Blob} file */
export function openPhoto(file) {
  const changes = { rule: ruleOfNewGames(), no_rebound: !page.position.rebound };
  if (page.catalogue.readsPhotos) read(begin(file, changes));
  else openDialog(photoSheet);
}

/** @param {NonNullable<Given["photo"]>} given */
export function openGivenPhoto({ file, changes, reading }) {
  take(begin(blobOf(file), changes), reading);
}

/** The file input that opens a phone's camera. An open dialog has to hold it, as all else is inert. */
export function cameraInput() {
  const onchange = onInput((input) => {
    if (input.files?.[0]) openPhoto(input.files[0]);
    input.value = "";
  });
  const props = { type: "file", accept: "image/*", hidden: true, onchange };
  return h("input", { ...props, id: "camera", capture: "environment" });
}

const takePhoto = () => document.getElementById("camera")?.click();

/** @param {Photo} it @param {Check} check @param {() => void} then */
async function confirm(it, check, then) {
  const { position } = check;
  const rank = (/** @type {Placed} */ { name }) => check.names.indexOf(name);
  const robots = position.robots.toSorted((a, b) => rank(a) - rank(b));
  const isShown = await edit(() => ({ ...position, robots, tiles: null }));
  if (!isShown) [it.message, page.notice] = [page.notice, ""];
  else {
    closeDialog();
    then();
  }
  changed();
}

/** @param {Photo} it @param {Check} check */
function checking(it, check) {
  const off = Boolean(check.lack);
  const use = (/** @type {() => void} */ then) => () => {
    remember();
    confirm(it, check, then);
  };
  const [verb, view] = kept.night.phase === "setup" ? ["Play it", "play"] : ["Use it", "night"];
  return [
    drawOverlay(check),
    checkControls(check),
    status(it.message && sentence(it.message), "warning"),
    row(
      button("Corners", () => Object.assign(it, { showsCorners: true, message: "" })),
      button(
        verb,
        use(() => go(view)),
        { kind: "grow", off },
      ),
      button("Solve it", use(seeBest), { kind: "primary grow", off }),
    ),
  ];
}

/** @param {Photo} it @param {Reading} reading */
const cornering = (it, reading) => [
  drawCorners(it.picture, reading),
  status(it.work ? "Reading…" : it.message && sentence(it.message), it.work ? "lead" : "warning"),
  aside("Drag the four handles to the corners of the board’s cells, or use the arrow keys."),
  row(
    it.check && button("Back", () => Object.assign(it, { showsCorners: false, message: "" })),
    button("Another photo", takePhoto, { kind: "grow" }),
    button("Read again", () => read(it), { kind: "primary grow", off: Boolean(it.work) }),
  ),
];

/** @param {Photo} it */
const waiting = ({ work, message }) => [
  row(
    work && h("span", { class: "spinner" }),
    status(work ? "Reading the photo…" : sentence(message), work ? "lead" : "warning grow"),
  ),
  !work && button([icon("photo"), "Another photo"], takePhoto),
];

const withoutExtra = () => [
  h(
    "p",
    {},
    page.catalogue.isInBrowser
      ? "This site cannot read photos. Enter the board under Board, which takes nine taps."
      : "Reading a photo needs an extra. Install it from the program's folder, and start “ricochet play” again:",
  ),
  !page.catalogue.isInBrowser && h("code", {}, 'pip install ".[photo]"'),
];

/** @type {import("../dialog.js").Sheet} */
export const photoSheet = {
  name: "photo",
  label: "Photo",
  start: () => (page.catalogue.readsPhotos ? takePhoto() : openDialog(photoSheet)),
  holdsWork: () => Boolean(photo?.reading),
  body() {
    if (!photo) return withoutExtra();
    const { reading } = photo;
    const check = photo.showsCorners ? undefined : photo.check;
    if (!reading) return [cameraInput(), waiting(photo)];
    const [picture, ...controls] = check ? checking(photo, check) : cornering(photo, reading);
    const onkeydown = check && ((/** @type {KeyboardEvent} */ event) => onCheckKey(check, event));
    return [
      cameraInput(),
      h(
        "div",
        { class: "beside", key: Boolean(check), onkeydown },
        picture,
        h("div", { class: "stack" }, controls),
      ),
    ];
  },
};
