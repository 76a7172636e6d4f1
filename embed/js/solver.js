// A solver: on this thread, or in a worker that takes its calls one after another.

import { makeCore } from "./core.js";
import { readPuzzle } from "./json.js";

/**
 * @import { Call, Reply } from "./core.js"
 * @typedef {{ module: WebAssembly.Module, call: Call }} Request
 *
 * @typedef {object} Thread a worker of a browser or of Node.js
 * @property {(request: Request) => void} postMessage
 * @property {() => void} terminate
 * @property {() => void} [ref]
 * @property {() => void} [unref]
 *
 * @typedef {(onReply: (reply: Reply) => void, onError: (error: Error) => void) => Thread} Start
 * @typedef {{ call: Call, resolve(reply: Reply): void, reject(reason: unknown): void }} Job
 */

/**
 * @param {ArrayBuffer | ArrayBufferView} bytes
 * @param {Start} startWorker
 * @returns {Promise<import("./index.js").Solver>}
 */
export async function makeSolver(bytes, startWorker) {
  const module = await WebAssembly.compile(/** @type {BufferSource} */ (bytes));
  const core = makeCore(module);
  const enqueue = makeQueue(module, startWorker);
  return {
    solve(puzzle, options) {
      const { call, resultOf } = readPuzzle(puzzle, options, []);
      return resultOf(core(call));
    },
    async solveInWorker(puzzle, options) {
      const { call, resultOf } = readPuzzle(puzzle, options, ["signal"]);
      const signal = options?.signal;
      if (signal != null && typeof signal.throwIfAborted !== "function") {
        throw new Error("signal must be an AbortSignal");
      }
      signal?.throwIfAborted();
      return resultOf(await enqueue(call, signal));
    },
  };
}

/**
 * @param {WebAssembly.Module} module
 * @param {Start} startWorker
 * @returns {(call: Call, signal?: AbortSignal | null) => Promise<Reply>}
 */
function makeQueue(module, startWorker) {
  /** @type {Job[]} The worker is busy with the first. */
  const jobs = [];
  /** @type {Thread | null} */
  let worker = null;

  function start() {
    // A worker that was stopped may still have a message on its way.
    const started = startWorker(
      (reply) => {
        if (worker !== started) return;
        jobs.shift()?.resolve(reply);
        runFirst();
      },
      (error) => worker === started && drop(jobs[0], error),
    );
    return started;
  }

  function runFirst() {
    if (!jobs.length) return worker?.unref?.(); // An idle worker must not keep Node.js running.
    try {
      worker ??= start();
      worker.ref?.();
      worker.postMessage({ module, call: jobs[0].call });
    } catch (error) {
      drop(jobs[0], error);
    }
  }

  /**
   * A search cannot be interrupted without shared memory, so the running one ends with its worker.
   * @param {Job | undefined} job
   * @param {unknown} reason
   */
  function drop(job, reason) {
    const index = job ? jobs.indexOf(job) : 0;
    if (index < 0) return;
    jobs.splice(index, 1);
    job?.reject(reason);
    if (index > 0) return;
    worker?.terminate();
    worker = null;
    queueMicrotask(() => worker ?? runFirst()); // The same signal may be about to drop the rest.
  }

  return (call, signal) => {
    /** @type {Job} */
    let job;
    const abort = () => drop(job, signal?.reason);
    signal?.addEventListener("abort", abort);
    return new Promise((resolve, reject) => {
      job = { call, resolve, reject };
      if (jobs.push(job) === 1) runFirst();
    }).finally(() => signal?.removeEventListener("abort", abort));
  };
}
