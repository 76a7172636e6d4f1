// Register the service worker that caches the site's files, and switch to a new build.

import { notify, page } from "./state.js";

/** @param {ServiceWorker | null | undefined} worker @param {string} state */
async function reaches(worker, state) {
  while (worker && ![state, "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker?.state === state;
}

/** Announce a new build, and activate a waiting one, which no reload would do.
 * @param {ServiceWorkerRegistration} registration */
function update(registration) {
  const announce = async () => {
    const isReady = await reaches(registration.installing, "installed");
    if (isReady && page.position && !page.notice)
      notify("A new version is here: reload to use it.");
  };
  if (registration.waiting) {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting.postMessage("take over");
  }
  registration.addEventListener("updatefound", announce);
  announce();
}

/** Settles once the files are kept, or cannot be. Loading the solver before that would download
 * it twice. Without HTTPS, or with storage switched off, the site works but only online. */
export async function keptOffline() {
  try {
    const known = await navigator.serviceWorker.getRegistration();
    const isOurs = known?.active && known.scope === new URL(".", location.href).href;
    const registration = isOurs ? known : await navigator.serviceWorker.register("keeper.js");
    const { active, waiting, installing } = registration;
    if (await reaches(active ?? waiting ?? installing, "activated")) update(registration);
  } catch {
    // The solver is then loaded from the host.
  }
}
