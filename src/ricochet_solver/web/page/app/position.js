// Replacing the position, and taking that back.

import { rotated } from "../game/cells.js";
import { aimedAt, anyTarget, playable, turned } from "../game/changes.js";
import { noMoves } from "../game/night.js";
import { printedAt } from "../game/words.js";
import { ask } from "./server.js";
import { changed, events, kept, notify, page } from "./state.js";

const MOST_RECENT = 20;
const MOST_UNDONE = 100;
/** The positions before this one, for the editor's undo. @type {Position[]} */
export const earlier = [];
let queue = Promise.resolve(true);

/** Run changes one after another, so that each quick tap builds on the last. Resolves to success.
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

/** Put a position on the board.
 * @param {Position} position @param {() => void} [then] runs before any listener is told */
export function show(position, then) {
  if (position.link !== page.position.link) {
    earlier.push(page.position);
    earlier.splice(0, earlier.length - MOST_UNDONE);
  }
  page.position = position;
  page.notice = "";
  Object.assign(kept, { trail: noMoves(), hint: null, solution: null });
  kept.night.trail = noMoves();
  then?.();
  events.dispatchEvent(new Event("position"));
  changed();
}

/** List the present position among the recent ones, before another takes its place. */
export function remember() {
  const { link, name, id, target, lead, width, height } = page.position;
  const about = printedAt(page.position, target, lead)?.name ?? `${width} × ${height} board`;
  const entry = { link, name: name ?? (id ? `${id}, ${about}` : about) };
  kept.recent = [entry, ...kept.recent.filter((it) => it.link !== link)].slice(0, MOST_RECENT);
}

/** @param {string} link @param {() => void} [then] */
export const openLink = (link, then) =>
  enqueue(async () => {
    /** @type {Position} */
    const position = await ask("position", { link });
    remember();
    show(position, then);
  });

/** @param {(position: Position) => Partial<Position>} change may throw, to refuse
 * @param {() => void} [then] */
export const edit = (change, then) =>
  enqueue(async () => {
    const changes = change(page.position);
    const position = { ...page.position, ...changes };
    show(await ask("edit", { position, tiles: changes.tiles }), then);
  });

export const undoEdit = () =>
  enqueue(async () => {
    const position = earlier.pop();
    const count = earlier.length;
    if (position) show(position, () => earlier.splice(count));
  });

/** Leave the robots where they are, and draw another target. @param {Placed[]} robots */
export const nextTarget = (robots) =>
  edit((position) => {
    remember();
    return { robots, ...aimedAt(anyTarget(playable(position), robots)) };
  });

/** Turn the board, and the moves that were made or shown with it. @param {number} quarters clockwise */
export const turn = (quarters) =>
  enqueue(async () => {
    /** @type {Position} */
    const position = await ask("edit", { position: turned(page.position, quarters) });
    /** @param {Move[]} moves @returns {Move[]} */
    const along = (moves) => moves.map(([robot, way]) => [robot, rotated(way, quarters)]);
    /** @param {Trail} trail */
    const both = (trail) => ({ moves: along(trail.moves), undone: along(trail.undone) });
    const [{ trail, hint, solution }, shown] = [kept, kept.night.trail];
    show(position, () => {
      kept.trail = both(trail);
      kept.night.trail = both(shown);
      kept.hint = hint && { ...hint, moves: along(hint.moves) };
      kept.solution = solution && { ...solution, moves: along(solution.moves) };
    });
  });

/** @param {string} view */
export function go(view) {
  kept.view = view;
  changed();
}
