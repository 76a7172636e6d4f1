// What happens in a game, each step of which can be taken back.

import { edit, openLink, remember } from "../../app/position.js";
import { changed, kept, page, ruleOfNewGames } from "../../app/state.js";
import { aimedAt, anyTarget } from "../../game/changes.js";
import * as game from "../../game/night.js";
import { Round } from "../../game/round.js";
import { counted, sentence } from "../../game/words.js";
import { Mover } from "../mover.js";

const MOST_TAKEN_BACK = 20;
let isDrawing = false;
/** @type {AudioContext | undefined} */
let audio;

const snapshot = () => ({ link: page.position.link, night: structuredClone(kept.night) });

/** Make a change that can be taken back. @param {(night: Night) => void} change */
export function record(change, before = snapshot()) {
  kept.earlierNights = [...kept.earlierNights, before].slice(-MOST_TAKEN_BACK);
  change(kept.night);
}

/** Begin again with the same players, under the rule of new games. */
export function restart() {
  const [before, rule] = [snapshot(), ruleOfNewGames()];
  const clear = () => record((night) => Object.assign(night, game.newNight(night.players)), before);
  if (rule === page.position.rule) clear();
  else edit(() => ({ rule }), clear);
}

export function takeBack() {
  const last = kept.earlierNights.at(-1);
  if (!last) return;
  const restore = () => {
    kept.earlierNights = kept.earlierNights.filter((other) => other !== last);
    kept.night = last.night;
    // A minute that has run out meanwhile would end the bidding again at once.
    const { deadline } = kept.night;
    if (deadline && deadline < Date.now()) kept.night.deadline = Date.now() + game.MINUTE / 4;
  };
  if (last.link === page.position.link) restore();
  else openLink(last.link, restore);
}

/** Begin a round from where the robots stopped. @param {Printed} [picked] or else a random chip */
export async function drawChip(picked) {
  const { robots } = new Round(page.position, kept.night.trail.moves);
  const chip = picked ?? anyTarget(game.chipsLeft(kept.night, page.position), robots);
  if (isDrawing || !chip) return;
  const before = snapshot();
  isDrawing = true;
  remember();
  await edit(
    () => ({ robots, ...aimedAt(chip) }),
    () => record((night) => game.beginRound(night, chip.name), before),
  );
  isDrawing = false;
}

/** Place a bid, or return why it is refused. @param {string} player @param {number} moves */
export function bid(player, moves) {
  const earlier = kept.night.bids.find((other) => other.player === player)?.moves;
  if (earlier !== undefined && moves >= earlier) return `A new bid has to be below ${earlier}.`;
  audio ??= new AudioContext(); // A browser allows sound only from a user's action.
  record((night) => game.bid(night, player, moves));
  return undefined;
}

export const closeBids = () => record(game.closeBids);

/** @param {string} why */
export const fail = (why) => record((night) => game.fail(night, why));

/** Judges the bid after each move. Taking the verdict back takes the move back too. */
export const mover = new Mover(
  () => kept.night.trail,
  () => {
    const [{ isSolved, objection, made }, shown] = [mover.round, game.standingBid(kept.night)];
    if (!shown || (!isSolved && made.length < shown.moves)) return;
    const before = snapshot();
    before.night.trail.moves.pop();
    const used = `${shown.player} has used the ${counted(shown.moves, "move")} of the bid.`;
    const why = objection ? `${used} ${sentence(objection)}` : used;
    record((night) => (isSolved ? game.award(night) : game.fail(night, why)), before);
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

/** The minute runs whichever view is open, and over a reload. */
export function tick() {
  const { deadline } = kept.night;
  if (deadline === null) return;
  if (deadline <= Date.now()) {
    closeBids();
    ring();
  }
  changed();
}
