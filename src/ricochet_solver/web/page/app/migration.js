// Opens what earlier releases stored in the browser.

import { gainsBetween } from "./history.js";

/** Version 1, of release 1.1, had one position for everything, and one attempt.
 * @param {Stored} stored it has every key of today, with defaults for those that it lacked */
export function fromVersion1(stored) {
  const { link, trail, hint, solution } = stored;
  stored.attempts = [{ link, trail, hint, solution }];
  stored.night = nightAt(stored.night, link);
  const steps = /** @type {{link: string, night: Night}[]} */ (Object(stored.earlierNights));
  const sound = steps.filter((step) => Array.isArray(step?.night?.players));
  stored.earlierNights = sound.map(({ link, night }, i) => ({
    label: "from an earlier visit",
    night: nightAt(night, link),
    gains: gainsBetween(night, sound[i + 1]?.night ?? stored.night),
  }));
}

/** A game that is under way goes on to its last chip, as it would have.
 * @param {Night} night @param {string} link @returns {Night} */
function nightAt(night, link) {
  const isOn = night.phase !== "setup";
  const chip = night.chips.at(-1);
  const hasMovedOn = night.phase === "between" && chip?.winner && !night.trail.moves.length;
  const round = chip && !hasMovedOn ? link : null;
  return { ...night, link: isOn ? link : null, round, playsAll: isOn };
}
