// Calling `ricochet_solve` in the WebAssembly module. The structs are those of ricochet.h.

/**
 * @typedef {object} Call
 * @property {number[]} fields those of `ricochet_puzzle` before its pointers
 * @property {number[][]} lists the numbers that each of those points to
 * @property {number} timeout
 * @property {number} maxMemory
 *
 * @typedef {object} Reply
 * @property {number} status
 * @property {number[]} numbers the length, the lower bound, the upper bound and the engine
 * @property {number} states
 * @property {number} seconds
 * @property {string} message
 * @property {number[]} moves six numbers for each
 *
 * @typedef {(call: Call) => Reply} Core
 *
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(size: number) => number} malloc
 * @property {(address: number) => void} free
 * @property {(...words: number[]) => number} ricochet_solve
 */

// The places in the memory of one call. The puzzle's lists follow it.
const [OPTIONS, RESULT, MESSAGE, MOVES] = [0, 24, 56, 216];
const MOST_MOVES = 1 << 16;
const PUZZLE = MOVES + 24 * MOST_MOVES;
// WebAssembly's memory never shrinks, so an instance that has grown past this is dropped.
const KEPT_BYTES = 64 << 20;
/** @type {Reply} */
const NO_MEMORY = {
  status: 3,
  numbers: [-1, 0, -1, 1],
  states: 0,
  seconds: 0,
  message: "",
  moves: [],
};

/**
 * @param {WebAssembly.Module} module
 * @returns {Core}
 */
export function makeCore(module) {
  /** @type {Exports | null} */
  let kept = null;
  return (call) => {
    const core = kept ?? instantiate(module);
    kept = null; // An exception may leave it in any state.
    if (!core) return NO_MEMORY;
    const reply = run(core, call);
    if (core.memory.buffer.byteLength <= KEPT_BYTES) kept = core;
    return reply;
  };
}

/**
 * Make an instance, or return `null` if there is no memory for one.
 * @param {WebAssembly.Module} module
 */
function instantiate(module) {
  /** @type {Exports} */
  let core;
  /** @type {DataView} */
  let view;
  const renewView = () => {
    view = new DataView(core.memory.buffer);
  };
  /** @type {(clock: number, precision: bigint, address: number) => number} */
  const clock_time_get = (_clock, _precision, address) => {
    view.setBigUint64(address, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  };
  try {
    const instance = new WebAssembly.Instance(module, {
      env: { emscripten_notify_memory_growth: renewView },
      wasi_snapshot_preview1: { clock_time_get },
    });
    core = /** @type {Exports} */ (instance.exports);
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
  renewView();
  core._initialize();
  return core;
}

/**
 * @param {Exports} core
 * @param {Call} call
 * @returns {Reply}
 */
function run(core, { fields, lists, timeout, maxMemory }) {
  const count = lists.reduce((sum, list) => sum + list.length + 1, fields.length);
  const base = core.malloc(PUZZLE + 4 * count);
  if (!base) return NO_MEMORY;
  const words = new Int32Array(core.memory.buffer, base + PUZZLE, count);
  let next = fields.length + lists.length;
  words.set(fields);
  lists.forEach((list, i) => {
    words[fields.length + i] = words.byteOffset + 4 * next;
    words.set(list, next);
    next += list.length;
  });
  const options = new DataView(core.memory.buffer, base + OPTIONS);
  options.setFloat64(0, timeout, true);
  options.setBigInt64(8, BigInt(maxMemory), true);
  options.setInt32(16, 1, true); // has_timeout
  options.setInt32(20, 0, true); // token

  const addresses = [PUZZLE, OPTIONS, RESULT, MOVES].map((place) => base + place);
  const status = core.ricochet_solve(...addresses, MOST_MOVES);

  const { buffer } = core.memory; // It is a new one if the memory has grown.
  const result = new DataView(buffer, base + RESULT);
  const numbers = [...new Int32Array(buffer, base + RESULT, 4)];
  const message = new Uint8Array(buffer, base + MESSAGE, MOVES - MESSAGE);
  const moveCount = status < 0 ? 0 : Math.max(numbers[0], numbers[2], 0);
  const reply = {
    status,
    numbers,
    states: Number(result.getBigInt64(16, true)),
    seconds: result.getFloat64(24, true),
    message: String.fromCharCode(...message.subarray(0, message.indexOf(0))),
    moves: [...new Int32Array(buffer, base + MOVES, 6 * moveCount)],
  };
  core.free(base);
  return reply;
}
