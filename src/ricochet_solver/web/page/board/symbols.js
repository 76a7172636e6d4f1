// The marks of render/svg, each drawn round the origin.

import { lookOf, printedAt } from "../game/words.js";
import { h } from "../ui/dom.js";

/** The side of a cell. */
export const SIZE = 40;
export const RADIUS = 15;
const SIDE = 36;

/** A shape's corners: their distances from its middle in turn, the angle of the first, and how far
 * the middle is lowered to look centred. @type {Map<string, [number[], number, number]>} */
const POLYGONS = new Map([
  ["triangle", [Array(3).fill(0.52), 0, 0.1]],
  ["square", [Array(4).fill(0.44), Math.PI / 4, 0]],
  ["hexagon", [Array(6).fill(0.39), Math.PI / 6, 0]],
  ["star", [Array(5).fill([0.48, 0.27]).flat(), 0, 0.04]],
  ["diamond", [Array(4).fill(0.42), 0, 0]],
]);

/** @param {Cell | Diagonal} cell @returns {Point} */
export const centre = ([row, column]) => [(column + 0.5) * SIZE, (row + 0.5) * SIZE];

/** @param {Cell | Diagonal} cell @param {Child[]} children */
export const at = (cell, ...children) =>
  h("g", { transform: `translate(${centre(cell)})` }, children);

/** @param {Point[]} points */
export const through = (points) =>
  `M${points.map((point) => point.map((number) => number.toFixed(1))).join("L")}`;

/** The colours of what is drawn inside. Without a look they are the board's ink.
 * @param {Look | undefined} look */
export const paint = (look) =>
  look && { "--fill": look.fill, "--deep": look.line, "--on": look.light ? "#22262c" : "#fff" };

/** @param {Look | undefined} look @param {string} kind @param {Child[]} children */
const piece = (look, kind, ...children) =>
  h("g", { class: `piece ${kind}`, css: paint(look) }, children);

/** @param {number} radius @param {number} angle @returns {Point} */
const polar = (radius, angle) => [radius * Math.sin(angle), -radius * Math.cos(angle)];

/** @param {Look | undefined} look */
export const robotMark = (look) =>
  piece(look, "robot", h("circle", { r: RADIUS }), h("text", {}, look?.letter));

/** @param {Look | undefined} look @param {string} shape @param {string} kind */
function targetMark(look, shape, kind) {
  if (shape === "vortex") {
    const turns = Array.from({ length: 61 }, (_, i) => polar((i * SIDE) / 158, (Math.PI * i) / 12));
    return piece(look, kind, h("path", { class: "spiral", d: through(turns) }));
  }
  const [radii, first, drop] = POLYGONS.get(shape) ?? [[], 0, 0];
  const corners = radii.map((far, i) =>
    polar(far * SIDE, first + (2 * Math.PI * i) / radii.length),
  );
  // A circle has a ring in it, so as not to pass for a robot.
  const body = corners.length
    ? h("path", { class: "shape", d: `${through(corners)}z` })
    : [h("circle", { class: "shape", r: 0.37 * SIDE }), h("circle", { class: "eye", r: 9.5 })];
  const lowered = { transform: `translate(0,${drop * SIDE})` };
  return piece(look, kind, h("g", lowered, body, h("text", {}, look?.letter)));
}

/** @param {Printed} target */
export const printedMark = ({ look, shape }, kind = "face") =>
  targetMark(look, shape ?? "diamond", kind);

/** @param {Floor} floor @param {Cell} cell @param {string | null} robot */
export function goalMark(floor, cell, robot) {
  const shape = robot === null ? "vortex" : (printedAt(floor, cell, robot)?.shape ?? "star");
  return targetMark(lookOf(floor, robot), shape, "face");
}

/** The tinted square of a target in play. @param {Look | undefined} look @param {boolean} isFurther */
export const frame = (look, isFurther) =>
  piece(
    look,
    isFurther ? "frame further" : "frame",
    h("rect", { x: -16.5, y: -16.5, width: 33, height: 33, rx: 4 }),
  );

/** A bar in the colour of the robot that passes. @param {Look | undefined} look @param {string} slant */
export function diagonalMark(look, slant) {
  const lean = slant === "\\" ? 1 : -1;
  const d = `M${-14 * lean},-14L${14 * lean},14`;
  const letter = h("text", { x: 11 * lean, y: -11 }, look?.letter);
  return piece(look, "diagonal", h("path", { d }), h("path", { d, class: "coat" }), letter);
}
