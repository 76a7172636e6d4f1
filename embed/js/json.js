// From an object of the `json` format to the numbers of ricochet.h, and back to a result. This file
// checks the shapes and the names. The core checks what the numbers mean.

/** @import { Direction, Move, Result } from "./index.js" */

const BOARD_KEYS = ["width", "height", "blocks", "walls", "tiles", "diagonals", "targets"];
const KEYS = [...BOARD_KEYS, ..."robots target also limit rule rebound name meta".split(" ")];
const DIRECTIONS = ["up", "right", "down", "left"];
const RULES = ["plain", "turn"];
const SLANTS = ["/", "\\"];
const STATUSES = [null, "solved", "no_solution", "gave_up"];
const ENGINES = ["packed", "layered", "groups"];
const NONE = -1;

/**
 * Read the arguments of a search. The result depends on nothing that the caller can still change.
 * @param {unknown} puzzle
 * @param {unknown} options
 * @param {string[]} otherOptions those that the caller reads
 */
export function readPuzzle(puzzle, options, otherOptions) {
  const data = record(puzzle, "the puzzle", KEYS);
  const given = record(options ?? {}, "options", [
    "timeout",
    "maxMemory",
    "after",
    ...otherOptions,
  ]);
  if (data.tiles != null)
    throw new Error("tiles: give the board's width, height and walls instead");
  const robots = Object.entries(record(data.robots, "robots"));
  const names = robots.map(([name]) => name);
  if (names.includes("")) refuse("robots: a name", "text that is not empty", "");
  const also = Object.entries(record(data.also ?? {}, "also"));
  const name = data.name ?? null;
  if (name !== null && typeof name !== "string") refuse("name", "text", name);
  const rule = choice(data.rule ?? "plain", "rule", RULES);
  const rebound = typeof data.rebound === "boolean" ? String(data.rebound) : data.rebound;
  const lists = [
    robots.map(([name, at]) => cell(at, `robots[${quote(name)}]`)),
    list(data.blocks, "blocks", cell),
    list(data.walls, "walls", wall),
    list(data.diagonals, "diagonals", (item, key) => diagonal(item, key, names)),
    also.map(([name, at]) => [...cell(at, `also[${quote(name)}]`), robot(name, "also", names)]),
    list(given.after, "after", (item, key) => move(item, key, names)),
  ];
  const fields = [
    whole(data.width, "width"),
    whole(data.height, "height"),
    ...target(data, names),
    ...(data.limit == null ? [0, 0] : [whole(data.limit, "limit"), 1]),
    rule,
    choice(rebound ?? "true", "rebound", ["true", "false"]),
    ...lists.map((items) => items.length),
  ];
  const timeout = amount(given.timeout ?? Infinity, "timeout", "seconds", 0);
  const bytes = given.maxMemory == null ? 0 : amount(given.maxMemory, "maxMemory", "bytes", 1);
  const maxMemory = Math.min(Math.floor(bytes), Number.MAX_SAFE_INTEGER);

  /** @param {import("./core.js").Reply} reply */
  function resultOf({ status, numbers, states, seconds, message, moves }) {
    if (status < 0) {
      /** @type {(all: string, key: string, index: number) => string} */
      const named = (_, key, i) => `${key}[${quote((key === "also" ? also : robots)[i][0])}]`;
      throw new Error(message.replace(/(robots|also)\[(\d+)\]/g, named));
    }
    const [length, lower_bound, upper_bound] = numbers.map((it) => (it === NONE ? null : it));
    return /** @type {Result} */ ({
      name,
      status: STATUSES[status],
      length,
      lower_bound,
      rule: RULES[rule],
      moves: length === null ? null : movesOf(moves, names),
      engine: ENGINES[numbers[3]],
      states,
      seconds,
      upper_bound,
      best: upper_bound === null ? null : movesOf(moves, names),
      source: null,
      case: null,
    });
  }

  return { call: { fields, lists: lists.map((it) => it.flat()), timeout, maxMemory }, resultOf };
}

/** @type {(numbers: number[], names: string[]) => Move[]} */
function movesOf(numbers, names) {
  return Array.from({ length: numbers.length / 6 }, (_, i) => {
    const [robot, way, row, column, endRow, endColumn] = numbers.slice(6 * i, 6 * i + 6);
    const direction = /** @type {Direction} */ (DIRECTIONS[way]);
    return { robot: names[robot], direction, from: [row, column], to: [endRow, endColumn] };
  });
}

// ---- The parts of a puzzle

/** @type {(value: unknown, key: string) => number[]} */
function cell(value, key) {
  return tuple(value, key, ["row", "column"]).map((it) => whole(it, `${key}: a row or column`));
}

/** @type {(value: unknown, key: string) => number[]} */
function wall(value, key) {
  const [row, column, side] = tuple(value, key, ["row", "column", "side"]);
  return [...cell([row, column], key), choice(side, `${key}: the side`, DIRECTIONS)];
}

/** @type {(value: unknown, key: string, names: string[]) => number[]} */
function diagonal(value, key, names) {
  const [row, column, slant, passer] = tuple(value, key, ["row", "column", "slant", "robot"]);
  const mark = SLANTS[choice(slant, `${key}: the slant`, SLANTS)].charCodeAt(0);
  // The robot that passes through need not be on the board.
  return [...cell([row, column], key), mark, passer === null ? NONE : find(passer, key, names)];
}

