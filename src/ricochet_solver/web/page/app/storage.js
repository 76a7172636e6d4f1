// Stores the state over a reload, and shares it between tabs.
//
// Tabs share everything but which position and view each shows. A tab takes up what the others have
// stored before it acts and before it writes, so it never puts old state over new.

import { attemptAt, entryOf, isAtNight, keepAttempt, MOST_STEPS, remember } from "./history.js";
import { fromVersion1 } from "./migration.js";
import { announce, changed, events, fresh, kept, page } from "./state.js";

const KEY = "ricochet";
const VERSION = 2;
/** @type {(keyof Kept)[]} */
const SHARED = [
  "run",
  "commandRule",
  "recent",
  "attempts",
  "settings",
  "night",
  "earlierNights",
  "laterNights",
];

/** The shared record as this tab last read or wrote it. @type {{text: string | null, stored?: Stored}} */
let seen = { text: null };
/** This tab's own state and the shared state, when it last stored or took them up.
 * @type {{tab: Partial<TabState>, shared: string}} */
const last = { tab: {}, shared: "" };
let isOfLaterRelease = false;

/** The position that this tab showed when another tab moved the game night on from it. */
let leftBehind = "";

const followsNight = () => isAtNight() || leftBehind === page.position.link;

const sharedText = () => JSON.stringify(SHARED.map((key) => kept[key]));

/** Keys that the stored value lacks, or has in another shape, keep their defaults.
 * @param {Props} defaults @param {Props} stored */
function fill(defaults, stored) {
  for (const [key, fallback] of Object.entries(defaults)) {
    const value = stored[key];
    if (fallback === null) defaults[key] = value ?? null;
    else if (value?.constructor !== fallback?.constructor) continue;
    else if (fallback?.constructor === Object) fill(Object(fallback), Object(value));
    else defaults[key] = value;
  }
}

/** @param {"localStorage" | "sessionStorage"} storage */
function textIn(storage) {
  try {
    return window[storage].getItem(KEY);
  } catch {
    return null; // Storage is switched off, which `store` reports.
  }
}

/** Read a record. One that is damaged counts as none. @param {string | null} text */
function parse(text) {
  /** @type {Stored} */
  const stored = { version: 1, link: "", name: null, isAtNight: false, ...fresh() };
  try {
    fill(Object(stored), JSON.parse(text ?? "{}"));
    if (stored.version === 1) fromVersion1(stored);
  } catch {
    return undefined;
  }
  if (stored.version <= VERSION) return stored.link ? stored : undefined;
  isOfLaterRelease = true;
  announce(
    "storage",
    "A later release stored a game here. It is left as it is, so this one is not kept.",
  );
  return undefined;
}

/** Load the stored state into `kept`, and return the link of this tab's position, if it has one. */
export function restore() {
  takeUpShared();
  const own = parse(textIn("sessionStorage")) ?? structuredClone(seen.stored);
  if (!own) return null;
  Object.assign(kept, { view: own.view, earlier: own.earlier, later: own.later });
  if (own.version === 1) {
    // Such a tab had a whole game of its own, which another tab may have written over.
    keepAttempt(own.link, own);
    if (!kept.night.link)
      Object.assign(kept, { night: own.night, earlierNights: own.earlierNights });
  }
  last.tab = tabOf({ ...own, link: (own.isAtNight && kept.night.link) || own.link });
  return last.tab.link;
}

/** Take up the shared keys that another tab has changed, and say whether the record is new. */
function takeUpShared() {
  const text = textIn("localStorage");
  if (text === seen.text) return false;
  const [before, stored] = [seen.stored, parse(text)];
  const wasStored = !last.shared || last.shared === sharedText();
  seen = { text, stored };
  for (const key of stored ? SHARED : []) {
    const value = JSON.stringify(stored?.[key]);
    if (value !== JSON.stringify(before?.[key])) Object.assign(kept, { [key]: JSON.parse(value) });
  }
  if (wasStored) last.shared = sharedText();
  return true;
}

/** Catch up with other tabs. Fires `nightmoved` if the board has to follow the game night. */
export function sync() {
  const { link } = page.position;
  const [attempt, wasAtNight] = [JSON.stringify(attemptAt(link)), followsNight()];
  if (!takeUpShared()) return;
  if (attempt !== JSON.stringify(attemptAt(link))) {
    Object.assign(kept, attemptAt(link));
    events.dispatchEvent(new Event("position"));
  }
  leftBehind = wasAtNight && !isAtNight() ? link : "";
  if (leftBehind) events.dispatchEvent(new Event("nightmoved"));
  changed();
}

/** The part of a record that is one tab's own. @param {TabState} record @returns {TabState} */
function tabOf({ link, name, isAtNight, view, earlier, later }) {
  return { link, name, isAtNight, view, earlier, later };
}

/** Store what this tab has changed. One that has only followed another writes nothing shared, since
 * its write could cross that tab's next. A new tab opens on the position that was played last. */
export function store() {
  sync();
  if (isOfLaterRelease) return;
  const own = tabOf({ ...kept, ...entryOf(page.position), isAtNight: followsNight() });
  if (own.link !== leftBehind) leftBehind = "";
  const [isPlayed, other] = [keepAttempt(own.link, kept), seen.stored];
  const isSharedNew = sharedText() !== last.shared || other?.version !== VERSION;
  const hasFollowed = last.tab.isAtNight && own.isAtNight && !isSharedNew;
  const hasMoved = own.link !== last.tab.link && !hasFollowed;
  const isInFront = !other || isPlayed || hasMoved || own.link === other.link;
  if (other && isInFront && ![own.link, last.tab.link].includes(other.link)) {
    remember({ link: other.link, name: other.name }); // It is another tab's, which may be closed.
  }
  const mustWrite = isSharedNew || hasMoved || (isInFront && own.view !== last.tab.view);
  if (!mustWrite && JSON.stringify(own) === JSON.stringify(last.tab)) return;
  last.tab = structuredClone(own);
  // Where storage is short, the oldest steps go rather than the game.
  const front = mustWrite && (isInFront ? own : tabOf(other));
  const isStored = [MOST_STEPS, 10, 1].some((most) => write(own, front, most));
  if (isStored) last.shared = sharedText();
  const trouble = "This browser will not store the game, so a reload would lose it.";
  announce("storage", isStored ? "" : trouble);
}

/** Write this tab's record and perhaps the shared one, and say whether the browser took them.
 * @param {TabState} own @param {TabState | false} front for a new tab @param {number} most steps */
function write(own, front, most) {
  const cut = (/** @type {TabState} */ tab) => ({
    version: VERSION,
    ...tab,
    earlier: tab.earlier.slice(-most),
    later: tab.later.slice(-most),
  });
  try {
    if (front) {
      const text = JSON.stringify({
        ...cut(front),
        ...Object.fromEntries(SHARED.map((key) => [key, kept[key]])),
        recent: kept.recent.slice(0, most),
        attempts: kept.attempts.slice(0, most),
        earlierNights: kept.earlierNights.slice(-most),
        laterNights: kept.laterNights.slice(-most),
      });
      localStorage.setItem(KEY, text);
      seen = { text, stored: JSON.parse(text) };
    }
    sessionStorage.setItem(KEY, JSON.stringify(cut(own)));
    return true;
  } catch {
    return false;
  }
}
