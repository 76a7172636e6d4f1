// What the browser keeps: one record for each level, as docs/drawings.md describes it.
// Later releases must read these: add keys, and change none.

import { DIRECTIONS } from "../game/cells.js";
import { Round } from "../game/round.js";
import { aside } from "../ui/controls.js";

const PREFIX = "ricochet-level:";
const VERSION = 1;
/** Each level's progress by its key, so that play goes on without storage. @type {Map<string, Progress>} */
const known = new Map();
let trouble = "";

/** Use a level's record, unless a later release wrote it.
 * @param {string} levelKey @param {(key: string, stored: Props) => void} use */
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

/** A damaged record counts as none. @param {string | null} text @returns {Props} */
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
export function progressOf(level) {
  let progress = known.get(level.key);
  if (!progress) {
    /** @type {Props} */
    let record = {};
    for (const key of keysOf(level)) {
      withRecord(key, (_, stored) => {
        record = { ...stored, ...record };
      });
    }
    const best = replayed(level, record.best);
    progress = {
      trail: { moves: replayed(level, record.moves).moves, undone: [] },
      best: best.isSolved ? best.moves : null,
      hints: Math.max(Math.trunc(Number(record.hints)) || 0, 0),
    };
    known.set(level.key, progress);
  }
  return progress;
}

/** @param {Level} level */
export function save(level) {
  const { trail, best, hints } = progressOf(level);
  const record = { version: VERSION, moves: trail.moves, best, hints };
  withRecord(level.key, (key, old) =>
    localStorage.setItem(key, JSON.stringify({ ...old, ...record })),
  );
}

/** @param {Level[]} levels */
export function forget(levels) {
  for (const it of levels.flatMap(keysOf)) withRecord(it, (key) => localStorage.removeItem(key));
  known.clear();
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
