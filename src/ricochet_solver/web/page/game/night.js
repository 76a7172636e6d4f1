// The course of a game: chips, bids and scores. Each function changes the night that it is given.

import { playable } from "./changes.js";
import { counted } from "./words.js";

export const MINUTE = 60_000;

/** @returns {Trail} */
export const noMoves = () => ({ moves: [], undone: [] });

/** @param {Player[]} players @returns {Night} */
export const newNight = (players) => ({
  phase: "setup",
  players: players.map(({ name }) => ({ name, score: 0 })),
  chips: [],
  bids: [],
  deadline: null,
  trail: noMoves(),
  news: "",
});

/** @param {Night} night @param {Position} position */
export const chipsLeft = (night, position) =>
  playable(position).filter(({ name }) => !night.chips.some((chip) => chip.name === name));

/** The bid that is to be shown. @param {Night} night */
export const standingBid = (night) => night.bids.find((bid) => !bid.failed);

/** @param {Night} night @param {string} chip */
export function beginRound(night, chip) {
  night.chips.push({ name: chip, winner: null });
  Object.assign(night, { phase: "bidding", bids: [], deadline: null, news: "" });
}

/** The first bid starts the minute. Of equal bids, the earlier is shown first.
 * @param {Night} night @param {string} player @param {number} moves */
export function bid(night, player, moves) {
  const others = night.bids.filter((other) => other.player !== player);
  night.bids = [...others, { player, moves, failed: false }].sort((a, b) => a.moves - b.moves);
  night.deadline ??= Date.now() + MINUTE;
}

/** @param {Night} night */
export function closeBids(night) {
  night.deadline = null;
  night.phase = standingBid(night) ? "showing" : "between";
  if (night.phase === "between") night.news = `${night.news} Nobody wins the chip.`.trim();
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
