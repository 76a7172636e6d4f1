// Open: pasted text, a file, or a position from before.

import { base64Of } from "../app/files.js";
import { attemptAt, isAtNight } from "../app/history.js";
import { go, openLink } from "../app/position.js";
import { ask } from "../app/server.js";
import { changed, kept, notify, page } from "../app/state.js";
import { counted, sentence } from "../game/words.js";
import { button, field, group, onInput, row, select, status } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { closeDialog, openDialog } from "./dialog.js";
import { openPhoto } from "./photo/index.js";

const MOST_MEGABYTES = 16;
const form = { text: "", format: "", message: "", isReading: false };

/** @param {string} link @param {string | null} [note] */
async function choose(link, note) {
  closeDialog();
  form.format = "";
  // A game night stays on its own board, so its view is no place for another puzzle.
  const leaveNight = () => kept.view === "night" && kept.night.link && !isAtNight() && go("play");
  if ((await openLink(link, leaveNight)) && note) notify(note, page.offer);
}

/** One puzzle opens at once. Several are listed, and so is a failure.
 * @param {Promise<{text: string} | {file: string}>} source @param {Blob} [file] */
async function read(source, file) {
  Object.assign(form, { message: "", isReading: true });
  changed();
  try {
    /** @type {{puzzles: Entry[], note: string | null, isPhoto?: true}} */
    const reply = await ask("open", { ...(await source), format: form.format || null });
    if (file && reply.isPhoto) return openPhoto(file);
    const { puzzles, note } = reply;
    if (puzzles.length === 1) {
      return await choose(puzzles[0].link, [puzzles[0].note, note].filter(Boolean).join("; "));
    }
    page.given = puzzles;
    form.message = sentence(note ?? `choose one of the ${puzzles.length} puzzles`);
  } catch (error) {
    form.message = sentence(error instanceof Error ? error.message : String(error));
  } finally {
    form.isReading = false;
    changed();
  }
  openDialog(openSheet);
}

/** @param {string} text */
export function openText(text) {
  form.text = text;
  return read(Promise.resolve({ text }));
}

/** Send a file as bytes, since the server knows encodings, and pictures that have no type.
 * @param {Blob} file */
export function openFile(file) {
  if (/^image\/(?!svg)/.test(file.type)) return openPhoto(file);
  const source = base64Of(file, MOST_MEGABYTES).then((text) => ({ file: text }));
  return read(source, file);
}

/** How far the player had got with a position. @param {string} link */
function movesOn(link) {
  const { length } = attemptAt(link).trail.moves;
  return length > 0 && h("small", {}, counted(length, "move"));
}

/** @param {string} title @param {Entry[]} entries */
const choices = (title, entries) =>
  h(
    "div",
    { class: "stack" },
    entries.length > 0 && [
      h("h3", {}, title),
      group(
        title,
        entries.map(({ name, link, note }, i) =>
          button([name ?? `Puzzle ${i + 1}`, movesOn(link)], () => choose(link, note)),
        ),
        "choices",
      ),
    ],
  );

/** @type {import("./dialog.js").Sheet} */
export const openSheet = {
  name: "open",
  label: "Open",
  start() {
    Object.assign(form, { text: "", format: "", message: "" });
    openDialog(openSheet);
  },
  holdsWork: () => Boolean(form.text.trim()),
  body() {
    const oninput = onInput(({ value }) => Object.assign(form, { text: value, message: "" }));
    const onchange = onInput((input) => {
      if (input.files?.[0]) openFile(input.files[0]);
      input.value = "";
    });
    const formats = [["", "Recognise it"], ...page.catalogue.read.map((name) => [name])];
    const traits = { kind: "primary grow", off: !form.text.trim() || form.isReading };
    return [
      field(
        "Paste a game ID, a link or any puzzle",
        h("textarea", { rows: 3, spellcheck: "false", autofocus: true, value: form.text, oninput }),
      ),
      select("Format", form.format, formats, (format) => Object.assign(form, { format })),
      row(
        h(
          "label",
          { class: "button grow" },
          "Choose a file",
          h("input", { type: "file", class: "unseen", onchange }),
        ),
        button("Open the text", () => openText(form.text), traits),
      ),
      status(form.isReading ? "Reading…" : form.message, form.message && "warning"),
      choices("Puzzles", page.given.length > 1 ? page.given : []),
      choices("Earlier positions", kept.recent),
    ];
  },
};
