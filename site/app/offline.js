// Register the service worker that caches the site's files, and switch to a new build.

import { announce } from "./state.js";

const MILLISECONDS_TO_RETRY = 15_000;
const NOT_KEPT = "A file did not download, so the site does not work offline yet. It keeps trying.";
const NEW_BUILD = "A new version is here: close any other tab of this site, and reload to use it.";

/** @param {ServiceWorker | null | undefined} worker @param {string} state */
async function reaches(worker, state) {
  while (worker && ![state, "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker?.state === state;
}

/** Announce a new build for as long as it waits, and activate one that waited before this load,
 * which no reload would do. @param {ServiceWorkerRegistration} registration */
function update(registration) {
  /** @param {ServiceWorker | null} worker */
  const watch = async (worker) => {
    if (!(await reaches(worker, "installed"))) return;
    announce("update", NEW_BUILD);
    await reaches(worker, "activated");
    if (!registration.waiting) announce("update", "");
  };
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (registration.active !== active) location.reload(); // This page has the old build's files.
  });
  const { active, waiting, installing } = registration;
  waiting?.postMessage("take over");
  registration.addEventListener("updatefound", () => watch(registration.installing));
  watch(waiting ?? installing);
}

/** Settles once the files are kept, or have failed to be. Loading the solver before that would
 * download it twice. Without HTTPS, or with storage switched off, the site works but only online. */
export async function keptOffline() {
  let isKept = false;
  try {
    const known = await navigator.serviceWorker.getRegistration();
    const isOurs = known?.active && known.scope === new URL(".", location.href).href;
    const registration = isOurs ? known : await navigator.serviceWorker.register("keeper.js");
    const { active, waiting, installing } = registration;
    isKept = await reaches(active ?? waiting ?? installing, "activated");
    if (isKept) update(registration);
  } catch (error) {
    // A download that fails gives a TypeError. Anything else is the browser's lasting refusal.
    if (!navigator.serviceWorker || !(error instanceof TypeError)) return;
  }
  announce("offline", isKept ? "" : NOT_KEPT);
  if (!isKept) setTimeout(keptOffline, MILLISECONDS_TO_RETRY);
}
