// A pack has no solver, so its hints tell of one solution, from the start position.

import { Round } from "../game/round.js";
import { called, counted, moversOf } from "../game/words.js";
import { button, card, row, status } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moveList } from "../ui/pieces.js";
import { answerOf, lackOf } from "./levels.js";
import { progressOf, save } from "./progress.js";

/** The moves that have been given away. @param {Level} level */
const toldOf = (level) => answerOf(level)?.slice(0, Math.max(progressOf(level).hints - 1, 0)) ?? [];

/** How many of the player's moves are the first of these. @param {Level} level @param {Move[]} moves */
function followed(level, moves) {
  const made = progressOf(level).trail.moves;
  const first = made.findIndex((move, i) => `${move}` !== `${moves[i]}`);
  return first < 0 ? made.length : first;
}

/** @param {Level} level @param {number} hints */
function setHints(level, hints) {
  progressOf(level).hints = hints;
  save(level);
}

/** Show one more hint, passing over the moves that the player has found. @param {Level} level */
export function nextHint(level) {
  const [{ hints }, moves] = [progressOf(level), answerOf(level)];
  if (!moves || hints > moves.length) return;
  setHints(level, hints ? Math.max(hints, followed(level, moves) + 1) + 1 : 1);
}

/** The given moves that lie ahead, while the player keeps to them. @param {Level} level */
export function hinted(level) {
  const [told, { length }] = [toldOf(level), progressOf(level).trail.moves];
  return followed(level, told) < length ? [] : new Round(level.position, told).made.slice(length);
}

/** @param {Level} level @param {Move[]} moves */
function words(level, moves) {
  const [{ position }, told] = [level, toldOf(level)];
  const [agreed, { length }] = [followed(level, told), progressOf(level).trail.moves];
  const robots = `${level.moves ? "Par can be made" : "It can be done"} with ${moversOf(position, moves)}.`;
  if (agreed === told.length) return robots;
  if (agreed < length) {
    return `Hints count from the start: take back ${counted(length - agreed, "move")} to follow them.`;
  }
  const [robot, way] = told[told.length - 1];
  return `${robots} Move ${told.length}: ${called(position, robot)} goes ${way}.`;
}

/** @param {Level} level */
export function hintCard(level) {
  const [{ hints }, moves, told] = [progressOf(level), answerOf(level), toldOf(level)];
  const { position } = level;
  if (!moves) return card("", status(lackOf(level), "warning"));
  const off = hints > moves.length;
  return card(
    "",
    row(
      !hints && h("h2", { class: "grow" }, "Hint"),
      status(hints > 0 && words(level, moves), "grow hint"),
      button(hints ? "The next move?" : "Which robots?", () => nextHint(level), { off }),
    ),
    !level.moves && status(lackOf(level), "warning"),
    told.length > 0 && moveList(position, new Round(position, told).made),
    hints > 0 && button("Hide hints", () => setHints(level, 0)),
  );
}
