// What was read from a photo, while the player corrects it.

import { blobOf } from "../../app/files.js";
import { page } from "../../app/state.js";
import { ahead, cellAt, isInside, nearest, same } from "../../game/cells.js";
import { aimedAt, emptyCells, withRobotOn } from "../../game/changes.js";
import { isOpen } from "../../game/round.js";

const COLOURS = ["red", "green", "blue", "yellow"];

export class Check {
  /** The robot that a tap or an arrow moves, if any. */
  chosen = "";

  /** @param {Seen} seen */
  constructor({ straightened, position, robots, doubts, hasTarget, chips }) {
    this.picture = URL.createObjectURL(blobOf(straightened));
    /** Not yet a puzzle: it may lack robots, and its target counts only with `hasTarget`.
     * @type {Position} */
    this.position = {
      ...position,
      robots: position.robots.filter(({ name }) => robots.includes(name)),
      styles: [...position.styles, ...page.catalogue.tiles[0][0].styles],
    };
    this.names = [
      ...new Set([...COLOURS, ...robots, robots.includes("black") ? "black" : "silver"]),
    ];
    this.doubts = doubts;
    this.hasTarget = hasTarget;
    /** The targets that an unsure chip may show. */
    this.chips = position.targets.filter(({ name }) => chips.includes(name));
  }

  /** @param {string | null} name */
  cellOf = (name) => this.position.robots.find((robot) => robot.name === name)?.cell;

  /** @param {Partial<Position>} changes */
  #change(changes) {
    this.position = { ...this.position, ...changes };
  }

  /** @param {string} name */
  #settle(name) {
    this.doubts = this.doubts.filter(({ robot }) => robot !== name);
    this.chosen = "";
  }

  /** Choose a robot. An absent one is added, and is in doubt until it is moved. @param {string} name */
  choose(name) {
    const isChosen = name === this.chosen;
    if (!this.cellOf(name)) {
      const cells = emptyCells(this.position).map((cell) => ({ name, cell }));
      const { cell } = nearest(cells, [8, 6], 16) ?? cells[0];
      this.put(name, cell);
      this.doubts.push({ robot: name, cells: [cell], mayBeAbsent: true });
    }
    this.chosen = isChosen ? "" : name;
  }

  remove(name = this.chosen) {
    this.#change({ robots: this.position.robots.filter((robot) => robot.name !== name) });
    this.#settle(name);
  }

  /** Put a robot on a cell, which no other robot can then be on. @param {string} name @param {Cell} cell */
  put(name, cell) {
    if (!isInside(this.position, cell) || !isOpen(this.position, cell)) return;
    const { robots } = this.position;
    const other = robots.find((robot) => same(robot.cell, cell));
    if (this.cellOf(name)) this.#change(withRobotOn(this.position, name, cell));
    else if (other && !this.doubts.some(({ robot }) => robot === other.name)) return;
    else this.#change({ robots: [...robots.filter((robot) => robot !== other), { name, cell }] });
    this.#settle(name);
    for (const doubt of this.doubts) doubt.cells = doubt.cells.filter((it) => !same(it, cell));
    const last = this.doubts.find(({ cells, mayBeAbsent }) => cells.length === 1 && !mayBeAbsent);
    if (last) this.put(last.robot, last.cells[0]);
  }

  /** The chosen robot goes a cell on, over any blocks and robots. @param {Direction} way */
  step(way) {
    const [{ chosen, position }, start] = [this, this.cellOf(this.chosen)];
    if (!start) return;
    const isTaken = (/** @type {Cell} */ cell) =>
      !isOpen(position, cell) || position.robots.some((robot) => same(robot.cell, cell));
    let cell = start;
    while (isInside(position, cell) && isTaken(cell)) cell = ahead(cell, way);
    this.put(chosen, cell);
    this.chosen = chosen;
  }

  /** @param {Printed} target */
  aim(target) {
    this.#change(aimedAt(target));
    Object.assign(this, { hasTarget: true, chips: [], chosen: "" });
  }

  /** @param {Point} point */
  tap(point) {
    const robot = nearest(this.position.robots, point, 0.5);
    const target = nearest(this.position.targets, point, 0.8);
    const chip = nearest(this.chips, point, 0.5);
    const offer = this.offers.find(({ cell }) => same(cell, cellAt(point)));
    const missing = this.doubts.find(({ cells }) => !cells.length);
    if (offer && !this.chosen) this.put(offer.name, offer.cell);
    else if (chip && !this.chosen) this.aim(chip);
    else if (robot && robot.name !== this.chosen) this.choose(robot.name);
    else if (this.chosen) this.put(this.chosen, cellAt(point));
    else if (missing && (this.hasTarget || !target)) this.put(missing.robot, cellAt(point));
    else if (target) this.aim(target);
  }

  /** @param {Point} from @param {Point} to */
  drag(from, to) {
    const robot = nearest(this.position.robots, from, 0.9);
    if (robot) this.put(robot.name, cellAt(to));
  }

  /** What the position still lacks to be a puzzle, in words. */
  get lack() {
    const { robots, lead } = this.position;
    if (!robots.length) return "Add the robots.";
    if (!this.hasTarget) return "No chip was read: pick the target.";
    return lead && !this.cellOf(lead) ? `The target needs ${lead}: add that robot.` : "";
  }

  /** Each cell that a doubted robot may be on. @returns {Placed[]} */
  get offers() {
    return this.doubts.flatMap(({ robot, cells }) => cells.map((cell) => ({ name: robot, cell })));
  }

  /** What to ask the player about the first doubt. */
  get question() {
    const [doubt] = this.doubts;
    if (doubt?.cells.length) return `Is ${doubt.robot} on a cell marked “?”? Tap it.`;
    if (doubt) return `Not found: ${doubt.robot}. Tap its cell.`;
    return this.chips.length ? "Which target marked “?” is the chip’s? Tap it." : "";
  }
}