/** @type {(data: Record<string, unknown>, names: string[]) => number[]} */
function target(data, names) {
  if (typeof data.target === "string") {
    const targets = record(data.targets ?? {}, "targets");
    const name = printedTarget(data.target, Object.keys(targets));
    const [word] = name.trim().split(/\s+/);
    const lead = word.toLowerCase() === "vortex" ? NONE : robot(word, "target", names);
    return [...cell(targets[name], `targets[${quote(name)}]`), lead];
  }
  const { cell: at, robot: lead } = record(data.target, "target", ["cell", "robot"]);
  if (lead === undefined) throw new Error('target: the key "robot" (null for any) is missing');
  return [...cell(at, "target: cell"), lead === null ? NONE : robot(lead, "target", names)];
}

/**
 * The name that the text means: itself, the same words, or those words and then a number.
 * @type {(text: string, names: string[]) => string}
 */
function printedTarget(text, names) {
  /** @param {string} name */
  const words = (name) =>
    name
      .toLowerCase()
      .replace(/[-_\s]+/g, " ")
      .trim();
  const found = [
    names.filter((name) => name === text),
    names.filter((name) => words(name) === words(text)),
    names.filter((name) => words(name).replace(/ \d+$/, "") === words(text)),
  ].find((alike) => alike.length);
  if (found?.length === 1) return found[0];
  throw new Error(`target: ${quote(text)} is not just one of the targets: ${quote(names)}`);
}

/** @type {(value: unknown, key: string, names: string[]) => number[]} */
function move(value, key, names) {
  /** @type {Record<string, unknown>} */
  const { from, to, ...given } = Array.isArray(value)
    ? { robot: tuple(value, key, ["robot", "direction"])[0], direction: value[1] }
    : record(value, key, ["robot", "direction", "from", "to"]);
  const direction = choice(given.direction, `${key}: the direction`, DIRECTIONS);
  const made = [robot(given.robot, key, names), direction];
  if (from == null && to == null) return [...made, 0, 0, 0, 0];
  const cells = [...cell(from, `${key}: from`), ...cell(to, `${key}: to`)];
  if (!cells.some(Boolean)) throw new Error(`${key}: a move cannot end where it began`);
  return [...made, ...cells];
}

/** @type {(value: unknown, key: string, names: string[]) => number} */
function robot(value, key, names) {
  const index = find(value, key, names);
  if (index !== NONE) return index;
  throw new Error(`${key}: ${quote(value)} is not one of the robots: ${quote(names)}`);
}

/**
 * The one robot that a name means in any letter case, or NONE. Black and silver are one robot.
 * @type {(value: unknown, key: string, names: string[]) => number}
 */
function find(value, key, names) {
  const name = Number.isInteger(value) ? String(value) : value;
  if (typeof name !== "string" || !name) refuse(`${key}: the robot`, "a name", value);
  if (names.includes(name)) return names.indexOf(name);
  const lowered = names.map((it) => it.toLowerCase());
  let wanted = name.toLowerCase();
  if (!lowered.includes(wanted) && /^(black|silver)$/.test(wanted)) {
    wanted = wanted === "black" ? "silver" : "black";
  }
  return lowered.indexOf(wanted) === lowered.lastIndexOf(wanted) ? lowered.indexOf(wanted) : NONE;
}

// ---- Shapes

/**
 * An object with no keys but these. A Map or a list is refused, as its items would be missed.
 * @type {(value: unknown, key: string, keys?: string[]) => Record<string, unknown>}
 */
function record(value, key, keys) {
  if (kindOf(value) !== "Object") refuse(key, "an object", value);
  const data = /** @type {Record<string, unknown>} */ (value);
  const unknown = keys && Object.keys(data).find((it) => !keys.includes(it));
  if (keys && unknown !== undefined) {
    throw new Error(`${key}: unknown key ${quote(unknown)}: expected ${keys.join(", ")}`);
  }
  return data;
}

/**
 * @param {unknown} value
 * @param {string} key
 * @param {(item: unknown, key: string) => number[]} read
 */
function list(value, key, read) {
  if (value == null) return [];
  if (!Array.isArray(value)) refuse(key, "a list", value);
  return Array.from(value, (item, i) => read(item, `${key}[${i}]`));
}

/** @type {(value: unknown, key: string, parts: string[]) => unknown[]} */
function tuple(value, key, parts) {
  if (Array.isArray(value) && value.length === parts.length) return [...value];
  refuse(key, `[${parts.join(", ")}]`, value);
}

/** @type {(value: unknown, key: string) => number} */
function whole(value, key) {
  const number = typeof value === "string" && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;
  if (typeof number === "number" && (number | 0) === number) return number;
  refuse(key, Number.isInteger(number) ? "a far smaller number" : "a whole number", value);
}

/** @type {(value: unknown, key: string, unit: string, least: number) => number} */
function amount(value, key, unit, least) {
  if (typeof value === "number" && value >= least) return value;
  refuse(key, `a number of ${unit}, ${least} or more`, value);
}

/** @type {(value: unknown, key: string, words: string[]) => number} */
function choice(value, key, words) {
  const index = typeof value === "string" ? words.indexOf(value.trim().toLowerCase()) : NONE;
  if (index !== NONE) return index;
  refuse(key, `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`, value);
}

/**
 * @param {string} key
 * @param {string} expected
 * @param {unknown} value
 * @returns {never}
 */
function refuse(key, expected, value) {
  if (value === undefined) throw new Error(`${key} is missing`);
  throw new Error(`${key} must be ${expected}, not ${quote(value)}`);
}

/** @param {unknown} value */
function kindOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/**
 * Spell an offending value for a message, on one short line.
 * @type {(value: unknown, depth?: number) => string}
 */
function quote(value, depth = 2) {
  let text = typeof value === "string" ? JSON.stringify(value) : `<${kindOf(value)}>`;
  if (value == null || ["number", "boolean"].includes(typeof value)) text = String(value);
  if (Array.isArray(value) && depth) {
    text = `[${Array.from(value.slice(0, 32), (item) => quote(item, depth - 1)).join(", ")}]`;
  }
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}
