// The board's symbols, each drawn round the origin. Their letters and colours are render/scene.py's.

import { printedAt, styleOf } from "../game/words.js";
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

/** The colours of what is drawn inside. Without a style they are the board's ink.
 * @param {RobotStyle | undefined} style */
export const paint = (style) =>
  style && { "--fill": style.fill, "--deep": style.line, "--on": style.light ? "#22262c" : "#fff" };

/** @param {RobotStyle | undefined} style @param {string} kind @param {Child[]} children */
const piece = (style, kind, ...children) =>
  h("g", { class: `piece ${kind}`, css: paint(style) }, children);

/** @param {RobotStyle | undefined} style @param {Props} props */
const label = (style, props = {}) =>
  h("text", { ...props, class: style?.symbol.length === 2 && "two" }, style?.symbol);

/** @param {number} radius @param {number} angle @returns {Point} */
const polar = (radius, angle) => [radius * Math.sin(angle), -radius * Math.cos(angle)];

/** @param {RobotStyle | undefined} style */
export const robotMark = (style) => piece(style, "robot", h("circle", { r: RADIUS }), label(style));

/** @param {RobotStyle | undefined} style @param {string} shape @param {string} kind */
function targetMark(style, shape, kind) {
  if (shape === "vortex") {
    const turns = Array.from({ length: 61 }, (_, i) => polar((i * SIDE) / 158, (Math.PI * i) / 12));
    return piece(style, kind, h("path", { class: "spiral", d: through(turns) }));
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
  return piece(style, kind, h("g", lowered, body, label(style)));
}

/** @param {Printed} target */
export const printedMark = ({ style, shape }, kind = "face") =>
  targetMark(style, shape ?? "diamond", kind);

/** @param {Floor} floor @param {Cell} cell @param {string | null} robot */
export function goalMark(floor, cell, robot) {
  const shape = robot === null ? "vortex" : (printedAt(floor, cell, robot)?.shape ?? "star");
  return targetMark(styleOf(floor, robot), shape, "face");
}

/** The tinted square of a target in play. @param {RobotStyle | undefined} style @param {boolean} isFurther */
export const frame = (style, isFurther) =>
  piece(
    style,
    isFurther ? "frame further" : "frame",
    h("rect", { x: -16.5, y: -16.5, width: 33, height: 33, rx: 4 }),
  );

/** A bar in the colour of the robot that passes. @param {RobotStyle | undefined} style @param {string} slant */
export function diagonalMark(style, slant) {
  const lean = slant === "\\" ? 1 : -1;
  const d = `M${-14 * lean},-14L${14 * lean},14`;
  const letter = label(style, { x: 11 * lean, y: -11 });
  return piece(style, "diagonal", h("path", { d }), h("path", { d, class: "coat" }), letter);
}
