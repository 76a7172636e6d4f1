// Moving robots by tap, swipe, button or key, for whichever view holds the trail.

import { events, page } from "../app/state.js";
import { cellAt, DIRECTIONS, directionBetween, nearest } from "../game/cells.js";
import { Round } from "../game/round.js";
import { called, counted, HOW_TO_PLAY, sentence, styleOf } from "../game/words.js";
import { group, iconButton, row, status } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { robotButtons } from "../ui/pieces.js";

/** @param {KeyboardEvent} event */
export const arrowOf = ({ key }) => DIRECTIONS.find((way) => `arrow${way}` === key.toLowerCase());

/** The robot that a key names: by its letter, or else by its place in the list.
 * @param {KeyboardEvent} event */
export function robotOf({ key }) {
  const { position } = page;
  const lettered = ({ name = "" }) => styleOf(position, name)?.symbol === key.toUpperCase();
  const numbered = /^[1-9]$/.test(key) ? position.robots[Number(key) - 1] : undefined;
  return (position.robots.find(lettered) ?? numbered)?.name;
}

export class Mover {
  #chosen = "";
  /** Why the last try was not a move. */
  refusal = "";

  /** @param {() => Trail} trail @param {(move?: Move) => void} moved runs after each change of it */
  constructor(trail, moved) {
    this.trail = trail;
    this.moved = moved;
    events.addEventListener("position", () => this.choose(""));
  }

  get round() {
    return new Round(page.position, this.trail().moves);
  }

  get selected() {
    const { robots, lead } = page.position;
    return robots.find(({ name }) => name === this.#chosen)?.name ?? lead ?? robots[0].name;
  }

  /** @param {string} robot */
  choose(robot) {
    this.#chosen = robot;
    this.refusal = "";
  }

  /** @param {Direction} direction */
  move(direction, robot = this.selected) {
    const { round } = this;
    if (round.isSolved) return;
    this.choose(robot);
    const { fault } = round.slide(robot, direction);
    if (fault) {
      this.refusal = sentence(`${called(page.position, robot)} cannot move ${direction}: ${fault}`);
      return;
    }
    this.trail().moves.push([robot, direction]);
    this.trail().undone = [];
    this.moved([robot, direction]);
  }

  /** @param {number} count moves to take back, or if negative to make again */
  rewind(count) {
    const { moves, undone } = this.trail();
    const [from, to] = count > 0 ? [moves, undone] : [undone, moves];
    const taken = from.splice(-Math.abs(count)).reverse();
    if (!taken.length) return;
    to.push(...taken);
    this.choose(taken[taken.length - 1][0]);
    this.moved();
  }

  /** @returns {Scene} */
  scene() {
    const { round, selected } = this;
    if (round.isSolved) return { made: round.made, drawn: round.made };
    const offered = DIRECTIONS.map((way) => round.slide(selected, way)).filter((it) => !it.fault);
    return { made: round.made, selected, offered };
  }

  /** A tap on a robot chooses it, and one on the chosen robot's way moves it.
   * @param {Point} point @param {number} reach how many cells a finger may miss by */
  tap(point, reach) {
    const { robots } = this.round;
    const [line, column] = cellAt(point);
    const isOn = (/** @type {Stretch} */ { from, to }) =>
      (line - from[0]) * (line - to[0]) <= 0 && (column - from[1]) * (column - to[1]) <= 0;
    const offered = this.scene().offered ?? [];
    const ends = offered.map((slide) => ({ cell: slide.end, slide }));
    const under = offered.find(({ stretches }) => stretches.some(isOn));
    const robot = nearest(robots, point, under ? reach - 0.5 : reach);
    const slide = nearest(ends, point, 0.5)?.slide ?? under ?? nearest(ends, point, reach)?.slide;
    if (robot) this.choose(robot.name);
    else if (slide) this.move(slide.stretches[0].direction);
  }

  /** @param {Point} from @param {Point} to @param {number} reach */
  drag(from, to, reach) {
    this.move(directionBetween(from, to), nearest(this.round.robots, from, reach)?.name);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const [key, way, robot] = [event.key.toLowerCase(), arrowOf(event), robotOf(event)];
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return false;
      this.rewind(key === "y" || event.shiftKey ? -1 : 1);
    } else if (way) this.move(way);
    else if (robot) this.choose(robot);
    else if (key === "backspace") this.rewind(event.shiftKey ? -1 : 1);
    else if (key === "home") this.rewind(Infinity);
    else return false;
    return true;
  }

  /** What to tell a player who has not solved it yet.
   * @param {boolean} isNewcomer whether to say how the game is played, before the first move */
  advice(isNewcomer) {
    const { objection, made } = this.round;
    const { limit } = page.position;
    const isOver = limit !== null && made.length >= limit;
    const over = isOver && `The limit is ${counted(limit, "move")}, so take some back.`;
    const complaint = this.refusal || (objection && sentence(objection)) || over;
    if (complaint) return status(complaint, "warning");
    return status(isNewcomer && !made.length && HOW_TO_PLAY, "intro");
  }

  /** @param {string} [count] what to show for the number of moves @param {Child} [message] */
  controls(count, message) {
    const { moves, undone } = this.trail();
    const off = this.round.isSolved;
    /** @type {Direction[]} */
    const ways = ["left", "up", "down", "right"];
    const arrows = ways.map((way) => iconButton(way, `Move ${way}`, () => this.move(way), { off }));
    return [
      row(
        h(
          "p",
          { class: "count grow", "aria-live": "polite" },
          count ?? counted(moves.length, "move"),
        ),
        iconButton("first", "Reset", () => this.rewind(Infinity), { off: !moves.length }),
        iconButton("undo", "Undo", () => this.rewind(1), { off: !moves.length }),
        iconButton("redo", "Redo", () => this.rewind(-1), { off: !undone.length }),
      ),
      !off &&
        h(
          "div",
          { class: "row spread steering" },
          robotButtons(page.position, this.selected, (name) => this.choose(name)),
          group("Directions", arrows, "arrows"),
        ),
      message, // last, so that no button moves under a finger when it comes
    ];
  }
}
