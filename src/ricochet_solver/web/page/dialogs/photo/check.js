// What was read from a photo, while the player corrects it.

import { blobOf } from "../../app/files.js";
import { page } from "../../app/state.js";
import { ahead, cellAt, isInside, nearest, same } from "../../game/cells.js";
import { aimedAt, emptyCells, withRobotOn } from "../../game/changes.js";
import { isOpen } from "../../game/round.js";
import { listed } from "../../game/words.js";

const COLOURS = ["red", "green", "blue", "yellow"];

export class Check {
  /** The robot that a tap or an arrow moves, if any. */
  chosen = "";

  /** @param {Seen} seen */
  constructor({ straightened, position, robots, unsure, hasTarget, isChipUnsure }) {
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
    this.unsure = new Set(unsure);
    this.unseen = new Set(COLOURS.filter((name) => !robots.includes(name)));
    this.hasTarget = hasTarget;
    this.isChipUnsure = isChipUnsure;
  }

  /** @param {string | null} name */
  cellOf = (name) => this.position.robots.find((robot) => robot.name === name)?.cell;

  /** @param {Partial<Position>} changes */
  #change(changes) {
    this.position = { ...this.position, ...changes };
  }

  /** Choose a robot. An absent one is added, and is in doubt until it is moved. @param {string} name */
  choose(name) {
    this.chosen = name === this.chosen ? "" : name;
    if (this.cellOf(name)) return;
    const cells = emptyCells(this.position).map((cell) => ({ name, cell }));
    this.#change({ robots: [...this.position.robots, nearest(cells, [8, 6], 16) ?? cells[0]] });
    this.unseen.delete(name);
    this.unsure.add(name);
  }

  remove() {
    this.#change({ robots: this.position.robots.filter(({ name }) => name !== this.chosen) });
    this.unsure.delete(this.chosen);
    this.chosen = "";
  }

  /** @param {string} name @param {Cell} cell */
  put(name, cell) {
    if (!isInside(this.position, cell) || !isOpen(this.position, cell)) return;
    this.#change(withRobotOn(this.position, name, cell));
    this.unsure.delete(name);
    this.chosen = "";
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
    Object.assign(this, { hasTarget: true, isChipUnsure: false, chosen: "" });
  }

  /** @param {Point} point */
  tap(point) {
    const robot = nearest(this.position.robots, point, 0.5);
    const target = nearest(this.position.targets, point, 0.8);
    if (robot && robot.name !== this.chosen) this.choose(robot.name);
    else if (this.chosen) this.put(this.chosen, cellAt(point));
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

  get doubts() {
    return [
      this.unsure.size ? `Check ${listed([...this.unsure])}, marked “?”.` : "",
      this.unseen.size ? `Not found: ${listed([...this.unseen])}.` : "",
      this.hasTarget && this.isChipUnsure ? "Check the target, marked “?”." : "",
    ];
  }
}
