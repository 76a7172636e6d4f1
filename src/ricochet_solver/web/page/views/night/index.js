// Game night: rounds at the table, with chips, bids, the minute and scores.

import { isAtNight } from "../../app/history.js";
import { followNight, go, openLink, redoNight } from "../../app/position.js";
import { kept, page, ruleOfNewGames } from "../../app/state.js";
import { nearest } from "../../game/cells.js";
import { playable } from "../../game/changes.js";
import { chipsLeft, chipsToWin, isOver, MINUTE, standingBid } from "../../game/night.js";
import { counted, listed, sentence } from "../../game/words.js";
import {
  aside,
  button,
  card,
  checkbox,
  iconButton,
  onward,
  row,
  status,
} from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { chipButtons } from "../../ui/pieces.js";
import { houseRules } from "../setup/rules.js";
import { seeBest } from "../solve.js";
import * as act from "./actions.js";
import { mover } from "./actions.js";
import { newPlayer, playerList } from "./players.js";

const PRIMARY = { kind: "primary grow" };
/** The game's phase, if its position is on the board. */
const phase = () => (isAtNight() ? kept.night.phase : undefined);

/** @param {boolean} playsAll */
function setPlaysAll(playsAll) {
  kept.night.playsAll = playsAll;
}

function lengthOfGame() {
  const enough = chipsToWin(kept.night);
  const about = `Otherwise the first player with ${enough} chips wins.`;
  return enough && checkbox("Play all the chips", kept.night.playsAll, setPlaysAll, about);
}

function setup() {
  const chips = playable(page.position).length;
  return [
    card("Who is playing?", playerList(), newPlayer()),
    card("Rules", houseRules(ruleOfNewGames()), lengthOfGame()),
    aside(
      chips
        ? `The game is played on this board, with its ${counted(chips, "chip")}.`
        : "This board has no printed targets for its robots: lay tiles, or print some under Build.",
    ),
    takingBack(),
    onward(
      button("Enter your board", () => go("board"), { kind: "grow" }),
      button("Start the game", act.start, {
        ...PRIMARY,
        off: !chips || !kept.night.players.length,
      }),
    ),
  ];
}

function ending() {
  const { players } = kept.night;
  const most = Math.max(...players.map(({ score }) => score));
  const best = players.filter(({ score }) => score === most).map(({ name }) => name);
  const verb = best.length > 1 ? "share the game" : "wins the game";
  return h("p", { class: "count" }, `${listed(best)} ${verb}, with ${counted(most, "chip")}`);
}

/** Show the best solution of the last round, from where that began. */
const review = () => openLink(kept.night.round ?? "", seeBest);

function between() {
  const { night } = kept;
  const [left, hasEnded] = [chipsLeft(night, page.position), isOver(night, page.position)];
  return [
    status(night.news, night.round && night.chips.at(-1)?.winner ? "good" : ""),
    hasEnded && ending(),
    row(
      !hasEnded && button("Draw a chip", () => act.drawChip(), PRIMARY),
      hasEnded &&
        left.length > 0 &&
        button("Play all the chips", () => setPlaysAll(true), { kind: "grow" }),
      night.round && button("See the best", review, { kind: "grow" }),
    ),
    !hasEnded && [
      aside(`Or pick the one that you drew, of ${left.length} left:`),
      chipButtons(left, undefined, act.drawChip),
    ],
  ];
}

function bidding() {
  const { deadline, chips, bids, news } = kept.night;
  const left = deadline === null ? MINUTE : Math.max(deadline - Date.now(), 0);
  const seconds = Math.ceil(left / 1000);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return [
    row(
      h("p", { class: "count", role: "timer" }, clock),
      h("small", { class: "grow" }, `Round ${chips.length}`),
      deadline === null
        ? button("Start the minute", act.startMinute)
        : button(bids.length ? "End the bidding" : "End the round", act.closeBids),
    ),
    h("div", { class: seconds > 10 ? "sand" : "sand low", css: { "--left": left / MINUTE } }),
    status(deadline === null ? news || "The first bid starts the minute." : ""),
  ];
}

function showing() {
  const { news, trail } = kept.night;
  const { player = "", moves = 0 } = standingBid(kept.night) ?? {};
  const { objection, isSolved } = mover.round;
  const complaint = mover.refusal || (objection && sentence(objection));
  const message = complaint
    ? status(complaint, "warning grow")
    : status(`${news} ${player}, show your ${counted(moves, "move")}.`, "lead grow");
  const verdict = isSolved
    ? button("Take the chip", act.award, { kind: "primary" })
    : button(`${player} gives up`, () => act.fail(`${player} gave up.`), { kind: "wraps" });
  return mover.controls(`${trail.moves.length} of ${moves}`, row(message, verdict));
}

/** The game waits, whole, while another puzzle is on the board. */
const elsewhere = () => [
  status("The game is waiting on another board.", "lead"),
  button("Back to the game's board", () => followNight(), { kind: "primary" }),
  button("Go on with this board", act.adoptBoard, { off: !playable(page.position).length }),
];

function takingBack() {
  const [step, undone] = [kept.earlierNights[act.lastStep()], kept.laterNights.at(-1)];
  if (!step && !undone) return null;
  return row(
    h("small", { class: "grow" }, step && `Last step: ${step.label}`),
    button("Take back", act.takeBack, { off: !step }),
    iconButton("redo", "Redo what was taken back", redoNight, { off: !undone }),
  );
}

/** @type {View} */
export const nightView = {
  name: "night",
  label: "Game night",
  enter() {
    if (page.position.link === kept.night.round && !isAtNight()) followNight(); // after See the best
  },
  scene() {
    if (phase() === "showing") return mover.scene();
    const made = phase() ? mover.round.made : [];
    return { made, drawn: made, allTargets: phase() === "between", small: !kept.night.link };
  },
  panel() {
    if (kept.night.phase === "setup") return setup();
    const shown = { between, bidding, showing, setup: elsewhere }[phase() ?? "setup"];
    const scores = card("", playerList(), phase() === "between" && newPlayer());
    return [
      h("div", { key: phase(), class: phase() }, card("", shown())),
      scores,
      takingBack(),
      phase() === "between" && lengthOfGame(),
      phase() && button("New game", act.restart),
    ];
  },
  part: () => phase() ?? "",
  tap(point, reach) {
    const chip = nearest(chipsLeft(kept.night, page.position), point, 0.7 * reach);
    if (phase() === "showing") mover.tap(point, reach);
    else if (phase() === "between" && chip && !isOver(kept.night, page.position))
      act.drawChip(chip);
  },
  drag: (from, to, reach) => phase() === "showing" && mover.drag(from, to, reach),
  key: (event) => phase() === "showing" && mover.key(event),
};
