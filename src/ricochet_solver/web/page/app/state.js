// The page's state and its messages. app/storage.js stores the state, and app/history.js has the
// rule for changing it.

import { newNight, noMoves } from "../game/night.js";

const MILLISECONDS_OF_AN_OFFER = 10_000;

/** @returns {Attempt} */
export const noAttempt = () => ({ trail: noMoves(), hint: null, solution: null });

/** @returns {Kept} */
export const fresh = () => ({
  view: "play",
  earlier: [],
  later: [],
  ...noAttempt(),
  run: "",
  commandRule: null,
  recent: [],
  attempts: [],
  settings: {
    theme: "auto",
    allTargets: true,
    atOnce: false,
    ahead: true,
    allSides: false,
    rule: "turn",
  },
  night: newNight([]),
  earlierNights: [],
  laterNights: [],
});

/** The state that the browser stores. */
export const kept = fresh();

/** The rule of a new deal, a photo, newly laid tiles or a game night. */
export const ruleOfNewGames = () => kept.commandRule ?? kept.settings.rule;

/** The state that is not stored. `main.js` fills it before the board is drawn. */
export const page = /** @type {Page} */ ({ notice: "", conditions: new Map() });

/** Fires `change` when there is something to draw, and `position` when the position or the attempt
 * at it is replaced. */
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

/** The error of a request that got no reply, as opposed to one that was refused. */
export class Unanswered extends Error {}
let isAboutNoReply = false;

/** Show a message on something that has just happened, until the next step.
 * @param {unknown} message text, or an error @param {Offer} [offer] a button beside it */
export function notify(message, offer) {
  page.notice = message instanceof Error ? message.message : String(message);
  page.offer = offer;
  isAboutNoReply = message instanceof Unanswered;
  if (offer) setTimeout(() => page.offer === offer && notify(""), MILLISECONDS_OF_AN_OFFER);
  changed();
}

/** Take down a message that the solver does not answer, since it just has. */
export function answered() {
  if (isAboutNoReply) notify("");
}

/** Show a message for as long as its cause lasts. Empty text ends it.
 * @param {string} cause @param {string} text */
export function announce(cause, text) {
  const condition = page.conditions.get(cause);
  if (text === (condition?.text ?? "")) return;
  if (text) page.conditions.set(cause, { ...condition, text });
  else page.conditions.delete(cause);
  changed();
}
