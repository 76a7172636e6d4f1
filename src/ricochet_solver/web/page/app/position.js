// The steps that replace the position on the board, and undoing them.

import { same } from "../game/cells.js";
import {
  aimedAt,
  anyTarget,
  faultOf,
  playable,
  turned,
  turnedMoves,
  turnedTrail,
} from "../game/changes.js";
import { correct } from "../game/night.js";
import { Round } from "../game/round.js";
import { called, counted, listed } from "../game/words.js";
import {
  attemptAt,
  isAtNight,
  keepAttempt,
  leavePosition,
  MOST_STEPS,
  record,
  remember,
  restoreNight,
} from "./history.js";
import { ask } from "./server.js";
import { changed, events, kept, notify, page } from "./state.js";

export { remember };

/** The positions that have been on the board, so that Undo needs no request. @type {Position[]} */
let known = [];
let queue = Promise.resolve(true);

/** Run changes one after another, so that each quick tap builds on the last. Resolves to success.
 * A step makes its requests first and changes the state last, so one that fails changes nothing.
 * @param {() => Promise<unknown>} work */
export function enqueue(work) {
  queue = queue.then(work).then(
    () => true,
    (error) => {
      notify(error);
      return false;
    },
  );
  return queue;
}

/** @param {string} link @returns {Promise<Position>} */
export const positionOf = async (link) =>
  // The link stays as it was stored, since moves are filed under it. Its spelling may have changed.
  known.find((it) => it.link === link) ?? { ...(await ask("position", { link })), link };

/** Have the solver check and describe a changed position.
 * @param {Position} position @param {Partial<Position>} changes @returns {Promise<Position>} */
export const withChanges = (position, changes) =>
  ask("edit", { position: { ...position, ...changes }, tiles: changes.tiles });

/** Put a position on the board, with the moves that were made on it. @param {Position} position */
export function show(position) {
  if (page.position) keepAttempt(page.position.link, kept);
  known = [position, ...known.filter(({ link }) => link !== position.link)].slice(0, MOST_STEPS);
  page.position = position;
  Object.assign(kept, attemptAt(position.link));
  notify("");
  events.dispatchEvent(new Event("position"));
}

/** Put another puzzle on the board. A game night stays as it is. @param {Position} position */
export function replace(position) {
  if (position.link === page.position.link) return;
  const { made, isSolved } = new Round(page.position, kept.trail.moves);
  leavePosition(false);
  show(position);
  if (!made.length || isSolved) return;
  const news = `The last puzzle is kept, with your ${counted(made.length, "move")}.`;
  notify(news, { label: "Go back", act: undo });
}

/** @param {string} link @param {() => void} [then] */
export const openLink = (link, then) =>
  enqueue(async () => {
    replace(await positionOf(link));
    then?.();
  });

/** Put the game night's position on the board. @param {Position} position @param {boolean} wasAtNight */
export function showNight(position, wasAtNight) {
  if (position.link === page.position.link) return changed();
  if (!wasAtNight) return replace(position);
  remember();
  return show(position);
}

/** Go to the game night's position. @param {(position: Position) => void} put it on the board */
export const followNight = (put = replace) =>
  enqueue(async () => {
    while (kept.night.link && !isAtNight()) {
      const position = await positionOf(kept.night.link);
      if (position.link === kept.night.link) put(position);
    }
  });

/** The position as it stands on the table. Between rounds that is where the winner left the robots. */
export function standing() {
  const { phase, trail } = kept.night;
  if (!isAtNight() || phase !== "between" || !trail.moves.length) return page.position;
  return { ...page.position, robots: new Round(page.position, trail.moves).robots };
}

/** The robots that are not where they were. @param {Placed[]} before @param {Placed[]} after */
const movedBetween = (before, after) =>
  after
    .filter(({ name, cell }) => !before.some((it) => it.name === name && same(it.cell, cell)))
    .map(({ name }) => name);

/** Change the position. In a game night that is a correction of the game's.
 * @param {(position: Position) => Partial<Position>} change may throw, to refuse
 * @param {() => void} [then] */
export const edit = (change, then) =>
  enqueue(async () => {
    const before = standing();
    const changes = change(before);
    const fault = faultOf(before, changes, page.catalogue.most);
    if (fault) throw new Error(fault);
    const position = await withChanges(before, changes);
    if (position.link === page.position.link) notify("");
    else {
      if (isAtNight()) {
        let endsRound = false;
        const step = record("the change of target", (night) => {
          endsRound = correct(night, position, same(before.target, position.target));
        });
        step.edit = { placed: movedBetween(before.robots, position.robots), endsRound };
      } else leavePosition(true);
      show(position);
    }
    const wanted = { ...before, ...changes };
    const ousted = movedBetween(wanted.robots, position.robots).map((it) => called(position, it));
    if (!changes.tiles && !same(wanted.target, position.target)) ousted.push("the target");
    if (ousted.length) {
      notify(`The page had to find a new cell for ${listed(ousted)}.`, {
        label: "Undo",
        act: undoEdit,
      });
    }
    then?.();
  });

