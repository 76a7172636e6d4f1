// The rules of the game, written once for the page and for level packs. Tests hold them equal to
// model/round.py. `_SUPPORTS` in web/positions.py lists the rules that are here.

import { ahead, isHorizontal, isInside, rotated, same, wallOn } from "./cells.js";
import { called, counted } from "./words.js";

/** @type {Record<string, Record<Direction, Direction>>} */
const BOUNCES = {
  "/": { right: "up", up: "right", left: "down", down: "left" },
  "\\": { right: "down", down: "right", left: "up", up: "left" },
};

/** @type {WeakMap<Floor, Map<string, Cell | Wall | Diagonal>>} */
const indexes = new WeakMap();

/** Index a floor's blocks, walls and diagonals by their cells. @param {Floor} floor */
function indexOf(floor) {
  let index = indexes.get(floor);
  if (!index) {
    index = new Map();
    for (const item of [...floor.blocks, ...floor.walls]) index.set(`${item}`, item);
    for (const item of floor.diagonals) index.set(`${item[0]},${item[1]},diagonal`, item);
    indexes.set(floor, index);
  }
  return index;
}

/** @param {Floor} floor @param {Cell} cell */
export const isOpen = (floor, cell) => isInside(floor, cell) && !indexOf(floor).has(`${cell}`);

/** @param {Floor} floor @param {Cell} cell @param {Direction} way */
const isClosed = (floor, cell, way) =>
  !isOpen(floor, ahead(cell, way)) || indexOf(floor).has(`${wallOn(cell, way)}`);

/** @param {Floor} floor @param {Cell} cell */
export const diagonalOn = (floor, cell) =>
  /** @type {Diagonal | undefined} */ (indexOf(floor).get(`${cell},diagonal`));

/** Where the robots stand after these slides. @param {Position} position @param {Slide[]} made */
export const robotsAfter = (position, made) =>
  position.robots.map(({ name, cell }) => ({
    name,
    cell: made.findLast((slide) => slide.robot === name)?.end ?? cell,
  }));

/** A position being played. The given moves are made up to the first that is illegal. */
export class Round {
  /** @param {Position} position @param {Move[]} moves */
  constructor(position, moves) {
    this.position = position;
    this.robots = position.robots;
    /** @type {Slide[]} */
    this.made = [];
    for (const move of moves) {
      const slide = this.slide(...move);
      if (slide.fault) break;
      this.made.push(slide);
      this.robots = robotsAfter(position, this.made);
    }
  }

  /** Try a move without making it. @param {string} robot @param {Direction} first @returns {Slide} */
  slide(robot, first) {
    const { position } = this;
    const start = this.robots.find(({ name }) => name === robot)?.cell;
    /** @type {Stretch[]} */
    const stretches = [];
    if (!start) return { robot, stretches, end: [0, 0], fault: "it is not on the board" };
    let [end, from, direction] = [start, start, first];
    const slide = (/** @type {string | null} */ fault) => ({ robot, stretches, end, fault });
    while (!isClosed(position, end, direction)) {
      const next = ahead(end, direction);
      if (this.robots.some(({ name, cell }) => name !== robot && same(cell, next))) break;
      end = next;
      const diagonal = diagonalOn(position, end);
      if (diagonal && diagonal[3] !== robot) {
        stretches.push({ direction, from, to: end });
        [from, direction] = [end, BOUNCES[diagonal[2]][direction]];
      }
      if (same(end, start) && direction === first) {
        return slide("the diagonals would send it round for ever");
      }
    }
    if (!same(end, from)) stretches.push({ direction, from, to: end });
    if (!stretches.length) {
      const obstacle = isClosed(position, start, first) ? "a wall" : "another robot";
      return slide(`it is already against ${obstacle}`);
    }
    if (!position.rebound && this.#directionsOf(robot).at(-1) === rotated(first, 2)) {
      return slide("it would slide straight back, and rebounds are not allowed");
    }
    if (diagonalOn(position, end)) return slide("it would end on the diagonal");
    return slide(same(end, start) ? "it would end where it began" : null);
  }

  /** The robot that stands on the target and may take it. */
  get taker() {
    const { target, lead } = this.position;
    return this.robots.find(({ name, cell }) => same(cell, target) && name === (lead ?? name));
  }

  get isSolved() {
    return Boolean(this.taker) && !this.objection;
  }

  /** Why a robot on the target does not count, if it does not. */
  get objection() {
    const { position, taker } = this;
    if (!taker) return null;
    const there = `${called(position, taker.name)} is on the target, but`;
    for (const goal of position.also) {
      if (!this.robots.some(({ name, cell }) => name === goal.name && same(cell, goal.cell))) {
        return `${there} ${called(position, goal.name)} has to be on its own at the same time`;
      }
    }
    if (
      position.rule === "turn" &&
      new Set(this.#directionsOf(taker.name).map(isHorizontal)).size < 2
    ) {
      return `${there} it has not turned on its way, as the turn rule asks`;
    }
    if (position.limit !== null && this.made.length > position.limit) {
      return `${there} the limit is ${counted(position.limit, "move")}`;
    }
    return null;
  }

  /** @param {string} robot */
  #directionsOf(robot) {
    const slides = this.made.filter((slide) => slide.robot === robot);
    return slides.flatMap((slide) => slide.stretches.map((stretch) => stretch.direction));
  }
}
