// Changes to a position. Each gives the keys that differ; the server checks the outcome.

import { isInside, rotated, same, wallOn } from "./cells.js";
import { diagonalOn, isOpen } from "./round.js";
import { called } from "./words.js";

/** @template T @param {T[]} items */
export const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/** The printed targets that one of the robots is free to go to. @param {Position} position */
export function playable({ targets, robots, also }) {
  const free = robots.filter(({ name }) => !also.some((goal) => goal.name === name));
  return targets.filter(
    ({ robot, cell }) =>
      free.some(({ name }) => name === (robot ?? name)) &&
      !also.some((goal) => same(goal.cell, cell)),
  );
}

/** Pick a random target, if possible not one that its robot is on already.
 * @param {Printed[]} targets @param {Placed[]} robots */
export function anyTarget(targets, robots) {
  const isTaken = (/** @type {Printed} */ target) =>
    robots.some(({ name, cell }) => same(cell, target.cell) && name === (target.robot ?? name));
  return anyOf(targets.filter((target) => !isTaken(target))) ?? anyOf(targets);
}

/** @param {Printed} target */
export const aimedAt = (target) => ({ target: target.cell, lead: target.robot });

/** Tiles block the centre, where DriftingDroids walls it in. @param {Cell} cell */
const isCentre = (cell) => cell.every((at) => at === 7 || at === 8);

/** Why a change cannot be made, in the page's words, if it cannot.
 * @param {Position} before @param {Partial<Position>} changes @param {Catalogue["most"]} most */
export function faultOf(before, changes, most) {
  const after = { ...before, ...changes, ...(changes.tiles && { width: 16, height: 16 }) };
  /** @param {number} number @param {number} least @param {number} greatest */
  const isWithin = (number, least, greatest) =>
    Number.isInteger(number) && least <= number && number <= greatest;
  /** @param {Cell} cell */
  const isFree = (cell) =>
    changes.tiles ? isInside(after, cell) && !isCentre(cell) : isOpen(after, cell);
  if (![after.width, after.height].every((side) => isWithin(side, 1, most.side))) {
    return `A board has from 1 to ${most.side} rows and columns.`;
  }
  if (!isWithin(after.limit ?? 0, 0, most.limit)) {
    return `The limit is a whole number of moves, up to ${most.limit.toLocaleString("en")}.`;
  }
  if (changes.robots?.some(({ cell }) => !isFree(cell))) return "A robot cannot stand on a block.";
  if (changes.target && !isFree(changes.target)) return "A target cannot lie on a block.";
  for (const [i, { name, cell }] of after.also.entries()) {
    const further = `the further target of ${called(after, name)}`;
    if (!isFree(cell)) {
      return changes.also
        ? "A target cannot lie on a block."
        : `That leaves no cell for ${further}: remove it under Target first.`;
    }
    if (name === after.lead) return `A robot has one target: remove ${further} first.`;
    const taken = [
      ...(after.lead ? [after.target] : []),
      ...after.also.slice(0, i).map((it) => it.cell),
    ];
    if (taken.some((other) => same(other, cell))) return "Two robots cannot end on the same cell.";
  }
  return undefined;
}

/** The cells with nothing on them. @param {Position} position */
export function emptyCells(position) {
  const { width, height, robots, target } = position;
  const taken = [target, ...robots.map(({ cell }) => cell)];
  /** @type {Cell[]} */
  const cells = Array.from({ length: width * height }, (_, i) => [(i / width) | 0, i % width]);
  return cells.filter(
    (cell) =>
      isOpen(position, cell) &&
      !diagonalOn(position, cell) &&
      !(position.tiles && isCentre(cell)) &&
      !taken.some((other) => same(other, cell)),
  );
}

/** @param {Position} position */
export function scattered(position) {
  let { robots } = position;
  for (const { name, cell } of position.robots) {
    const free = anyOf(emptyCells({ ...position, robots }));
    robots = withRobotOn({ ...position, robots }, name, free ?? cell).robots;
  }
  return { robots };
}

/** Put a robot on a cell. A robot that is there already changes places with it.
 * @param {Position} position @param {string} name @param {Cell} cell */
export function withRobotOn({ robots }, name, cell) {
  const left = robots.find((robot) => robot.name === name)?.cell ?? cell;
  const moved = (/** @type {Placed} */ robot) => {
    if (robot.name === name) return { name, cell };
    return same(robot.cell, cell) ? { ...robot, cell: left } : robot;
  };
  return { robots: robots.map(moved) };
}

/** Adds the wall, or takes it away. @param {Position} position @param {Cell} cell @param {Direction} side */
export function withWall({ walls }, cell, side) {
  const wall = wallOn(cell, side);
  if (wall[0] < 0 || wall[1] < 0) return {};
  const others = walls.filter((other) => `${other}` !== `${wall}`);
  return { walls: others.length < walls.length ? others : [...walls, wall] };
}

/** Remove the blocks, diagonals and printed targets on some cells.
 * @param {Position} position @param {(cell: Cell) => boolean} isCleared */
export const cleared = ({ blocks, diagonals, targets }, isCleared) => ({
  blocks: blocks.filter((cell) => !isCleared(cell)),
  diagonals: diagonals.filter(([row, column]) => !isCleared([row, column])),
  targets: targets.filter(({ cell }) => !isCleared(cell)),
});

/** @param {Position} position @param {number} width @param {number} height */
export function resized(position, width, height) {
  const isOff = (/** @type {Cell} */ cell) => !isInside({ ...position, width, height }, cell);
  const walls = position.walls.filter(([row, column]) => !isOff([row, column]));
  return { width, height, walls, ...cleared(position, isOff) };
}

/** @param {Move[]} moves @param {number} quarters clockwise @returns {Move[]} */
export const turnedMoves = (moves, quarters) =>
  moves.map(([robot, way]) => [robot, rotated(way, quarters)]);

/** @param {Trail} trail @param {number} quarters clockwise @returns {Trail} */
export const turnedTrail = ({ moves, undone }, quarters) => ({
  moves: turnedMoves(moves, quarters),
  undone: turnedMoves(undone, quarters),
});

/** Turn a position clockwise. @param {Position} position @param {number} quarters @returns {Position} */
export function turned(position, quarters) {
  if (!quarters) return position;
  /** @param {Cell | Wall | Diagonal} item @returns {Cell} */
  const turn = ([row, column]) => [column, position.height - 1 - row];
  /** @template {Placed} T @param {T[]} items */
  const turnAll = (items) => items.map((item) => ({ ...item, cell: turn(item.cell) }));
  /** @type {Position} */
  const once = {
    ...position,
    width: position.height,
    height: position.width,
    blocks: position.blocks.map(turn),
    walls: position.walls.map((wall) => [...turn(wall), rotated(wall[2], 1)]),
    diagonals: position.diagonals.map((it) => [...turn(it), it[2] === "/" ? "\\" : "/", it[3]]),
    targets: turnAll(position.targets),
    robots: turnAll(position.robots),
    also: turnAll(position.also),
    target: turn(position.target),
  };
  return turned(once, quarters - 1);
}
