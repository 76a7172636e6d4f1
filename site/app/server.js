// Takes the place of the page's module of this name: requests reach web/api.py in a worker.
// What the page needs to start on is answered without it, so that one can play while it loads.

import { h, patch } from "../ui/dom.js";
import { keptOffline } from "./offline.js";
import { Solvers } from "./solvers.js";
import { events, notify, page } from "./state.js";

const KEY = "ricochet-position";
const LOADING = "The solver is loading. On a first visit that is a download of up to 15 MB.";

/** tools/packing.py makes it. @type {Promise<{catalogue: Catalogue, deals: Position[]}>} */
const prepared = fetch("start.json").then((response) => response.json());
const build = document.querySelector("meta[name=build]")?.getAttribute("content");
const solvers = new Solvers(keptOffline());

/** @type {Position | undefined} */
let described;

// The stored game has only a link, which it takes the solver to read.
events.addEventListener("change", () => {
  if (described === page.position) return;
  described = page.position;
  try {
    localStorage.setItem(KEY, JSON.stringify({ build, position: described }));
  } catch {
    // The next visit waits for the solver.
  }
});

/** Another build may describe it in another shape. @param {unknown} link */
function storedPosition(link) {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "");
    return stored.build === build && stored.position.link === link ? stored.position : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Promise<unknown>} reply */
async function sayItIsLoading(reply) {
  const root = /** @type {HTMLElement} */ (document.getElementById("app"));
  if (!page.position) patch(root, h("p", { class: "notice", role: "status" }, LOADING));
  else if (!page.notice) notify(LOADING);
  await Promise.race([solvers.loaded, reply]).catch(() => {});
  if (page.notice === LOADING) notify("");
}

/** @returns {Promise<Given>} */
export async function given() {
  const { deals } = await prepared;
  return { run: "", puzzles: [], deal: deals[Math.floor(Math.random() * deals.length)] };
}

/** @type {typeof import("../../src/ricochet_solver/web/page/app/server.js").ask} */
export async function ask(name, request, signal, onProgress) {
  if (name === "catalogue") return Object({ ...(await prepared).catalogue, isInBrowser: true });
  const known = name === "position" && storedPosition(request.link);
  if (known) return known;
  const text = solvers.reply(JSON.stringify({ ask: name, ...request }), signal, onProgress);
  if (!solvers.hasLoaded) sayItIsLoading(text);
  const reply = JSON.parse(await text);
  if (reply.error) throw new Error(reply.error);
  return reply;
}
