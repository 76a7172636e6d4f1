// Hints, a level at a time, from wherever the player has got to.

import { Search } from "../app/search.js";
import { kept, page } from "../app/state.js";
import { Round } from "../game/round.js";
import { called, capital, counted, moversOf, unproven } from "../game/words.js";
import { button, card, row, status } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moveList } from "../ui/pieces.js";

const [LENGTH, ROBOTS, NEXT_MOVE, ALL_MOVES] = [1, 2, 3, 4];
const OFFERS = ["How many moves?", "Which robots?", "The next move?", "All the moves?"];
const search = new Search("Looking for a hint…");

export async function nextHint() {
  const level = (kept.hint?.level ?? 0) + 1;
  if (level > ALL_MOVES || search.isRunning) return;
  const request = { link: page.position.link, moves: kept.trail.moves, simplest: level > LENGTH };
  const within = page.position.limit === null ? "" : " within the limit";
  const none = request.moves.length
    ? `There is no solution from here${within}. Take a move back.`
    : `This puzzle has no solution${within}.`;
  // From the robots on, all levels speak of one solution. A search that gave up would do so again.
  const isKnown = level > ROBOTS || kept.hint?.bound !== undefined;
  const found = isKnown ? kept.hint : await search.solve(request, none);
  if (found) kept.hint = { ...found, level };
}

export const isHinting = () => Boolean(kept.hint || search.isRunning || search.outcome);

/** A hint holds while the player follows it. @param {Move | undefined} move */
export function hintAfter(move) {
  const { hint } = kept;
  search.forget();
  const follows = hint && hint.level >= NEXT_MOVE && `${hint.moves[0]}` === `${move}`;
  const level = hint?.level === ALL_MOVES ? ALL_MOVES : ROBOTS;
  const bound = hint?.bound && hint.bound - 1;
  kept.hint =
    follows && hint.moves.length > 1 ? { level, moves: hint.moves.slice(1), bound } : null;
}

/** The moves that have been given away. */
export function hinted() {
  const { hint, trail } = kept;
  if (!hint || hint.level < NEXT_MOVE) return [];
  const told = hint.level === ALL_MOVES ? hint.moves : hint.moves.slice(0, 1);
  return new Round(page.position, [...trail.moves, ...told]).made.slice(trail.moves.length);
}

function told() {
  if (!kept.hint) return "";
  const [{ level, moves, bound }, { position }] = [kept.hint, page];
  const [robot, way] = moves[0] ?? [];
  return [
    `It ${bound === undefined ? "takes" : "can be done in"} ${counted(moves.length, kept.trail.moves.length ? "more move" : "move")}`,
    level >= ROBOTS ? `, by ${moversOf(position, moves)}.` : ".",
    level === NEXT_MOVE && ` ${capital(called(position, robot))} goes ${way} next.`,
    bound !== undefined && ` ${unproven(bound)}`,
  ];
}

export function hintCard() {
  const offer = OFFERS[kept.hint?.level ?? 0];
  return card(
    "",
    row(
      !kept.hint && !search.outcome && h("h2", { class: "grow" }, "Hint"),
      status(search.outcome || told(), "grow hint"),
      offer && button(offer, nextHint, { off: search.isRunning }),
    ),
    search.view(),
    kept.hint?.level === ALL_MOVES && moveList(page.position, hinted()),
  );
}
