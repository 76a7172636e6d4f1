// Pick the four tiles from pictures that are turned to their corners.

import { edit, remember } from "../../app/position.js";
import { page, ruleOfNewGames } from "../../app/state.js";
import { drawTile, quarterAt } from "../../board/floor.js";
import { SIZE } from "../../board/symbols.js";
import { anyOf } from "../../game/changes.js";
import { listed } from "../../game/words.js";
import { button, group, iconButton, row, spoken, status } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

const CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"];
const FIRST_TILES = ["1A", "2A", "3A", "4A"];
let corner = 0;
/** @type {Vnode[][]} */
const pictures = [];

/** @param {number} chosen */
function setCorner(chosen) {
  corner = chosen;
}

/** @param {string} name @param {() => void} done */
function lay(name, done) {
  const at = corner;
  edit(({ tiles }) => ({ tiles: (tiles ?? FIRST_TILES).with(at, name), rule: ruleOfNewGames() }));
  corner = (at + 1) % 4;
  if (corner === 0) done();
}

/** Lay the box's four boards in a random order, each with a random side up. */
function shuffle() {
  const left = ["1", "2", "3", "4"];
  const drawn = () => left.splice(left.indexOf(anyOf(left)), 1) + anyOf([..."ABCD"]);
  edit(() => ({ tiles: CORNERS.map(drawn), rule: ruleOfNewGames() }));
}

/** Tiles would wipe a board that has none, so that takes a step of its own. */
function withoutTiles() {
  const replace = () => {
    remember();
    edit(() => ({ tiles: FIRST_TILES, rule: ruleOfNewGames() }));
  };
  return [
    status("This board is not made of the game's tiles. Change it under Build, or start again."),
    button("Replace it with tiles", replace),
  ];
}

/** @param {number} index */
function cornerIcon(index) {
  const [x, y] = quarterAt(index).map((offset) => (offset ? 12 : 4));
  return h(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    h("path", { d: "M4 4h16v16H4z" }),
    h("rect", { x, y, width: 8, height: 8, fill: "currentColor" }),
  );
}

/** @type {import("./index.js").Step} */
export const tilesStep = {
  label: "Tiles",
  scene() {
    const [x, y] = quarterAt(corner);
    const quarter = h("rect", { class: "quarter", x, y, width: 8 * SIZE, height: 8 * SIZE });
    return { small: Boolean(page.position.tiles), over: page.position.tiles && quarter };
  },
  tap([x, y]) {
    const [isRight, isLow] = [x > page.position.width / 2, y > page.position.height / 2];
    corner = isLow ? 3 - Number(isRight) : Number(isRight);
  },
  panel(done) {
    if (!page.position.tiles) return withoutTiles();
    const tiles = page.catalogue.tiles[corner];
    pictures[corner] ??= tiles.map((tile) => drawTile(tile, corner));
    const corners = CORNERS.map((label, i) =>
      button(cornerIcon(i), () => setCorner(i), { label, pressed: i === corner, kind: "square" }),
    );
    const buttons = tiles.map(({ name, targets }, i) => {
      const words = spoken(`has ${listed(targets.map((target) => target.name))}`);
      return button(
        [pictures[corner][i], h("small", {}, name), words],
        () => lay(name ?? "", done),
        {
          pressed: name === page.position.tiles?.[corner],
        },
      );
    });
    return [
      row(
        h("h2", { class: "grow", "aria-live": "polite" }, CORNERS[corner]),
        group("Corner", corners, "arrows"),
        iconButton("shuffle", "Random tiles", shuffle),
      ),
      h("div", { key: corner }, group("Tiles", buttons, "tiles")),
    ];
  },
};
