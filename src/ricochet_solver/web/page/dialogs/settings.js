// Settings, and the list of keys.

import { kept, page } from "../app/state.js";
import { capital } from "../game/words.js";
import { aside, button, checkbox, group } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const KEYS = [
  ["A robot's letter, or 1–9", "Choose a robot"],
  ["Arrows", "Move it; in Solve, step"],
  ["Backspace, Ctrl+Z", "Undo; with Shift, redo"],
  ["Home", "Back to the start"],
  ["H", "A hint"],
  ["N", "A new puzzle"],
  ["Space", "Show or animate the solution"],
  ["[ and ]", "Turn the board"],
  ["Ctrl+V", "Open what you paste"],
];

/** @param {Partial<Kept["settings"]>} changes */
const set = (changes) => Object.assign(kept.settings, changes);

/** @type {import("./dialog.js").Sheet} */
export const settingsSheet = {
  name: "settings",
  label: "Settings",
  body() {
    const { settings } = kept;
    const themes = ["auto", "light", "dark"].map((theme) =>
      button(capital(theme), () => set({ theme }), { pressed: theme === settings.theme }),
    );
    const keys = KEYS.map(([keys, does]) => [h("dt", {}, keys), h("dd", {}, does)]);
    return [
      group("Theme", themes),
      checkbox("Show every printed target", settings.allTargets, (allTargets) =>
        set({ allTargets }),
      ),
      checkbox("Solve without being asked", settings.atOnce, (atOnce) => set({ atOnce })),
      h("h3", {}, "Keys"),
      h("dl", { class: "keys" }, keys),
      aside([
        `ricochet-solver ${page.catalogue.version}`,
        page.catalogue.isInBrowser && [" · ", h("a", { href: "licences.txt" }, "Licences")],
      ]),
    ];
  },
};
