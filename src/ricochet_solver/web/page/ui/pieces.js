// Robots, chips and moves in a panel.

import { goalMark, printedMark, robotMark } from "../board/symbols.js";
import { rotated } from "../game/cells.js";
import { called, capital, goalOf, rulesOf, styleOf } from "../game/words.js";
import { button, group, spoken } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** A symbol of the board, as small as a word. @param {Child} symbol */
export const mark = (symbol) =>
  h("svg", { class: "mark", viewBox: "-17 -17 34 34", "aria-hidden": "true" }, symbol);

/** @param {Floor} floor @param {string} robot */
export const robotIcon = (floor, robot) => mark(robotMark(styleOf(floor, robot)));

/** What has to be done, and under which rules.
 * @param {Position} position @param {Child} [over] a line above that */
export function goalLine(position, over) {
  const rules = rulesOf(position).join(" · ");
  return [
    mark(goalMark(position, position.target, position.lead)),
    h("p", { class: "grow" }, over, h("b", {}, goalOf(position)), rules && h("small", {}, rules)),
  ];
}

/** @param {Position} position @param {string | undefined} chosen @param {(name: string) => void} act */
export const robotButtons = (position, chosen, act) =>
  group(
    "Robots",
    position.robots.map(({ name }) =>
      button(robotIcon(position, name), () => act(name), {
        label: capital(called(position, name)),
        pressed: name === chosen,
        kind: "square quiet",
      }),
    ),
    "robots",
  );

/** Numbered moves. With `act` each is a button, and the first `done` of them have been made.
 * @param {Position} position @param {Slide[]} slides
 * @param {number} [done] @param {(count: number) => void} [act] */
export function moveList(position, slides, done, act) {
  const items = slides.map(({ robot, stretches: [{ direction }] }, i) => {
    const last = slides.slice(0, i).findLast((slide) => slide.robot === robot);
    const isRebound = last?.stretches.at(-1)?.direction === rotated(direction, 2);
    const words = `${called(position, robot)} ${direction}${isRebound ? ", a rebound" : ""}`;
    const content = [h("b", {}, i + 1), robotIcon(position, robot), icon(direction), spoken(words)];
    const kind = `move${isRebound ? " rebound" : ""}`;
    return h(
      "li",
      { title: words },
      act
        ? button(content, () => act(i + 1), { kind, pressed: i + 1 === done })
        : h("span", { class: kind }, content),
    );
  });
  return h("ol", { class: "moves", "aria-label": "Moves" }, items);
}

/** @param {Printed[]} targets @param {Printed | undefined} chosen
 * @param {(target: Printed) => void} act */
export function chipButtons(targets, chosen, act) {
  const sorted = targets.toSorted(
    (a, b) => Number(!a.robot) - Number(!b.robot) || a.name.localeCompare(b.name),
  );
  const buttons = sorted.map((target) =>
    button(mark(printedMark(target)), () => act(target), {
      label: capital(target.name),
      pressed: target === chosen,
      kind: "square quiet",
    }),
  );
  return group("Printed targets", buttons, "chips");
}
