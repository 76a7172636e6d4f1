// One level, to play.

import { events, page } from "../app/state.js";
import { drawBoard } from "../board/board.js";
import { animate } from "../board/motion.js";
import { zoomButton } from "../board/zoom.js";
import { counted } from "../game/words.js";
import { button, card, iconButton, row, spoken, status } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { goalLine, moveList } from "../ui/pieces.js";
import { Mover } from "../views/mover.js";
import { hintCard, hinted, nextHint } from "./hints.js";
import { go, LEVELS, nameOf, parOf } from "./levels.js";
import { isAtPar, isWaiting, progressOf, save, storageNote } from "./progress.js";

let level = LEVELS[0];

const mover = new Mover(
  () => progressOf(level).trail,
  () => {
    const progress = progressOf(level);
    const { moves } = progress.trail;
    if (mover.round.isSolved && moves.length < (progress.best?.length ?? Infinity)) {
      progress.best = [...moves];
    }
    save(level);
  },
);

/** @param {Level} chosen */
export function enter(chosen) {
  level = chosen;
  page.position = level.position;
  events.dispatchEvent(new Event("position"));
}

/** @param {number} length */
function verdict(length) {
  if (!length) return "This level is solved as it stands.";
  const solved = `Solved in ${counted(length, "move")}`;
  if (length <= level.bound) return `${solved}: that is par!`;
  return level.moves ? `${solved}, ${length - level.bound} over par.` : `${solved}.`;
}

/** The buttons after a solution. The next level is the first unsolved one, wrapping round. */
function afterwards() {
  const next = [...LEVELS.slice(level.number), ...LEVELS].find(isWaiting);
  return row(
    button(next ? "Next level" : "Finish", () => go(next?.number ?? 0), { kind: "primary grow" }),
    mover.round.made.length > 0 &&
      button("Play again", () => mover.rewind(Infinity), { kind: "grow" }),
  );
}

function score() {
  const { best } = progressOf(level);
  const isBest = isAtPar(level);
  return h(
    "div",
    { class: "score" },
    h("b", {}, parOf(level)),
    best &&
      h("small", { class: isBest ? "par" : "" }, icon(isBest ? "star" : "tick"), [
        spoken("Your "),
        "best ",
        best.length,
      ]),
  );
}

/** @param {number} step */
function turnTo(step) {
  if (LEVELS[level.number + step - 1]) go(level.number + step);
}

const header = () =>
  h(
    "header",
    { class: "level" },
    button([icon("levels"), "Levels"], () => go(0), { kind: "quiet" }),
    h("h1", {}, `Level ${level.number} `, h("small", {}, `of ${LEVELS.length}`)),
    row(
      iconButton("back", "Level before", () => turnTo(-1), {
        kind: "quiet",
        off: level.number === 1,
      }),
      iconButton("next", "Level after", () => turnTo(1), {
        kind: "quiet",
        off: level.number === LEVELS.length,
      }),
    ),
  );

export function drawLevel() {
  const [{ position }, { isSolved, made }] = [level, mover.round];
  const scene = isSolved ? mover.scene() : { ...mover.scene(), drawn: hinted(level) };
  const message = isSolved
    ? status(verdict(made.length), "good")
    : mover.advice(!progressOf(level).hints);
  return [
    header(),
    h(
      "main",
      { key: level.number },
      h("div", { class: "goal" }, goalLine(position, nameOf(level)), zoomButton(position), score()),
      h("div", { class: "stage" }, drawBoard(position, scene, false, mover)),
      h(
        "div",
        { id: "panel", tabindex: -1 },
        card("", mover.controls(undefined, message), isSolved && afterwards()),
        !isSolved && hintCard(level),
        made.length > 0 && card("Your moves", moveList(position, made)),
        storageNote(),
      ),
    ),
  ];
}

export const slideRobots = () => animate(level.position, mover.round.made);

/** Handle a key, and say whether it was used. @param {KeyboardEvent} event */
export function levelKey(event) {
  const step = { "[": -1, "]": 1 }[event.key]; // some keyboards need Alt for these
  if (step && !event.metaKey) turnTo(step);
  else if (event.altKey) return false;
  else if (mover.key(event)) return true;
  else if (event.ctrlKey || event.metaKey) return false;
  else if (event.key === "Escape") go(0);
  else if (["h", "?"].includes(event.key.toLowerCase()) && !mover.round.isSolved) nextHint(level);
  else return false;
  return true;
}
