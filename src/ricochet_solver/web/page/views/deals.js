// A new puzzle of a chosen difficulty.

import { enqueue, replace, undo } from "../app/position.js";
import { Search } from "../app/search.js";
import { kept, page, ruleOfNewGames } from "../app/state.js";
import { button, card, checkbox, group } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const LEVELS = [
  { name: "Easy", least: 3, most: 5 },
  { name: "Medium", least: 6, most: 8 },
  { name: "Hard", least: 9, most: 12 },
  { name: "Expert", least: 13, most: 18 },
];
const search = new Search("Dealing…", false);
let last = LEVELS[1];

/** Deal a puzzle that keeps the rule against rebounds and a fifth robot. */
export async function deal(level = last) {
  const { rebound, robots } = page.position;
  last = level;
  /** @type {Position | null} */
  const dealt = await search.run("deal", {
    ...level,
    rule: ruleOfNewGames(),
    rebound,
    sides: kept.settings.allSides ? "ABCD" : "AB",
    robots: robots.length === 5 ? 5 : 4,
  });
  if (dealt) enqueue(async () => replace(dealt));
}

export const dealCard = () =>
  card(
    "New puzzle",
    group(
      "Difficulty",
      LEVELS.map((level) =>
        button([level.name, h("small", {}, `${level.least}–${level.most} moves`)], () =>
          deal(level),
        ),
      ),
      "levels",
    ),
    search.view(),
    kept.earlier.at(-1)?.isEdit === false && button("Back to the last puzzle", undo),
    checkbox("With the tiles that have diagonals", kept.settings.allSides, (allSides) =>
      Object.assign(kept.settings, { allSides }),
    ),
  );
