// Start the page: on a link, on what the command was given, where it was left, or on a new deal.

import { openLink } from "./app/position.js";
import { ask, given } from "./app/server.js";
import {
  changed,
  events,
  fresh,
  kept,
  notify,
  page,
  restore,
  ruleOfNewGames,
  store,
} from "./app/state.js";
import { openFile, openText } from "./dialogs/open.js";
import { openGivenPhoto } from "./dialogs/photo/index.js";
import { sentence } from "./game/words.js";
import { draw, isForField, onKey, reenter, root } from "./shell.js";
import { h, patch } from "./ui/dom.js";
import { FIRST_DEAL } from "./views/deals.js";
import { tick } from "./views/night/actions.js";

/** @param {string} hash */
async function linkIn(hash) {
  const text = hash.slice(1);
  /** @type {{puzzles: Entry[]} | undefined} */
  const reply = text ? await ask("open", { text }).catch(complain) : undefined;
  return reply?.puzzles[0].link;
}

/** @param {unknown} error @returns {undefined} */
function complain(error) {
  notify(error);
}

/** @param {string | undefined} link */
async function follow(link) {
  if (!link || link === page.position.link) return;
  await openLink(link, () => Object.assign(kept, { view: "play" }));
}

/** Once its link is open the address is tidied, so that a reload goes on from the stored game.
 * @param {string} opened */
function tidyAddress(opened) {
  if (location.hash === opened) history.replaceState(null, "", location.pathname);
}

async function followAddress() {
  const { hash } = location;
  await follow(await linkIn(hash));
  tidyAddress(hash);
}

function listen() {
  events.addEventListener("position", reenter);
  events.addEventListener("change", draw);
  events.addEventListener("change", store);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", followAddress);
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

async function start() {
  const [stored, { hash }] = [restore(), location];
  const [command, catalogue, linked] = await Promise.all([
    given(),
    /** @type {Promise<Catalogue>} */ (ask("catalogue", {})),
    linkIn(hash),
  ]);
  Object.assign(page, { catalogue, given: command.puzzles });
  const isNew = !linked && command.run !== kept.run;
  const first = isNew ? command.puzzles[0] : undefined;
  const wanted = linked ?? first?.link;
  const link = stored ?? wanted;
  /** @type {Position | undefined} */
  const position = link ? await ask("position", { link }).catch(complain) : undefined;
  if (!position) Object.assign(kept, { ...fresh(), settings: kept.settings });
  if (command.run !== kept.run) kept.commandRule = command.rule ?? null;
  const firstDeal = { ...FIRST_DEAL, rule: ruleOfNewGames() };
  page.position = position ?? command.deal ?? (await ask("deal", firstDeal));
  kept.run = command.run;
  if (stored) await follow(wanted);
  if (first?.note) notify(first.note);
  if (isNew && command.photo) openGivenPhoto(command.photo);
  listen();
  changed();
  tidyAddress(hash);
  if (location.hash) followAddress(); // Another link came meanwhile.
}

start().catch((error) => {
  patch(root, h("p", { class: "notice", role: "alert" }, sentence(error.message)));
});
