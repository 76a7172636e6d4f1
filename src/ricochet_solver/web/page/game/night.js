// The course of a game by the rulebook: chips, bids and scores. A function that is given a night
// to change changes it in place.

import { same } from "./cells.js";
import { playable } from "./changes.js";
import { counted } from "./words.js";

export const MINUTE = 60_000;
/** The chips that win the game, by the number of players. More players play for all of them. */
const CHIPS_TO_WIN = new Map([
  [2, 8],
  [3, 6],
  [4, 5],
]);

/** @returns {Trail} */
export const noMoves = () => ({ moves: [], undone: [] });

/** @param {Player[]} players @returns {Night} */
export const newNight = (players, playsAll = false) => ({
  phase: "setup",
  link: null,
  round: null,
  players: players.map(({ name }) => ({ name, score: 0 })),
  playsAll,
  chips: [],
  bids: [],
  deadline: null,
  trail: noMoves(),
  news: "",
});

/** @param {Night} night */
export const isInRound = ({ phase }) => phase === "bidding" || phase === "showing";

/** The chips that nobody has won. @param {Night} night @param {Position} position */
export const chipsLeft = (night, position) =>
  playable(position).filter(
    ({ name }) => !night.chips.some((chip) => chip.name === name && chip.winner !== null),
  );

/** The rulebook's number of chips for a win, if it has one for so many players. @param {Night} night */
export const chipsToWin = (night) => CHIPS_TO_WIN.get(night.players.length);

/** @param {Night} night @param {Position} position */
export function isOver(night, position) {
  const enough = (!night.playsAll && chipsToWin(night)) || Infinity;
  return !chipsLeft(night, position).length || night.players.some(({ score }) => score >= enough);
}

/** The bid that is to be shown. @param {Night} night */
export const standingBid = (night) => night.bids.find((bid) => !bid.failed);

/** @param {Night} night @param {string} chip @param {string} link the position, aimed at that chip */
export function beginRound(night, chip, link) {
  night.chips.push({ name: chip, winner: null });
  Object.assign(night, { phase: "bidding", link, round: link, trail: noMoves() });
  Object.assign(night, { bids: [], deadline: null, news: "" });
}

/** Go on with a changed position, and say whether that has ended a round. The chip in play is always
 * the position's target: with another target the bids are void, and the chip goes back.
 * @param {Night} night @param {Position} position @param {boolean} hasSameTarget */
export function correct(night, position, hasSameTarget) {
  Object.assign(night, { link: position.link, trail: noMoves() });
  if (!isInRound(night)) return false;
  const chip = chipsLeft(night, position).find(
    ({ cell, robot }) => same(cell, position.target) && robot === position.lead,
  );
  if (hasSameTarget && chip && chip.name === night.chips.at(-1)?.name) {
    night.round = position.link;
    return false;
  }
  night.chips.pop();
  if (chip) beginRound(night, chip.name, position.link);
  else Object.assign(night, { phase: "between", round: null, bids: [], deadline: null });
  night.news = `The target has changed, so the round ${chip ? "starts again" : "is called off"}.`;
  return true;
}

/** @param {Night} night */
export function startMinute(night) {
  night.deadline ??= Date.now() + MINUTE;
  night.news = "";
}

/** The first bid starts the minute. Of equal bids, the earlier is shown first.
 * @param {Night} night @param {string} player @param {number} moves */
export function bid(night, player, moves) {
  const others = night.bids.filter((other) => other.player !== player);
  night.bids = [...others, { player, moves, failed: false }].sort((a, b) => a.moves - b.moves);
  startMinute(night);
}

/** Go on to the lowest bid that is left, or else end the round. @param {Night} night */
export function closeBids(night) {
  night.deadline = null;
  night.phase = standingBid(night) ? "showing" : "between";
  if (night.phase === "showing") return;
  night.news = `${night.news} Nobody wins the chip, so it is shuffled back.`.trim();
}

/** Give the chip to the bidder. The robots stay where they stopped. @param {Night} night */
export function award(night) {
  const [chip, winner] = [night.chips.at(-1), standingBid(night)?.player];
  const player = night.players.find(({ name }) => name === winner);
  if (!chip || !player) return;
  chip.winner = player.name;
  player.score += 1;
  night.phase = "between";
  night.news = `${player.name} wins the ${chip.name} in ${counted(night.trail.moves.length, "move")}.`;
}

/** Fail the standing bid: the robots go back for the next. @param {Night} night @param {string} why */
export function fail(night, why) {
  const failed = standingBid(night);
  if (failed) failed.failed = true;
  Object.assign(night, { trail: noMoves(), news: why });
  closeBids(night);
}
