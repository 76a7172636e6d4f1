// What the browser keeps: one record for each level, as docs/drawings.md describes it.
// Later releases must read these: add keys, and change none.
//
// Packs that have the same level share its progress. One that is told to forget goes on with
// progress of its own, inside the record, so the others lose nothing.

import { DIRECTIONS } from "../game/cells.js";
import { Round } from "../game/round.js";
import { aside } from "../ui/controls.js";
import { askToPersist } from "../ui/persist.js";

const PREFIX = "ricochet-level:";
const VERSION = 1;
const PACK = location.pathname;
/** Each level's progress by its key, so that play goes on without storage. @type {Map<string, Progress>} */
const known = new Map();
let trouble = "";

/** Use a level's record, unless a later release wrote it.
 * @param {string} levelKey @param {(key: string, stored: LevelRecord) => void} use */
function withRecord(levelKey, use) {
  const key = PREFIX + levelKey;
  try {
    const stored = parsed(localStorage.getItem(key));
    if (Number(stored.version) > VERSION) {
      trouble = "A newer pack has stored some of these levels, so progress on those is not kept.";
    } else use(key, stored);
  } catch {
    trouble = "This browser will not store your progress, so it is lost when the page closes.";
  }
}

/** The keys that may hold a level's progress, its own first. @param {Level} level */
const keysOf = ({ key, plainKey }) => (plainKey ? [key, plainKey] : [key]);

/** A damaged record counts as none. @param {string | null} text @returns {LevelRecord} */
function parsed(text) {
  try {
    return Object(JSON.parse(text ?? ""));
  } catch {
    return {};
  }
}

/** Stored moves, as far as they can be made. @param {Level} level @param {unknown} stored */
function replayed(level, stored) {
  const isSound = Array.isArray(stored) && stored.every((it) => DIRECTIONS.includes(it?.[1]));
  const { made, isSolved } = new Round(level.position, isSound ? stored : []);
  /** @type {Move[]} */
  const moves = made.map(({ robot, stretches }) => [robot, stretches[0].direction]);
  return { moves, isSolved };
}

/** @param {Level} level */
function recordOf(level) {
  /** @type {LevelRecord} */
  let record = {};
  for (const key of keysOf(level)) {
    withRecord(key, (_, stored) => {
      record = { ...stored, ...record };
    });
  }
  return record;
}

/** @param {Level} level @param {StoredProgress} stored @returns {Progress} */
function believed(level, stored) {
  const best = replayed(level, stored.best);
  return {
    trail: { moves: replayed(level, stored.moves).moves, undone: [] },
    best: best.isSolved ? best.moves : null,
    hints: Math.max(Math.trunc(Number(stored.hints)) || 0, 0),
  };
}

/** @param {Level} level */
export function progressOf(level) {
  let progress = known.get(level.key);
  if (!progress) {
    const record = recordOf(level);
    progress = believed(level, record.packs?.[PACK] ?? record);
    known.set(level.key, progress);
  }
  return progress;
}

/** @param {Progress} progress @returns {StoredProgress} */
const toStore = ({ trail, best, hints }) => ({ moves: trail.moves, best, hints });

/** Store a level's progress. @param {Level} level
 * @param {{forgotten?: StoredProgress}} [afresh] makes it this pack's own, with this to bring back */
export function save(level, afresh) {
  const [{ packs }, progress] = [recordOf(level), toStore(progressOf(level))];
  const own = afresh ?? packs?.[PACK];
  const changes = own ? { packs: { ...packs, [PACK]: { ...own, ...progress } } } : progress;
  withRecord(level.key, (key, old) => {
    localStorage.setItem(key, JSON.stringify({ ...old, version: VERSION, ...changes }));
    askToPersist();
  });
}

/** @param {Level[]} levels */
export function forget(levels) {
  for (const level of levels) {
    const progress = progressOf(level);
    if (!progress.best && !progress.hints && !progress.trail.moves.length) continue;
    const forgotten = toStore(joined(progress, forgottenOf(level)));
    known.set(level.key, believed(level, {}));
    save(level, { forgotten });
  }
}

/** @param {Level} level */
const forgottenOf = (level) => believed(level, recordOf(level).packs?.[PACK]?.forgotten ?? {});

/** The shorter solution of the two, and the newer attempt. @param {Progress} newer @param {Progress} older */
const joined = (newer, older) => ({
  trail: newer.trail.moves.length ? newer.trail : older.trail,
  best:
    (older.best?.length ?? Infinity) < (newer.best?.length ?? Infinity) ? older.best : newer.best,
  hints: Math.max(newer.hints, older.hints),
});

/** @param {Level} level */
export const isForgotten = (level) => Boolean(recordOf(level).packs?.[PACK]?.forgotten);

/** Undo forgetting, and keep what has been played since. @param {Level[]} levels */
export function bringBack(levels) {
  for (const level of levels.filter(isForgotten)) {
    known.set(level.key, joined(progressOf(level), forgottenOf(level)));
    save(level, {});
  }
}

/** Take up what another tab has stored, so as not to write over it. @param {StorageEvent} event */
export function onStorage({ key }) {
  if (key?.startsWith(PREFIX)) known.delete(key.slice(PREFIX.length));
}

/** @param {Level} level */
export const isSolved = (level) => progressOf(level).best !== null;

/** @param {Level} level */
export const isAtPar = (level) => (progressOf(level).best?.length ?? Infinity) <= level.bound;

/** Whether there is something left to try. @param {Level} level */
export const isWaiting = (level) => level.status !== "no_solution" && !isSolved(level);

export const storageNote = () => trouble && aside(trouble);
