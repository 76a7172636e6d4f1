// What never moves: the grid, blocks, walls, diagonals and printed targets.

import { styleOf } from "../game/words.js";
import { h } from "../ui/dom.js";
import { at, diagonalMark, printedMark, SIZE } from "./symbols.js";

/** @param {number} count @param {(offset: number) => string} line */
const lines = (count, line) =>
  Array.from({ length: count - 1 }, (_, i) => line((i + 1) * SIZE)).join("");

/** @param {Floor} floor @param {Printed[]} targets those to show @param {string} kind their CSS class */
export function drawFloor(floor, targets, kind) {
  const [width, height] = [floor.width * SIZE, floor.height * SIZE];
  const grid =
    lines(floor.width, (x) => `M${x},0V${height}`) + lines(floor.height, (y) => `M0,${y}H${width}`);
  const blocks = floor.blocks
    .map(([row, column]) => `M${column * SIZE},${row * SIZE}h${SIZE}v${SIZE}h${-SIZE}z`)
    .join("");
  const walls = floor.walls.map(
    ([row, column, side]) =>
      `M${(column + 1) * SIZE},${(row + 1) * SIZE}${side === "down" ? "h" : "v"}${-SIZE}`,
  );
  return h(
    "g",
    {},
    h("rect", { class: "floor", width, height }),
    h("path", { class: "grid", d: grid }),
    targets.map((target) => at(target.cell, printedMark(target, kind))),
    floor.diagonals.map((it) => at(it, diagonalMark(styleOf(floor, it[3]), it[2]))),
    // The second coat covers the outlines between neighbouring blocks.
    h("path", { class: "walls", d: blocks }),
    h("path", { class: "blocks", d: blocks }),
    h("path", { class: "walls", d: `${walls.join("")}M0,0H${width}V${height}H0z` }),
  );
}

/** The top left corner of a quarter of the game's board, counted clockwise from the north-west.
 * @param {number} corner @returns {Point} */
export const quarterAt = (corner) => [
  corner === 1 || corner === 2 ? 8 * SIZE : 0,
  corner > 1 ? 8 * SIZE : 0,
];

/** A picture of a tile as it lies in its corner. @param {Floor} tile @param {number} corner */
export function drawTile(tile, corner) {
  const [x, y] = quarterAt(corner);
  const viewBox = `${x - 4} ${y - 4} ${8 * SIZE + 8} ${8 * SIZE + 8}`;
  return h(
    "svg",
    { class: "tile", viewBox, "aria-hidden": "true" },
    drawFloor(tile, tile.targets, "face"),
  );
}