/** Turn the board, and the moves that were made or shown with it. @param {number} quarters clockwise */
export const turn = (quarters) =>
  enqueue(async () => {
    const position = await withChanges(turned(page.position, quarters), {});
    if (isAtNight()) {
      const step = record("turning the board", (night) => {
        if (night.round === night.link) night.round = position.link;
        Object.assign(night, { link: position.link, trail: turnedTrail(night.trail, quarters) });
      });
      step.edit = { quarters };
    } else leavePosition(true);
    const { trail, hint, solution } = kept;
    show(position);
    // With no moves to bring along, any that were made on the turned board stay.
    if (trail.moves.length || trail.undone.length) kept.trail = turnedTrail(trail, quarters);
    else if (kept.trail.moves.length) return;
    kept.hint = hint && { ...hint, moves: turnedMoves(hint.moves, quarters) };
    kept.solution = solution && { ...solution, moves: turnedMoves(solution.moves, quarters) };
  });

/** Leave the robots where they are, and draw another target. @param {Placed[]} robots */
export function nextTarget(robots) {
  const { position } = page;
  return enqueue(async () => {
    if (page.position !== position) return;
    const target = aimedAt(anyTarget(playable(position), robots));
    replace(await withChanges(position, { robots, ...target }));
  });
}

/** Go to the last position of one list, and leave this one on the other.
 * @param {"earlier" | "later"} from @param {"earlier" | "later"} to */
async function travel(from, to) {
  const step = kept[from].at(-1);
  if (!step) return;
  const position = await positionOf(step.link);
  kept[from].pop();
  kept[to].push({ ...step, link: page.position.link });
  if (!step.isEdit) remember();
  show(position);
}

/** Go back to the position that was on the board before this one. */
export const undo = () => enqueue(() => travel("earlier", "later"));

/** Undo the game night's step at this index. Any corrections after it stay in force.
 * @param {number} index @param {Night} night to go back to @param {Position | null} position its own */
export function rewindNight(index, night, position) {
  const [wasAtNight, steps] = [isAtNight(), kept.earlierNights.splice(index)];
  const corrections = position ? steps.slice(1).map((step) => ({ ...step, isFinal: true })) : [];
  kept.earlierNights.push(...corrections);
  kept.laterNights.push({
    ...restoreNight({ ...steps[0], night }),
    steps,
    left: corrections.length,
  });
  if (position) showNight(position, wasAtNight);
  changed();
}

/** Do again what was last taken back in the game night. */
export const redoNight = () =>
  enqueue(async () => {
    const step = kept.laterNights.at(-1);
    const position = step?.night.link && (await positionOf(step.night.link));
    if (!step || step !== kept.laterNights.at(-1)) return;
    const wasAtNight = isAtNight();
    kept.laterNights.pop();
    const { gains } = restoreNight(step);
    const [first, ...corrections] = step.steps;
    const rest = kept.earlierNights.slice(0, kept.earlierNights.length - step.left);
    kept.earlierNights = [...rest, { ...first, gains }, ...corrections];
    if (position) showNight(position, wasAtNight);
    changed();
  });

/** Whether the last step was a change under Board. Undo there takes back nothing else. */
export function canUndoEdit() {
  const step = kept.earlierNights.at(-1);
  return Boolean(isAtNight() ? step?.edit && !step.isFinal : kept.earlier.at(-1)?.isEdit);
}

export const canRedoEdit = () =>
  Boolean(isAtNight() ? kept.laterNights.at(-1)?.steps[0].edit : kept.later.at(-1)?.isEdit);

export const undoEdit = () =>
  enqueue(async () => {
    if (!canUndoEdit()) return;
    if (!isAtNight()) return travel("earlier", "later");
    const step = kept.earlierNights[kept.earlierNights.length - 1];
    const position = await positionOf(step.night.link ?? "");
    if (step !== kept.earlierNights.at(-1)) return;
    rewindNight(kept.earlierNights.length - 1, step.night, position);
  });

export function redoEdit() {
  if (!canRedoEdit()) return;
  if (isAtNight()) redoNight();
  else enqueue(() => travel("later", "earlier"));
}

/** @param {string} view */
export function go(view) {
  if (view !== kept.view && !page.offer) notify("");
  kept.view = view;
  changed();
}
