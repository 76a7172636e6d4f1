// Open: pasted text, a file, or a position from before.

import { openLink } from "../app/position.js";
import { ask } from "../app/server.js";
import { changed, kept, notify, page } from "../app/state.js";
import { sentence } from "../game/words.js";
import { button, field, group, onInput, row, select, status } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { closeDialog, openDialog } from "./dialog.js";

const MOST_MEGABYTES = 16;
const form = { text: "", format: "", message: "", isReading: false };

/** @param {string} link @param {string | null} [note] */
async function choose(link, note) {
  closeDialog();
  if ((await openLink(link)) && note) notify(note);
}

/** One puzzle opens at once. Several are listed, and so is a failure.
 * @param {Promise<{text: string} | {file: string}>} source */
async function read(source) {
  Object.assign(form, { message: "", isReading: true });
  changed();
  try {
    /** @type {{puzzles: Entry[], note: string | null}} */
    const { puzzles, note } = await ask("open", { ...(await source), format: form.format || null });
    if (puzzles.length === 1) return await choose(puzzles[0].link, note);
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

/** Its bytes go as they are, as the readers know the encodings and the picture formats.
 * @param {Blob} file */
export const openFile = (file) =>
  read(
    new Promise((resolve, reject) => {
      if (file.size > MOST_MEGABYTES << 20)
        throw new Error(`the file is over ${MOST_MEGABYTES} MB`);
      const reader = new FileReader();
      reader.onload = () => resolve({ file: String(reader.result).split("base64,")[1] ?? "" });
      reader.onerror = () => reject(new Error("the file cannot be read"));
      reader.readAsDataURL(file);
    }),
  );

/** @param {string} title @param {Entry[]} entries */
const choices = (title, entries) =>
  h(
    "div",
    { class: "stack" },
    entries.length > 0 && [
      h("h3", {}, title),
      group(
        title,
        entries.map(({ name, link }, i) => button(name ?? `Puzzle ${i + 1}`, () => choose(link))),
        "choices",
      ),
    ],
  );

/** @type {import("./dialog.js").Sheet} */
export const openSheet = {
  name: "open",
  label: "Open",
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
        h("textarea", { rows: 5, spellcheck: "false", autofocus: true, value: form.text, oninput }),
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
