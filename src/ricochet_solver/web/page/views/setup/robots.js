// Place the robots, one tap each.

import { edit } from "../../app/position.js";
import { page } from "../../app/state.js";
import { cellAt } from "../../game/cells.js";
import { anyOf, emptyCells, scattered, withRobotOn } from "../../game/changes.js";
import { isOpen } from "../../game/round.js";
import { called, capital } from "../../game/words.js";
import { aside, button, iconButton, row, status } from "../../ui/controls.js";
import { robotButtons } from "../../ui/pieces.js";
import { robotOf } from "../mover.js";

let index = 0;

const chosen = () => (page.position.robots[index] ?? page.position.robots[0]).name;

/** @param {string} name */
function choose(name) {
  index = page.position.robots.findIndex((robot) => robot.name === name);
}

function add() {
  const change = (/** @type {Position} */ position) => {
    const { robots } = position;
    const names = page.catalogue.robots;
    if (robots.length >= names.length)
      throw new Error(`A board takes at most ${names.length} robots.`);
    // The fifth robot is black in some boxes, and a name may be in capitals.
    const taken = robots.map(({ name }) => name.toLowerCase().replace(/^black$/, "silver"));
    const name = names.find((name) => !taken.includes(name));
    const cell = anyOf(emptyCells(position));
    if (!name || !cell) throw new Error("There is no room for another robot.");
    return { robots: [...robots, { name, cell }] };
  };
  edit(change, () => choose(page.position.robots.at(-1)?.name ?? ""));
}

function remove() {
  const name = chosen();
  edit((position) => {
    if (position.lead === name || position.also.some((goal) => goal.name === name)) {
      throw new Error(`${capital(called(position, name))} has a target: change that first.`);
    }
    return { robots: position.robots.filter((robot) => robot.name !== name) };
  });
}

/** @type {import("./index.js").Step} */
export const robotsStep = {
  label: "Robots",
  scene: () => ({ selected: chosen() }),
  tap(point, done) {
    const [name, cell] = [chosen(), cellAt(point)];
    edit((position) => withRobotOn(position, name, cell));
    if (!isOpen(page.position, cell)) return;
    choose(name);
    index = (index + 1) % page.position.robots.length;
    if (index === 0) done();
  },
  key(event) {
    const robot = robotOf(event);
    if (robot) choose(robot);
    return Boolean(robot);
  },
  panel() {
    const { position } = page;
    const name = called(position, chosen());
    return [
      status(`Tap the cell where ${name} stands.`, "lead"),
      robotButtons(position, chosen(), choose),
      row(
        button("Random robots", () => edit(scattered), { kind: "grow" }),
        iconButton("plus", "Add a robot", add),
        iconButton("minus", `Remove ${name}`, remove, { off: position.robots.length < 2 }),
      ),
      aside("You can also drag any robot."),
    ];
  },
};
