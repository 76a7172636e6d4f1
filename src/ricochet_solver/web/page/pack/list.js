// The list of levels, with how far the player has got.

import { counted } from "../game/words.js";
import { button, card, row, spoken } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { arrowOf } from "../views/mover.js";
import { layOutBooklet } from "./booklet.js";
import { go, LEVELS, nameOf, parOf, summary, TITLE } from "./levels.js";
import {
  bringBack,
  forget,
  isAtPar,
  isForgotten,
  isSolved,
  isWaiting,
  progressOf,
  storageNote,
} from "./progress.js";
import { drawRules, logo } from "./rules.js";

const KEYS = [
  ["Arrows", "Move the chosen robot"],
  ["A robot's letter, or 1 to 9", "Choose it"],
  ["Backspace, Home", "Take back a move, or all"],
  ["H or ?", "A hint"],
  ["[ and ]", "The level before, and after"],
  ["Esc", "This list"],
];

/** A level that was read from a game ID is called by it, which helps nobody to choose. @param {Level} level */
const isNamed = ({ position }) => Boolean(position.name) && position.name !== position.id;

/** @param {Level} level */
function tile(level) {
  const { best } = progressOf(level);
  const kind = isAtPar(level) ? "par" : best ? "solved" : "";
  const content = [
    h("b", {}, spoken("Level "), level.number, best && icon(kind === "par" ? "star" : "tick")),
    isNamed(level) && nameOf(level),
    h("small", {}, parOf(level)),
    best && spoken(`solved in ${counted(best.length, "move")}`),
  ];
  return h(
    "li",
    {},
    button(content, () => go(level.number), { kind }),
  );
}

function standing() {
  const total = LEVELS.filter(({ status }) => status !== "no_solution").length;
  const [solved, atPar] = [isSolved, isAtPar].map((is) => LEVELS.filter(is).length);
  const next = LEVELS.find(isWaiting);
  const count = total && !next ? "Pack complete!" : `${solved} of ${total} solved`;
  const verb = solved ? "Go on with" : "Start with";
  return card(
    "",
    h(
      "div",
      { class: "row spread" },
      h(
        "p",
        { class: "count" },
        total ? count : "Nothing to solve",
        h("small", {}, summary(), solved > 0 && ` · ${atPar} at par`),
      ),
      next && button(`${verb} level ${next.number}`, () => go(next.number), { kind: "primary" }),
    ),
    h("div", { class: "sand", css: { "--left": solved / (total || 1) } }),
    storageNote(),
  );
}

function printBooklet() {
  layOutBooklet(); // not every phone says when it is about to print
  print();
}

function startAfresh() {
  if (confirm("Forget your progress on every level of this pack?")) forget(LEVELS);
}

export function drawList() {
  const keys = KEYS.map(([key, does]) => [h("dt", {}, key), h("dd", {}, does)]);
  return [
    h(
      "header",
      {},
      h("h1", { class: "grow" }, logo(), h("bdi", {}, TITLE)),
      button([icon("print"), "Print"], printBooklet, { kind: "quiet" }),
    ),
    h(
      "main",
      { class: "pack stack" },
      standing(),
      h(
        "details",
        { class: "card", open: !LEVELS.some(isSolved) },
        h("summary", {}, "How to play"),
        drawRules(),
      ),
      h(
        "ol",
        { id: "levels", class: LEVELS.some(isNamed) && "named", "aria-label": "Levels" },
        LEVELS.map(tile),
      ),
      card("Keys", h("dl", { class: "keys" }, keys)),
      row(
        button("Forget my progress", startAfresh),
        LEVELS.some(isForgotten) && button("Bring it back", () => bringBack(LEVELS)),
      ),
    ),
  ];
}

/** @param {number} number */
export const tileOf = (number) => document.querySelector(`#levels > :nth-child(${number}) > *`);

/** The arrows go from tile to tile. @param {KeyboardEvent} event */
export function listKey(event) {
  const [way, list] = [arrowOf(event), document.getElementById("levels")];
  const at = [...(list?.children ?? [])].findIndex((it) => it.contains(document.activeElement));
  if (!way || !list || at < 0 || event.altKey || event.metaKey) return false;
  const columns = getComputedStyle(list).gridTemplateColumns.split(" ").length;
  const tile = tileOf(at + 1 + { left: -1, right: 1, up: -columns, down: columns }[way]);
  if (tile instanceof HTMLElement) tile.focus();
  return tile !== null;
}
