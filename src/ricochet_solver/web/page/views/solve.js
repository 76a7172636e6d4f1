// Solve: a shortest solution as soon as it is known, and then one of each kind.

import { isAtNight, record } from "../app/history.js";
import { go, nextTarget } from "../app/position.js";
import { Search } from "../app/search.js";
import { changed, kept, page } from "../app/state.js";
import { playable } from "../game/changes.js";
import { Round } from "../game/round.js";
import { counted, unproven } from "../game/words.js";
import { aside, button, card, checkbox, group, iconButton, row, status } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moveList } from "../ui/pieces.js";
import { forgetKinds, kindsCard, list } from "./kinds.js";

const MILLISECONDS_A_MOVE = 750;
const search = new Search("Searching…");
let timer = 0;

/** Search, unless a solution is there or on its way. */
async function reveal() {
  if (kept.solution || search.isRunning) return;
  const { link, limit } = page.position;
  const within = limit === null ? "" : ` within the limit of ${counted(limit, "move")}`;
  const found = await search.solve({ link }, `This puzzle has no solution${within}.`);
  if (!found) return;
  kept.solution = { ...found, step: 0 };
  await list();
}

/** Go to this view and show the solution. Other views have buttons for this. */
export function seeBest() {
  go("solve");
  reveal();
}

function pause() {
  clearInterval(timer);
  timer = 0;
}

/** @param {number} step */
function stepTo(step) {
  const { solution } = kept;
  pause();
  if (solution) solution.step = Math.max(0, Math.min(step, solution.moves.length));
}

function animate() {
  const { solution } = kept;
  if (timer || !solution) return pause();
  stepTo(solution.step < solution.moves.length ? solution.step + 1 : 0);
  timer = setInterval(() => {
    if (solution.step < solution.moves.length) solution.step += 1;
    if (solution.step === solution.moves.length) pause();
    changed();
  }, MILLISECONDS_A_MOVE);
}

function hide() {
  pause();
  forgetKinds();
  kept.solution = null;
}

/** Start the next round after these moves. In a game night, that draws the chip. @param {Move[]} moves */
function goOn(moves) {
  if (!isAtNight()) return nextTarget(new Round(page.position, moves).robots);
  record("the solution's moves", (night) => {
    night.trail = { moves: [...moves], undone: [] };
  });
  return go("night");
}

const hidden = () =>
  card(
    "The best solution",
    status(search.outcome, "warning"),
    !search.outcome && !search.isRunning && aside("It stays hidden until you ask."),
    search.view() ?? button("Show the solution", reveal, { kind: "primary" }),
  );

/** @type {View} */
export const solveView = {
  name: "solve",
  label: "Solve",
  enter: () => (kept.settings.atOnce && !kept.solution ? reveal() : list()),
  leave: pause,
  scene() {
    const { moves = [], step = 0 } = kept.solution ?? {};
    const all = new Round(page.position, moves).made;
    const made = all.slice(0, step);
    const current = step > 0 && step < all.length ? step - 1 : undefined;
    return { made, drawn: kept.settings.ahead ? all : made, current };
  },
  panel() {
    if (!kept.solution) return hidden();
    const { moves, step, bound } = kept.solution;
    const isShortest = bound === undefined;
    const [atStart, atEnd] = [{ off: step === 0 }, { off: step === moves.length }];
    const steps = [
      iconButton("first", "To the start", () => stepTo(0), atStart),
      iconButton("back", "Previous move", () => stepTo(step - 1), atStart),
      iconButton(timer ? "pause" : "run", timer ? "Pause" : "Animate", animate, {
        kind: "primary",
      }),
      iconButton("next", "Next move", () => stepTo(step + 1), atEnd),
      iconButton("last", "To the end", () => stepTo(moves.length), atEnd),
    ];
    const length = `${isShortest ? "Best" : "Found"}: ${counted(moves.length, "move")}`;
    return [
      card(
        "",
        row(h("p", { class: "count grow", role: "status" }, length), button("Hide", hide)),
        !isShortest && status(unproven(bound), "warning"),
        group("Steps", steps, "steps"),
        moveList(page.position, solveView.scene().drawn ?? [], step, stepTo),
      ),
      moves.length > 0 && isShortest && kindsCard(pause),
      card(
        "",
        checkbox("Show the moves ahead", kept.settings.ahead, (ahead) =>
          Object.assign(kept.settings, { ahead }),
        ),
        playable(page.position).length > 1 &&
          (isAtNight()
            ? kept.night.phase === "between"
            : kept.night.round !== page.position.link) &&
          button("Next round, from where this ends", () => goOn(moves)),
      ),
    ];
  },
  drag: (from, to) => stepTo((kept.solution?.step ?? 0) + (to[0] > from[0] ? 1 : -1)),
  key({ key, ctrlKey, metaKey }) {
    const step = kept.solution?.step ?? 0;
    const wanted = { ArrowRight: step + 1, ArrowLeft: step - 1, Home: 0, End: Infinity }[key];
    if (ctrlKey || metaKey) return false;
    if (wanted !== undefined) stepTo(wanted);
    else if (key !== " ") return false;
    else if (kept.solution) animate();
    else reveal();
    return true;
  },
};
