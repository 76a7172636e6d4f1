// The pack on paper: the rules, the levels and the answers. None of it depends on the player.

import { drawBoard } from "../board/board.js";
import { same } from "../game/cells.js";
import { Round } from "../game/round.js";
import { called } from "../game/words.js";
import { h, patch } from "../ui/dom.js";
import { goalLine, moveList } from "../ui/pieces.js";
import { answerOf, LEVELS, lackOf, nameOf, parOf, summary, TITLE } from "./levels.js";
import { drawRules, logo } from "./rules.js";

const LONGEST_SMALL_SIDE = 22; // cells; a larger board gets the whole width of the page

/** @param {Level} level @param {Child[]} content */
function figure(level, ...content) {
  const { width, height } = level.position;
  return h(
    "article",
    { class: Math.max(width, height) > LONGEST_SMALL_SIDE && "large" },
    h("h3", {}, h("b", {}, level.number), nameOf(level), h("span", {}, parOf(level))),
    content,
  );
}

/** Name each target that a robot covers, as on paper it cannot be moved. @param {Position} position */
function coveredTargets(position) {
  const goals = [{ name: position.lead, cell: position.target }, ...position.also];
  return goals.map(({ name, cell }) => {
    const over = position.robots.find((robot) => same(robot.cell, cell));
    const target = name === null ? "vortex" : `target of ${called(position, name)}`;
    return over && h("p", {}, `The ${target} is under ${called(position, over.name)}.`);
  });
}

/** Draw a level with a box to write in for each move of par. @param {Level} level */
function question(level) {
  const { position, moves } = level;
  const boxes = moves?.map((_, i) => h("li", {}, i + 1));
  return figure(
    level,
    drawBoard(position, { made: [] }, false),
    h("div", { class: "goal" }, goalLine(position)),
    coveredTargets(position),
    boxes ? h("ol", { class: "boxes" }, boxes) : h("p", {}, lackOf(level)),
  );
}

/** @param {Level} level */
function answer(level) {
  const [{ position }, moves] = [level, answerOf(level)];
  if (!moves?.length) {
    return figure(level, h("p", {}, moves ? "It is solved as it stands." : lackOf(level)));
  }
  const { made } = new Round(position, moves);
  return figure(
    level,
    drawBoard(position, { made: [], drawn: made }, false),
    moveList(position, made),
    !level.moves && h("p", {}, lackOf(level)),
  );
}

/** Hundreds of boards take a while to draw, so that waits until someone prints. */
export function layOutBooklet() {
  if (document.getElementById("booklet")) return;
  const booklet = Object.assign(document.createElement("div"), { id: "booklet" });
  patch(booklet, [
    h(
      "section",
      { class: "cover" },
      h("h1", {}, logo(), h("bdi", {}, TITLE)),
      h("p", {}, `${summary()}. The answers are at the back.`),
      h("h2", {}, "How to play"),
      drawRules(),
    ),
    h("section", { class: "questions" }, LEVELS.map(question)),
    h("section", { class: "answers" }, h("h2", {}, "Answers"), LEVELS.map(answer)),
  ]);
  document.body.append(booklet);
}
