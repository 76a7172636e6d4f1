// The page's state, and how it is stored over a reload.

import { newNight, noMoves } from "../game/night.js";

const KEY = "ricochet";
const VERSION = 1;

/** @returns {Kept} */
export const fresh = () => ({
  view: "play",
  run: "",
  commandRule: null,
  recent: [],
  settings: {
    theme: "auto",
    allTargets: true,
    atOnce: false,
    ahead: true,
    allSides: false,
    rule: "turn",
  },
  trail: noMoves(),
  hint: null,
  solution: null,
  night: newNight([]),
  earlierNights: [],
});

/** The state that the browser stores. */
export const kept = fresh();

/** The rule of a new deal, a photo or newly laid tiles. A puzzle that was opened has no say. */
export const ruleOfNewGames = () => kept.commandRule ?? kept.settings.rule;

/** The state that a reload fetches again. `main.js` fills it before anything is drawn. */
export const page =
  /** @type {{position: Position, catalogue: Catalogue, given: Entry[], notice: string}} */ ({
    notice: "",
  });

/** Fires `change` when there is something to draw, and `position` when that is replaced. */
export const events = new EventTarget();
let isDue = false;

/** Draw and store the state, once the code that is running has finished with it. */
export function changed() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    events.dispatchEvent(new Event("change"));
  });
}

/** Show a message over the page. @param {unknown} message text, or an error */
export function notify(message) {
  page.notice = message instanceof Error ? message.message : String(message);
  changed();
}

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

let written = "";
let mayWrite = true;

/** Load the stored state into `kept`, and return the link of its position. */
export function restore() {
  try {
    // A tab's own copy comes first, as another tab may have stored a game since.
    const stored = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "{}");
    if (stored.version > VERSION) {
      mayWrite = false;
      notify("A later release stored a game here. It is left as it is, so this one is not kept.");
    } else if (typeof stored.link === "string") {
      fill(Object(kept), stored);
      return String(stored.link);
    }
  } catch {
    // Storage is switched off, or damaged: begin afresh.
  }
  return null;
}

export function store() {
  const text = JSON.stringify({ version: VERSION, link: page.position.link, ...kept });
  if (!mayWrite || text === written) return;
  try {
    sessionStorage.setItem(KEY, text);
    localStorage.setItem(KEY, text);
    written = text;
  } catch {
    mayWrite = false;
    notify("This browser will not store the game, so a reload would lose it.");
  }
}
