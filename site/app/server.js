// Takes the place of the page's module of this name: requests reach web/api.py in a worker.
// What the page needs to start on is answered without it, so that one can play while it loads.

import { keptOffline } from "./offline.js";
import { Solvers } from "./solvers.js";
import { announce, answered, events, page, Unanswered } from "./state.js";

const KEY = "ricochet-position";

/** tools/site.py puts these into the page. @param {string} name */
const meta = (name) => document.querySelector(`meta[name=${name}]`)?.getAttribute("content");
const [build, size] = [meta("build"), Number(meta("size"))];
/** @type {Promise<{catalogue: Catalogue, deals: Position[]}> | undefined} */
let start;

/** What tools/packing.py has made ready. A download that fails is tried again with the next call. */
function prepared() {
  start ??= fetch("start.json")
    .then((response) => response.json())
    .catch(() => {
      start = undefined;
      throw new Unanswered("The site did not download. It keeps trying: your game is kept.");
    });
  return start;
}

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

/** How many requests are waiting for the solver, and how many bytes of it have come. */
const loading = { requests: 0, bytes: 0 };

function reportLoading() {
  const percent = Math.min(Math.floor((100 * loading.bytes) / size), 99);
  const text = `The solver is loading${percent ? `: ${percent}% of ${Math.round(size / 1e6)} MB` : ""}.`;
  announce("loading", loading.requests && !solvers.hasLoaded ? text : "");
}

// The service worker reports on its download. Where there is none, the first worker does.
new BroadcastChannel("download").onmessage = ({ data }) => {
  loading.bytes = Math.max(loading.bytes, data);
  reportLoading();
};

/** @param {Promise<unknown>} reply */
async function sayItIsLoading(reply) {
  loading.requests += 1;
  reportLoading();
  await Promise.race([solvers.loaded, reply]).catch(() => {});
  loading.requests -= 1;
  reportLoading();
}

/** @returns {Promise<Given>} */
export async function given() {
  const { deals } = await prepared();
  return { run: "", puzzles: [], deal: deals[Math.floor(Math.random() * deals.length)] };
}

/** @type {typeof import("../../src/ricochet_solver/web/page/app/server.js").ask} */
export async function ask(name, request, signal, onProgress) {
  if (name === "catalogue") return Object({ ...(await prepared()).catalogue, isInBrowser: true });
  const known = name === "position" && storedPosition(request.link);
  if (known) return known;
  const text = solvers.reply(JSON.stringify({ ask: name, ...request }), signal, onProgress);
  if (!solvers.hasLoaded) sayItIsLoading(text);
  const reply = JSON.parse(await text);
  answered();
  if (reply.error) throw new Error(reply.error);
  return reply;
}
