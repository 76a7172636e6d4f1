// Play: move the robots, and hear how that compares with the best.

import { nextTarget } from "../app/position.js";
import { Search } from "../app/search.js";
import { kept, page } from "../app/state.js";
import { playable } from "../game/changes.js";
import { counted } from "../game/words.js";
import { button, card, row, status } from "../ui/controls.js";
import { moveList } from "../ui/pieces.js";
import { deal, dealCard } from "./deals.js";
import { hintAfter, hintCard, hinted, isHinting, nextHint } from "./hints.js";
import { Mover } from "./mover.js";
import { seeBest } from "./solve.js";

const search = new Search("Looking for a shorter solution…");
/** @type {{shortest: number | null, bound: number} | null} */
let verdict = null;

const mover = new Mover(
  () => kept.trail,
  (move) => {
    hintAfter(move);
    judge();
  },
);

async function judge() {
  verdict = null;
  search.forget();
  if (!mover.round.isSolved) return;
  verdict = await search.run("judge", { link: page.position.link, moves: kept.trail.moves });
}

/** @param {number} length */
function comparison(length) {
  if (!verdict) return "";
  const { shortest, bound } = verdict;
  if (shortest === null) return `The best has at least ${bound}; the search gave up there.`;
  if (shortest === length) return "No solution is shorter!";
  return `That is ${length - shortest} more than the best, which has ${shortest}.`;
}

function message() {
  const { isSolved, made } = mover.round;
  if (!isSolved) return mover.advice(!isHinting());
  return status(`Solved in ${counted(made.length, "move")}. ${comparison(made.length)}`, "good");
}

function afterwards() {
  return row(
    playable(page.position).length > 1 &&
      button("Next target", () => nextTarget(mover.round.robots), { kind: "primary grow" }),
    button("See the best", seeBest, { kind: "grow" }),
  );
}

/** @type {View} */
export const playView = {
  name: "play",
  label: "Play",
  enter: judge,
  scene() {
    const drawn = hinted();
    return drawn.length ? { ...mover.scene(), drawn } : mover.scene();
  },
  panel() {
    const { isSolved, made } = mover.round;
    return [
      card("", mover.controls(undefined, message()), isSolved && afterwards(), search.view()),
      !isSolved && hintCard(),
      dealCard(),
      made.length > 0 && card("Your moves", moveList(page.position, made)),
    ];
  },
  part: () => `${page.position.link} ${mover.round.isSolved}`,
  tap: (point, reach) => mover.tap(point, reach),
  drag: (from, to, reach) => mover.drag(from, to, reach),
  key(event) {
    if (mover.key(event)) return true;
    if (event.ctrlKey || event.metaKey) return false;
    const key = event.key.toLowerCase();
    if (key === "h" && !mover.round.isSolved) nextHint();
    else if (key === "n" && !event.repeat) deal();
    else if (key === " ") seeBest();
    else return false;
    return true;
  },
};
