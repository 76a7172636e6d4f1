// Safari drops a site's storage after a week without a visit, unless it is asked to keep it.

let hasAsked = false;

/** Call this once there is something to lose. Firefox puts the question to the player. */
export function askToPersist() {
  if (hasAsked) return;
  hasAsked = true;
  navigator.storage?.persist().catch(() => {}); // A page on plain HTTP cannot ask.
}
