// The distinct solutions, which take longer to list than the first takes to find.

import { Search } from "../app/search.js";
import { events, kept, page } from "../app/state.js";
import { Round } from "../game/round.js";
import { called, counted, listed } from "../game/words.js";
import { aside, button, card, group, spoken } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { robotIcon } from "../ui/pieces.js";

const listing = new Search("Looking for the other solutions…", false);
/** @type {{solutions: Move[][], whole: boolean} | null} */
let kinds = null;

export function forgetKinds() {
  listing.forget();
  kinds = null;
}
events.addEventListener("position", forgetKinds);

/** Two solutions are of one kind if every robot goes the same directions to the same cells.
 * @param {Move[]} moves */
function kindOf(moves) {
  const { made } = new Round(page.position, moves);
  const movesOf = (/** @type {Placed} */ { name }) =>
    made.filter(({ robot }) => robot === name).map((it) => [it.stretches[0].direction, it.end]);
  return JSON.stringify(page.position.robots.map(movesOf));
}

/** List the kinds. The solution on show stays, and stands in the list for its own kind. */
export async function list() {
  const { solution } = kept;
  if (!solution?.moves.length || solution.bound !== undefined || kinds || listing.isRunning) return;
  kinds = await listing.run("solutions", { link: page.position.link });
  const shown = kept.solution?.moves;
  if (!kinds || !shown) return;
  const kind = kindOf(shown);
  kinds.solutions = kinds.solutions.map((moves) => (kindOf(moves) === kind ? shown : moves));
}

/** @param {Move[]} moves @param {number} index @param {() => void} pause */
function kindButton(moves, index, pause) {
  const choose = () => {
    pause();
    kept.solution = { moves, step: 0 };
  };
  const moving = page.position.robots.filter(({ name }) => moves.some(([robot]) => robot === name));
  const changes = moves.filter(([robot], i) => i && robot !== moves[i - 1][0]).length;
  const about = `${counted(moving.length, "robot")}, ${counted(changes, "change")}`;
  const icons = moving.map(({ name }) => robotIcon(page.position, name));
  const names = spoken(`by ${listed(moving.map(({ name }) => called(page.position, name)))}`);
  return button([h("b", {}, index + 1), icons, h("small", {}, about), names], choose, {
    pressed: moves === kept.solution?.moves,
  });
}

/** @param {() => void} pause stops the animation */
export function kindsCard(pause) {
  if (!kinds) return card("", listing.view() ?? button("List the distinct solutions", list));
  const { solutions, whole } = kinds;
  if (whole && solutions.length === 1)
    return card("", aside("Every shortest solution is of this kind."));
  return card(
    solutions.length > 0 ? `${counted(solutions.length, "distinct solution")}, simplest first` : "",
    solutions.length > 0 &&
      group(
        "Solutions",
        solutions.map((moves, i) => kindButton(moves, i, pause)),
        "choices",
      ),
    !whole && aside("The list was cut short: there may be more of this length."),
  );
}
