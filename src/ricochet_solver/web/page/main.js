// Start the page: on a link, on what the command was given, where it was left, or on a new deal.

import { isAtNight } from "./app/history.js";
import { followNight, go, openLink, positionOf, replace, show } from "./app/position.js";
import { ask, given } from "./app/server.js";
import {
  announce,
  changed,
  events,
  kept,
  notify,
  page,
  ruleOfNewGames,
  Unanswered,
} from "./app/state.js";
import { restore, store, sync } from "./app/storage.js";
import { openFile, openText } from "./dialogs/open.js";
import { openGivenPhoto } from "./dialogs/photo/index.js";
import { isInRound } from "./game/night.js";
import { draw, drawWaiting, isForField, onKey, reenter } from "./shell.js";
import { askToPersist } from "./ui/persist.js";
import { tick } from "./views/night/actions.js";
import { keepAwake } from "./views/night/awake.js";

const MILLISECONDS_TO_RETRY = 2000;

/** The link of the puzzle that the address names, if it names one. @param {string} hash */
async function linkIn(hash) {
  const text = hash.slice(1).replace(/[.,;:!?)\]]+$/, "");
  /** @type {{puzzles: Entry[]} | undefined} */
  const reply = text ? await ask("open", { text }) : undefined;
  return reply?.puzzles[0].link;
}

/** Take a link out of the address, so that a reload goes on from the stored game. That waits until
 * it has opened, or until the player has gone on to another position. @param {string} hash */
function tidyAddress(hash) {
  if (location.hash === hash) history.replaceState(null, "", location.pathname);
}

/** @param {unknown} error @param {string} hash of the link that did not open */
function complain(error, hash) {
  notify(error);
  events.addEventListener("position", () => tidyAddress(hash), { once: true });
}

async function followAddress() {
  const { hash } = location;
  try {
    const link = await linkIn(hash);
    const isNew = link !== page.position.link;
    if (!link || (await openLink(link, () => isNew && go("play")))) tidyAddress(hash);
  } catch (error) {
    complain(error, hash);
  }
}

function listen() {
  const stayAwake = () => keepAwake(isInRound(kept.night) && isAtNight());
  events.removeEventListener("change", drawWaiting);
  events.addEventListener("position", reenter);
  events.addEventListener("nightmoved", () => followNight(show));
  for (const listener of [store, draw, stayAwake]) events.addEventListener("change", listener);
  events.addEventListener("change", () => {
    if (kept.night.link || kept.trail.moves.length || kept.earlier.length) askToPersist();
  });
  // A tab that was asleep may have missed a `storage` event.
  for (const type of ["storage", "visibilitychange", "pointerdown", "keydown"]) {
    addEventListener(type, sync, { capture: true });
  }
  addEventListener("visibilitychange", stayAwake);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", changed);
  addEventListener("paste", (event) => {
    const [file, text] = [event.clipboardData?.files[0], event.clipboardData?.getData("text")];
    const isTyping = isForField(event);
    if (file && !(text && isTyping)) openFile(file);
    else if (text && !isTyping) openText(text);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    openFile(file);
  });
  setInterval(tick, 250);
}

/** Nothing is stored until every request has been answered, so a failure loses nothing.
 * @param {boolean} wantsStored false once the player has given up on a position that does not open */
async function load(wantsStored) {
  const { hash } = location;
  /** @type {unknown} */
  let refusal;
  const [command, catalogue, linked] = await Promise.all([
    given(),
    /** @type {Promise<Catalogue>} */ (ask("catalogue", {})),
    linkIn(hash).catch((error) => {
      if (error instanceof Unanswered) throw error;
      refusal = error;
    }),
  ]);
  const link = restore();
  const isNewRun = command.run !== kept.run;
  const first = isNewRun && !linked ? command.puzzles[0] : undefined;
  const wantedLink = linked ?? first?.link;
  const wanted = wantedLink ? await positionOf(wantedLink) : undefined;
  const stored = link && wantsStored ? await positionOf(link) : undefined;
  const rule = (isNewRun ? command.rule : ruleOfNewGames()) ?? kept.settings.rule;
  /** @type {Position} */
  const position = stored ?? wanted ?? command.deal ?? (await ask("first", { rule }));

  Object.assign(page, { catalogue, given: command.puzzles });
  if (isNewRun) Object.assign(kept, { run: command.run, commandRule: command.rule ?? null });
  show(position);
  if (wanted && wanted.link !== position.link) {
    replace(wanted);
    kept.view = "play";
  }
  if (first?.note) notify(first.note);
  if (isNewRun && !linked && command.photo) openGivenPhoto(command.photo);
  listen();
  store();
  if (refusal) complain(refusal, hash);
  else tidyAddress(hash);
  if (location.hash && location.hash !== hash) followAddress(); // Another link came meanwhile.
}

/** Load the page, and try again for as long as the solver does not answer. */
async function start(wantsStored = true) {
  try {
    await load(wantsStored);
    announce("start", "");
  } catch (error) {
    announce("start", error instanceof Error ? error.message : String(error));
    if (error instanceof Unanswered) setTimeout(() => start(wantsStored), MILLISECONDS_TO_RETRY);
    else page.offer = { label: "Start on a new puzzle", act: () => start(false) };
  }
}

events.addEventListener("change", drawWaiting);
start();
