// The rules in force.

import { edit } from "../../app/position.js";
import { kept, page } from "../../app/state.js";
import { button, checkbox, numberField } from "../../ui/controls.js";

/** Set the rule of this position, and of new games. @param {Rule} rule */
function chooseRule(rule) {
  kept.commandRule = null;
  kept.settings.rule = rule;
  edit(() => ({ rule }));
}

/** The two rules that players agree on before a game. */
export const houseRules = (rule = page.position.rule) => [
  checkbox(
    "The robot must turn",
    rule === "turn",
    (must) => chooseRule(must ? "turn" : "plain"),
    "The rulebook has it turn at least once on its way to the target.",
  ),
  checkbox(
    "No rebounds",
    !page.position.rebound,
    (none) => edit(() => ({ rebound: !none })),
    "No robot may slide straight back the way that it came.",
  ),
];

/** @type {import("./index.js").Step} */
export const rulesStep = {
  label: "Rules",
  panel: () => [
    houseRules(),
    numberField("Most moves (empty for no limit)", page.position.limit, 0, (limit) =>
      edit(() => ({ limit })),
    ),
    page.position.diagonals.length > 0 &&
      button("Take the diagonals off", () => edit(() => ({ diagonals: [] }))),
  ],
};
