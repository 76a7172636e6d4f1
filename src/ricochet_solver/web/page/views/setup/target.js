// Choose the target: a printed one, or any cell, and further targets for other robots.

import { edit } from "../../app/position.js";
import { page } from "../../app/state.js";
import { cellAt, nearest, same } from "../../game/cells.js";
import { aimedAt, anyTarget, playable } from "../../game/changes.js";
import { called, capital, place, printedAt } from "../../game/words.js";
import { button, iconButton, row, select, status } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { chipButtons } from "../../ui/pieces.js";

/** What a tap sets: "" for a printed target, or "lead" or "also" and then a robot's name. */
let mode = "";

function modes() {
  const { position } = page;
  const names = position.robots.map(({ name }) => name);
  const others = names.filter((name) => name !== position.lead);
  return [
    ...(position.targets.length ? [["", "A printed target"]] : []),
    ...names.map((name) => [`lead${name}`, `Any cell, for ${called(position, name)}`]),
    ["lead", "Any cell, for any robot"],
    ...others.map((name) => [`also${name}`, `A further target, for ${called(position, name)}`]),
  ];
}

function present() {
  if (modes().some(([value]) => value === mode)) return mode;
  return page.position.targets.length ? "" : `lead${page.position.lead ?? ""}`;
}

/** @param {string} value */
function setMode(value) {
  mode = value;
}

/** @param {Placed[]} goals @param {string | null} name */
const without = (goals, name) => goals.filter((goal) => goal.name !== name);

/** @param {Printed} target */
const aim = (target) =>
  edit((position) => {
    const { robot } = target;
    if (robot && !position.robots.some(({ name }) => name === robot)) {
      throw new Error(`That target needs ${called(position, robot)}: add it under Robots.`);
    }
    return aimedAt(target);
  });

const random = () =>
  edit((position) => {
    const others = playable(position).filter(({ cell }) => !same(cell, position.target));
    return aimedAt(anyTarget(others, position.robots));
  });

/** @type {import("./index.js").Step} */
export const targetStep = {
  label: "Target",
  tap(point, _done, reach) {
    const [kind, name, cell] = [present().slice(0, 4), present().slice(4), cellAt(point)];
    if (!kind) {
      const target = nearest(page.position.targets, point, reach);
      if (target) aim(target);
      return;
    }
    edit((position) => {
      if (kind === "lead") return { target: cell, lead: name || null };
      return { also: [...without(position.also, name), { name, cell }] };
    });
  },
  panel() {
    const { position } = page;
    const targets = playable(position);
    const further = position.also.map(({ name, cell }) =>
      row(
        h("p", { class: "grow" }, `${capital(called(position, name))} too: ${place(cell)}`),
        iconButton("close", `Remove the further target of ${called(position, name)}`, () =>
          edit(({ also }) => ({ also: without(also, name) })),
        ),
      ),
    );
    const chosen = printedAt(position, position.target, position.lead);
    return [
      status("Tap the target on the board.", "lead"),
      targets.length > 0 && chipButtons(targets, chosen, aim),
      targets.length > 1 && button("Random target", random),
      select("A tap sets", present(), modes(), setMode),
      further,
    ];
  },
};
