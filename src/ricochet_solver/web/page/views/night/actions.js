// What happens in a game, each step of which can be taken back.

import { isAtNight, leavePosition, record } from "../../app/history.js";
import {
  enqueue,
  positionOf,
  rewindNight,
  show,
  showNight,
  standing,
  withChanges,
} from "../../app/position.js";
import { changed, kept, page, ruleOfNewGames } from "../../app/state.js";
import { sync } from "../../app/storage.js";
import { same } from "../../game/cells.js";
import {
  aimedAt,
  anyTarget,
  playable,
  turned,
  turnedTrail,
  withRobotOn,
} from "../../game/changes.js";
import * as game from "../../game/night.js";
import { isOpen, Round } from "../../game/round.js";
import { counted, sentence } from "../../game/words.js";
import { Mover } from "../mover.js";

/** @type {AudioContext | undefined} */
let audio;

/** Take a step that changes the position too. It lapses if the game has gone on meanwhile, as it
 * has after the first of two quick taps.
 * @param {string} label @param {Partial<Position>} changes to the position as it stands
 * @param {(night: Night, link: string) => void} change */
function recordWith(label, changes, change) {
  const { link, phase } = kept.night;
  return enqueue(async () => {
    const before = standing();
    const isSame =
      before === page.position &&
      Object.entries(changes).every(([key, value]) => Reflect.get(before, key) === value);
    const position = isSame ? before : await withChanges(before, changes);
    if (link !== kept.night.link || phase !== kept.night.phase) return;
    const wasAtNight = isAtNight();
    record(label, (night) => change(night, position.link));
    // Undo under Board stops at the start of a game.
    if (!wasAtNight && position.link === page.position.link) leavePosition(false);
    showNight(position, wasAtNight);
  });
}

/** Start the game on the position that is on the board, under the rule of new games. */
export const start = () =>
  recordWith("the start of the game", { rule: ruleOfNewGames() }, (night, link) =>
    Object.assign(night, { phase: "between", link }),
  );

/** Begin again with the same players. The robots stay where they are. */
export const restart = () =>
  recordWith("the new game", { rule: ruleOfNewGames() }, (night) =>
    Object.assign(night, game.newNight(night.players, night.playsAll)),
  );

/** Begin a round from where the robots stopped. @param {Printed} [picked] or else a random chip */
export function drawChip(picked) {
  const chip = picked ?? anyTarget(game.chipsLeft(kept.night, page.position), standing().robots);
  recordWith("drawing the chip", aimedAt(chip), (night, link) =>
    game.beginRound(night, chip.name, link),
  );
}

/** Carry the game over to the position that is on the board. */
export function adoptBoard() {
  record("the change of board", (night) => game.correct(night, page.position, false));
  show(page.position);
}

/** The index of the step that Take back undoes. It passes over corrections to the board. */
export const lastStep = () =>
  kept.earlierNights.findLastIndex(({ edit }) => !edit || edit.endsRound);

export const takeBack = () =>
  enqueue(async () => {
    const [steps, index] = [kept.earlierNights, lastStep()];
    if (index < 0) return;
    const night = structuredClone(steps[index].night);
    const edits = steps.slice(index + 1).map(({ edit }) => edit ?? {});
    let position = night.link ? await positionOf(night.link) : null;
    if (position && edits.length) position = await withEdits(night, position, edits);
    if (steps === kept.earlierNights) rewindNight(index, night, position);
  });

/** Bring an earlier night up to date with the corrections that came later, and return its position.
 * @param {Night} night @param {Position} earlier its position @param {BoardEdit[]} edits */
async function withEdits(night, earlier, edits) {
  const quarters = edits.reduce((sum, edit) => sum + (edit.quarters ?? 0), 0) % 4;
  const [then, trail] = [turned(earlier, quarters), turnedTrail(night.trail, quarters)];
  if (!edits.some((edit) => edit.placed)) {
    const position = await withChanges(then, {});
    if (night.round === night.link) night.round = position.link;
    Object.assign(night, { link: position.link, trail });
    return position;
  }
  // The board and the robots that were put right stay. The other robots go back.
  const placed = edits.flatMap((edit) => edit.placed ?? []);
  let now = await positionOf(kept.night.link ?? "");
  for (const { name, cell } of new Round(then, night.phase === "between" ? trail.moves : [])
    .robots) {
    const isHeld = now.robots.some((it) => placed.includes(it.name) && same(it.cell, cell));
    const mayGo = now.robots.some((it) => it.name === name) && !placed.includes(name);
    if (mayGo && !isHeld && isOpen(now, cell)) now = { ...now, ...withRobotOn(now, name, cell) };
  }
  const chip = playable(now).find(({ name }) => name === night.chips.at(-1)?.name);
  const position = await withChanges(now, chip && game.isInRound(night) ? aimedAt(chip) : {});
  game.correct(night, position, true);
  return position;
}

/** A browser allows sound only from a user's action. */
function allowSound() {
  audio ??= new AudioContext();
}

/** Place a bid, or return why it is refused. @param {string} player @param {number} moves */
export function bid(player, moves) {
  if (kept.night.phase !== "bidding") return "The bidding is over.";
  const earlier = kept.night.bids.find((other) => other.player === player)?.moves;
  if (earlier !== undefined && moves >= earlier) return `A new bid has to be below ${earlier}.`;
  allowSound();
  record(`${player}'s bid`, (night) => game.bid(night, player, moves));
  return undefined;
}

export function startMinute() {
  allowSound();
  record("starting the minute", game.startMinute);
}

export const closeBids = () => record("the end of the bidding", game.closeBids);

export const award = () => record("the win", game.award);

/** @param {string} why */
export const fail = (why) => record("the failed bid", (night) => game.fail(night, why));

/** Judges the bid after each move. Taking the verdict back takes the move back too. */
export const mover = new Mover(
  () => kept.night.trail,
  () => {
    const [{ isSolved, objection, made }, shown] = [mover.round, game.standingBid(kept.night)];
    if (!shown || (!isSolved && made.length < shown.moves)) return;
    const before = structuredClone(kept.night);
    before.trail.moves.pop();
    const used = `${shown.player} has used the ${counted(shown.moves, "move")} of the bid.`;
    const why = objection ? `${used} ${sentence(objection)}` : used;
    if (isSolved) record("the win", game.award, before);
    else record("the failed bid", (night) => game.fail(night, why), before);
  },
);

function ring() {
  if (!audio) return;
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 880 }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.25, audio.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 1);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 1);
}

let wasDue = Infinity;

/** The minute runs whichever view is open, in every tab, and over a reload. */
export function tick() {
  sync();
  const { deadline } = kept.night;
  if (wasDue <= Date.now()) ring(); // Another tab may have ended the bidding, and have no sound.
  if (deadline !== null && deadline <= Date.now()) closeBids();
  wasDue = kept.night.deadline ?? Infinity;
  if (deadline !== null) changed();
}
