// The rule for what a person has entered: only a deliberate step replaces it, and every such step
// can be undone.
//
// - Moves, hints and a solution belong to their position, and come back with it.
// - A tab's board has its earlier positions, for Undo.
// - A game night has a position of its own, which opening or dealing a puzzle leaves alone, and its
//   own steps, for Take back. Players and corrections are no part of those, so they stay.

import { MINUTE } from "../game/night.js";
import { printedAt } from "../game/words.js";
import { kept, noAttempt, page } from "./state.js";

const MOST_RECENT = 20;
export const MOST_STEPS = 100;

/** @param {string} link @returns {Attempt} */
export function attemptAt(link) {
  const { trail, hint, solution } = kept.attempts.find((it) => it.link === link) ?? noAttempt();
  return structuredClone({ trail, hint, solution });
}

/** File an attempt under its position, and say whether that changed anything.
 * @param {string} link @param {Attempt} attempt */
export function keepAttempt(link, { trail, hint, solution }) {
  const text = JSON.stringify({ trail, hint, solution });
  if (text === JSON.stringify(attemptAt(link))) return false;
  const own = text === JSON.stringify(noAttempt()) ? [] : [{ link, ...JSON.parse(text) }];
  kept.attempts = [...own, ...kept.attempts.filter((it) => it.link !== link)].slice(0, MOST_STEPS);
  return true;
}

/** What a list calls a position. @param {Position} position @returns {Entry} */
export function entryOf(position) {
  const { link, name, id, target, lead, width, height } = position;
  const about = printedAt(position, target, lead)?.name ?? `${width} × ${height} board`;
  return { link, name: name ?? (id ? `${id}, ${about}` : about) };
}

/** List a position under Open, before another takes its place. */
export function remember(entry = entryOf(page.position)) {
  const others = kept.recent.filter(({ link }) => link !== entry.link);
  kept.recent = [entry, ...others].slice(0, MOST_RECENT);
}

/** Note the position on the board for Undo, before another takes its place.
 * @param {boolean} isEdit whether the next is a change of this one, and not another puzzle */
export function leavePosition(isEdit) {
  kept.earlier = [...kept.earlier, { link: page.position.link, isEdit }].slice(-MOST_STEPS);
  kept.later = [];
  if (!isEdit) remember();
}

/** Whether the board shows the position of a game night that is under way. */
export const isAtNight = () => kept.night.link === page.position.link;

/** How many chips each player has gained or lost. @param {Night} before @param {Night} after */
export const gainsBetween = (before, after) =>
  after.players.flatMap(({ name, score }) => {
    const gain = score - (before.players.find((it) => it.name === name)?.score ?? score);
    return gain ? [{ name, score: gain }] : [];
  });

/** Take a step of the game night that can be taken back.
 * @param {string} label names it beside Take back @param {(night: Night) => void} change
 * @param {Night} before the night to go back to @returns {NightStep} */
export function record(label, change, before = structuredClone(kept.night)) {
  change(kept.night);
  const step = { label, night: before, gains: gainsBetween(before, kept.night) };
  kept.earlierNights = [...kept.earlierNights, step].slice(-MOST_STEPS);
  kept.laterNights = [];
  return step;
}

/** Go back to an earlier course of the night. The players stay, and so do their scores but for
 * what the step gave them. Returns the step that would undo this.
 * @param {NightStep} step @returns {NightStep} */
export function restoreNight({ label, night, gains }) {
  const before = kept.night;
  // A player who has left comes back with a bid or chips.
  const needed = new Set([...night.bids.map((it) => it.player), ...gains.map((it) => it.name)]);
  for (const { name } of before.players) needed.delete(name);
  const back = [...needed].map((name) => ({ name, score: 0 }));
  const players = [...before.players, ...back].map(({ name, score }) => ({
    name,
    score: Math.max(score - (gains.find((it) => it.name === name)?.score ?? 0), 0),
  }));
  kept.night = { ...structuredClone(night), players, playsAll: before.playsAll };
  // A minute that has run out meanwhile would end the bidding again at once.
  if (night.deadline && night.deadline < Date.now()) kept.night.deadline = Date.now() + MINUTE / 4;
  const everyone = { ...before, players: [...before.players, ...back] };
  return { label, night: before, gains: gainsBetween(everyone, kept.night) };
}
