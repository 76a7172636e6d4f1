// Share: the position as a link, a game ID, a picture or any format that can be written.

import { ask } from "../app/server.js";
import { changed, kept, page } from "../app/state.js";
import { sentence } from "../game/words.js";
import { aside, button, field, row, select, status } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** The formats that do not end in `.txt`. */
const ENDINGS = new Map([
  ["json", "json"],
  ["svg", "svg"],
  ["pddl", "pddl"],
  ["asp", "lp"],
]);
const shown = { format: "json", text: "", error: "", news: "" };

/** A picture has the moves of the view that is open. */
function movesInView() {
  if (kept.view === "solve") return kept.solution?.moves;
  return kept.view === "play" ? kept.trail.moves : [];
}

async function write(format = shown.format) {
  Object.assign(shown, { format, text: "", error: "", news: "" });
  const request = { link: page.position.link, format, moves: movesInView() };
  const reply = await ask("export", request).catch(({ message }) => ({ error: sentence(message) }));
  if (format === shown.format) Object.assign(shown, reply);
  changed();
}

/** A page that a phone reaches over plain HTTP has no `navigator.clipboard`. @param {string} id */
function copy(id) {
  /** @type {HTMLInputElement} */ (document.getElementById(id)).select();
  shown.news = document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.";
}

function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([shown.text, "\n"]));
  link.download = `ricochet.${ENDINGS.get(shown.format) ?? "txt"}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {string} label @param {string} id @param {string} value */
const copyable = (label, id, value) =>
  h(
    "div",
    { class: "row low" },
    field(label, h("input", { id, value, readonly: true })),
    button("Copy", () => copy(id), { label: `Copy the ${id}` }),
  );

/** @type {import("./dialog.js").Sheet} */
export const shareSheet = {
  name: "share",
  label: "Share",
  enter: write,
  body() {
    const { link, id, also, limit, rebound } = page.position;
    const formats = [...page.catalogue.written.map((name) => [name]), ["svg", "svg (a picture)"]];
    const traits = { kind: "grow", off: !shown.text };
    const hasHouseRules = limit !== null || !rebound || also.length > 0;
    return [
      copyable("Link", "link", `${location.origin}${location.pathname}#${link}`),
      id && copyable("Game ID", "ID", id),
      id &&
        hasHouseRules &&
        aside("Only the link holds a limit, “No rebounds” and further targets."),
      select("Format", shown.format, formats, write),
      field(
        "Text",
        h("textarea", {
          id: "text",
          rows: 6,
          wrap: shown.text.includes("\n") ? "off" : "soft",
          readonly: true,
          value: shown.text,
        }),
      ),
      row(
        button("Copy the text", () => copy("text"), traits),
        button("Download", download, traits),
      ),
      status(shown.error || shown.news, shown.error && "warning"),
    ];
  },
};
