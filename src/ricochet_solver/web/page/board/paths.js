// The numbered arrows of moves. Those that share a row or a column lie side by side.

import { isHorizontal, STEPS, same } from "../game/cells.js";
import { styleOf } from "../game/words.js";
import { h } from "../ui/dom.js";
import { centre, paint, RADIUS, SIZE, through } from "./symbols.js";

const DASHES = ["none", "9 4", "3 4", "12 3 3 3", "18 5", "5 7", "9 3 3 3 3 3", "3 3 3 8"];
const HEAD = 13;
/** The width and height of a move's number of two digits. */
const LABEL = [25, 19];

/** How far each stretch lies from the middle of its row or column.
 * @param {Stretch[]} stretches @returns {Map<Stretch, Point>} */
function lanes(stretches) {
  const spans = stretches.map((stretch) => {
    const along = Number(isHorizontal(stretch.direction));
    const [low, high] = [stretch.from[along], stretch.to[along]].sort((a, b) => a - b);
    return { stretch, line: `${along},${stretch.from[1 - along]}`, low, high, lane: -1 };
  });
  /** @param {typeof spans[0]} span */
  const beside = ({ line, low, high }) =>
    spans.filter((other) => other.line === line && other.low < high && low < other.high);
  for (const span of spans) {
    const taken = beside(span).map(({ lane }) => lane);
    while (taken.includes(span.lane)) span.lane += 1;
  }
  return new Map(
    spans.map((span) => {
      const count = 1 + Math.max(...spans.map((it) => (it.line === span.line ? it.lane : 0)));
      const offset = (span.lane - (count - 1) / 2) * Math.min(12, (0.8 * SIZE) / count);
      const shift = beside(span).length > 1 ? offset : 0;
      return [span.stretch, isHorizontal(span.stretch.direction) ? [0, shift] : [shift, 0]];
    }),
  );
}

/** @param {Point} point @param {Point} by @returns {Point} */
const plus = (point, by, times = 1) => [point[0] + by[0] * times, point[1] + by[1] * times];

/** Where a move's number goes: on its line and near the middle if there is room, or else beside it.
 * @param {Point[]} points of the line @param {Point[]} pieces @param {Point[]} numbers drawn so far
 * @param {number} zoom how much larger than usual the numbers are @param {Floor} floor */
function roomOn(points, pieces, numbers, zoom, floor) {
  const [width, height] = [(LABEL[0] + 2) * zoom, (LABEL[1] + 2) * zoom];
  /** @param {Point} spot */
  const room = (spot) =>
    Math.min(26 * zoom, ...[...pieces, ...points].map((it) => Math.hypot(...plus(spot, it, -1))));
  /** @param {Point} spot */
  const isFree = ([x, y]) =>
    Math.min(x, floor.width * SIZE - x) >= width / 3 &&
    Math.min(y, floor.height * SIZE - y) >= height / 3 &&
    pieces.every((it) => Math.hypot(it[0] - x, it[1] - y) >= RADIUS * zoom) &&
    numbers.every((it) => Math.abs(it[0] - x) >= width || Math.abs(it[1] - y) >= height);
  const onLine = points.slice(1).flatMap((to, i) => {
    const way = plus(to, points[i], -1);
    return [0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9].map((share) => plus(points[i], way, share));
  });
  for (let away = 0; away < 6 * height; away += height / 2) {
    const around = Object.values(STEPS).flatMap((step) => onLine.map((it) => plus(it, step, away)));
    const spots = around.filter(isFree);
    if (spots.length) return spots.reduce((best, spot) => (room(spot) > room(best) ? spot : best));
  }
  return onLine[0]; // The board is covered with numbers there.
}

/** The lines, which go under the robots, and the numbers, which go over them.
 * @param {Position} position @param {Slide[]} slides @param {Cell[]} covered the cells with a piece
 * @param {number | undefined} current the index of the move that stands out
 * @param {number} zoom how much larger than usual the numbers are drawn */
export function drawPaths(position, slides, covered, current, zoom) {
  const shifts = lanes(slides.flatMap((slide) => slide.stretches));
  /** @param {Stretch | undefined} stretch @returns {Point} */
  const shift = (stretch) => (stretch && shifts.get(stretch)) ?? [0, 0];
  /** Where a stretch meets the lane of its robot's previous or next one.
   * @param {Cell} cell @param {Stretch} stretch @param {Stretch | undefined} other */
  const corner = (cell, stretch, other) => {
    const crosses = other && isHorizontal(other.direction) !== isHorizontal(stretch.direction);
    return plus(plus(centre(cell), shift(stretch)), shift(crosses ? other : undefined));
  };
  const movers = [...new Set([position.lead, ...slides.map((slide) => slide.robot)])];
  const bold = Math.sqrt(zoom);
  const pieces = covered.map(centre);
  /** @type {Point[]} */
  const numbers = [];
  const drawn = slides.map(({ robot, stretches, end }, i) => {
    const own = slides.flatMap((slide) => (slide.robot === robot ? slide.stretches : []));
    const [first, last] = [stretches[0], stretches[stretches.length - 1]];
    const [down, right] = STEPS[last.direction];
    const points = [corner(first.from, first, own[own.indexOf(first) - 1])];
    for (const it of stretches) points.push(corner(it.to, it, own[own.indexOf(it) + 1]));
    const reached = points.pop() ?? centre(end);
    const tip = covered.some((cell) => same(cell, end))
      ? plus(corner(end, last, undefined), [right, down], -RADIUS - 1)
      : reached;
    const base = plus(tip, [right, down], -HEAD * bold);
    const spot = roomOn([...points, base], pieces, numbers, zoom, position);
    numbers.push(spot);
    const standing = current === undefined ? "" : i === current ? "current" : "faint";
    const props = {
      class: `piece path ${standing}`,
      css: { ...paint(styleOf(position, robot)), "--bold": bold },
    };
    const dashes = DASHES[movers.filter(Boolean).indexOf(robot) % DASHES.length];
    const head = [tip, ...[6, -6].map((side) => plus(base, [down, right], side * bold))];
    const width = i < 9 ? LABEL[1] : LABEL[0];
    return [
      h(
        "g",
        props,
        h("path", { class: "line", d: through([...points, base]), "stroke-dasharray": dashes }),
        h("path", { class: "head", d: `${through(head)}z` }),
      ),
      h(
        "g",
        { ...props, transform: `translate(${spot}) scale(${zoom})` },
        h("rect", { x: -width / 2, y: -9.5, width, height: 19, rx: 6 }),
        h("text", {}, i + 1),
      ),
    ];
  });
  return [drawn.map(([line]) => line), drawn.map(([, number]) => number)];
}
