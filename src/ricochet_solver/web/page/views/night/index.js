// Game night: rounds at the table, with chips, bids, the minute and scores.

import { go } from "../../app/position.js";
import { kept, page } from "../../app/state.js";
import { nearest } from "../../game/cells.js";
import { playable } from "../../game/changes.js";
import { award, chipsLeft, MINUTE, standingBid } from "../../game/night.js";
import { counted, listed, sentence } from "../../game/words.js";
import { aside, button, card, row, status } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { chipButtons } from "../../ui/pieces.js";
import { houseRules } from "../setup/rules.js";
import { seeBest } from "../solve.js";
import { closeBids, drawChip, fail, mover, record, restart, takeBack } from "./actions.js";
import { newPlayer, playerList } from "./players.js";

const PRIMARY = { kind: "primary grow" };
const isShowing = () => kept.night.phase === "showing";

function setup() {
  const chips = playable(page.position).length;
  const start = () => record((night) => Object.assign(night, { phase: "between" }));
  return [
    card("Who is playing?", playerList(), newPlayer()),
    card("Rules", houseRules()),
    aside(
      chips
        ? `The game is played on this board, with its ${counted(chips, "chip")}.`
        : "This board has no printed targets for its robots: lay tiles, or print some under Build.",
    ),
    row(
      button("Enter your board", () => go("board"), { kind: "grow" }),
      button("Start the game", start, { ...PRIMARY, off: !chips || !kept.night.players.length }),
    ),
  ];
}

function ending() {
  const { players, chips } = kept.night;
  const most = Math.max(...players.map(({ score }) => score));
  const best = players.filter(({ score }) => score === most).map(({ name }) => name);
  const won = chips.filter((chip) => chip.winner !== null);
  const again = () => record((night) => Object.assign(night, { chips: won }));
  const verb = best.length > 1 ? "share the game" : "wins the game";
  return [
    h("p", { class: "count" }, `${listed(best)} ${verb}, with ${counted(most, "chip")}`),
    won.length < chips.length && button("Play the unclaimed chips again", again),
  ];
}

function between() {
  const { night } = kept;
  const left = chipsLeft(night, page.position);
  return [
    status(night.news, night.chips.at(-1)?.winner ? "good" : ""),
    left.length === 0 && ending(),
    row(
      left.length > 0 && button("Draw a chip", () => drawChip(), PRIMARY),
      night.chips.length > 0 && button("See the best", seeBest, { kind: "grow" }),
    ),
    left.length > 0 && [
      aside(`Or pick the one that you drew, of ${left.length} left:`),
      chipButtons(left, undefined, drawChip),
    ],
  ];
}

function bidding() {
  const { deadline, chips } = kept.night;
  const left = deadline === null ? MINUTE : Math.max(deadline - Date.now(), 0);
  const seconds = Math.ceil(left / 1000);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return [
    row(
      h("p", { class: "count", role: "timer" }, clock),
      h("small", { class: "grow" }, `Round ${chips.length}`),
      button(deadline === null ? "Skip the chip" : "End the bidding", closeBids),
    ),
    h("div", { class: seconds > 10 ? "sand" : "sand low", css: { "--left": left / MINUTE } }),
    status(deadline === null ? "The first bid starts the minute." : ""),
  ];
}

function showing() {
  const { news, trail } = kept.night;
  const { player = "", moves = 0 } = standingBid(kept.night) ?? {};
  const { objection, isSolved } = mover.round;
  const complaint = mover.refusal || (objection && sentence(objection));
  const message = complaint
    ? status(complaint, "warning")
    : status(`${news} ${player}, show your ${counted(moves, "move")}.`, "lead");
  return [
    mover.controls(`${trail.moves.length} of ${moves}`, message),
    isSolved
      ? button("Take the chip", () => record(award), PRIMARY)
      : button(`${player} gives up`, () => fail(`${player} gave up.`)),
  ];
}

/** @type {View} */
export const nightView = {
  name: "night",
  label: "Game night",
  scene() {
    const { made } = mover.round;
    return isShowing()
      ? mover.scene()
      : { made, drawn: made, allTargets: kept.night.phase === "between" };
  },
  panel() {
    const { phase } = kept.night;
    const back = button("Take back", takeBack, { kind: "grow", off: !kept.earlierNights.length });
    if (phase === "setup") return [setup(), kept.earlierNights.length > 0 && row(back)];
    return [
      h("div", { key: phase }, card("", { between, bidding, showing }[phase]())),
      card("", playerList(), phase === "between" && newPlayer()),
      row(back, button("New game", restart, { kind: "grow" })),
    ];
  },
  tap(point) {
    const chip = nearest(chipsLeft(kept.night, page.position), point, 0.7);
    if (isShowing()) mover.tap(point);
    else if (kept.night.phase === "between" && chip) drawChip(chip);
  },
  drag: (from, to) => isShowing() && mover.drag(from, to),
  key: (event) => isShowing() && mover.key(event),
};
