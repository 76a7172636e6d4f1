// The free editor: size, walls, blocks, diagonals and printed targets.

import { edit } from "../../app/position.js";
import { page } from "../../app/state.js";
import { cellAt, directionBetween, same } from "../../game/cells.js";
import { cleared, resized, withWall } from "../../game/changes.js";
import { diagonalOn, isOpen } from "../../game/round.js";
import { aside, button, group, numberField, row, select, status } from "../../ui/controls.js";

const SHAPES = ["circle", "triangle", "square", "hexagon"];
const brush = { tool: "Wall", colour: "red", shape: "circle" };

/** @param {Position} position @param {Cell} cell */
const emptied = (position, cell) => cleared(position, (other) => same(other, cell));

/** @type {Record<string, {help: string, use(position: Position, point: Point, paint: typeof brush): Partial<Position>}>} */
const TOOLS = {
  Wall: {
    help: "Tap near a cell's edge to add a wall, or to remove it.",
    use(position, point) {
      const cell = cellAt(point);
      return withWall(position, cell, directionBetween([cell[1] + 0.5, cell[0] + 0.5], point));
    },
  },
  Block: {
    help: "Tap a cell to block it, or to open it.",
    use(position, point) {
      const cell = cellAt(point);
      const pieces = [...position.robots, ...position.also, { cell: position.target }];
      if (pieces.some((piece) => same(piece.cell, cell))) {
        throw new Error("A robot or a target is there: move it first.");
      }
      const rest = emptied(position, cell);
      return isOpen(position, cell) ? { ...rest, blocks: [...rest.blocks, cell] } : rest;
    },
  },
  Diagonal: {
    help: "Tap a cell for a diagonal, again to turn it, and again to remove it.",
    use(position, point, { colour }) {
      const cell = cellAt(point);
      const [slant, rest] = [diagonalOn(position, cell)?.[2], emptied(position, cell)];
      if (slant !== "\\") rest.diagonals.push([...cell, slant ? "\\" : "/", colour || null]);
      return rest;
    },
  },
  Symbol: {
    help: "Tap a cell to print a target on it, or to remove it.",
    use(position, point, { colour, shape }) {
      const cell = cellAt(point);
      const rest = emptied(position, cell);
      if (rest.targets.length < position.targets.length) return rest;
      const plain = colour ? `${colour} ${shape}` : "vortex";
      const names = new Set(rest.targets.map(({ name }) => name));
      let name = plain;
      for (let number = 2; names.has(name); number += 1) name = `${plain} ${number}`;
      return { ...rest, targets: [...rest.targets, { name, cell, robot: colour || null }] };
    },
  },
};

function colours() {
  const names = new Set([
    ...page.catalogue.robots.slice(0, 4),
    ...page.position.robots.map(({ name }) => name),
  ]);
  const nobody = brush.tool === "Symbol" ? "any robot: the vortex" : "none";
  return [...[...names].map((name) => [name]), ["", nobody]];
}

/** @param {keyof typeof brush} key */
const setter = (key) => (/** @type {string} */ value) => Object.assign(brush, { [key]: value });

/** @param {string} label @param {Partial<Position>} changes */
const clearer = (label, changes) => button(label, () => edit(() => changes), { kind: "grow" });

/** @type {import("./index.js").Step} */
export const buildStep = {
  label: "Build",
  scene: () => ({ takesDoubleTaps: true }),
  tap(point) {
    const paint = { ...brush };
    edit((position) => TOOLS[paint.tool].use(position, point, paint));
  },
  panel() {
    const { tool, colour, shape } = brush;
    const { width, height } = page.position;
    const tools = Object.keys(TOOLS).map((name) =>
      button(name, () => setter("tool")(name), { pressed: name === tool }),
    );
    const shapes = SHAPES.map((name) => [name]);
    return [
      group("Tool", tools),
      status(TOOLS[tool].help),
      (tool === "Diagonal" || tool === "Symbol") &&
        row(
          select(
            tool === "Symbol" ? "Colour" : "Lets through",
            colour,
            colours(),
            setter("colour"),
          ),
          tool === "Symbol" && colour && select("Shape", shape, shapes, setter("shape")),
        ),
      row(
        numberField("Columns", width, 1, (n) => edit((it) => resized(it, n ?? width, it.height))),
        numberField("Rows", height, 1, (n) => edit((it) => resized(it, it.width, n ?? height))),
      ),
      row(
        clearer("Clear walls", { walls: [] }),
        clearer("Clear symbols", { targets: [] }),
        clearer("Clear all", { walls: [], blocks: [], diagonals: [], targets: [] }),
      ),
      aside("By keyboard, on the board: arrows, Enter to tap, Shift and an arrow for a wall."),
    ];
  },
};
