// The workers that answer requests. Without special headers a page shares no memory with them, so
// the way to stop a search is to end its worker. Another is always at hand to take its place.

import { answered, Unanswered } from "./state.js";

const MOST_SEARCHES = 2;
const LEAST_WORKERS = 2;
/** Most searches end sooner than a new worker would start. */
const MILLISECONDS_OF_GRACE = 200;

/** A search is a job that has a `signal` to stop it.
 * @typedef {object} Job
 * @property {string} request @property {AbortSignal} [signal]
 * @property {(progress: SearchProgress) => void} [onProgress]
 * @property {(reply: string) => void} resolve @property {(error: unknown) => void} reject */
/** @typedef {{worker: Worker, isReady: boolean, job?: Job}} Solver */

export class Solvers {
  /** @type {Solver[]} */
  #solvers = [];
  /** @type {Job[]} */
  #waiting = [];
  #mayStart = false;
  #onLoad = () => {};
  hasLoaded = false;
  /** @type {Promise<void>} */
  loaded = new Promise((resolve) => {
    this.#onLoad = resolve;
  });

  /** @param {Promise<unknown>} start */
  constructor(start) {
    start.then(() => {
      this.#mayStart = true;
      this.#dispatch();
    });
  }

  /** @param {string} request @param {Job["signal"]} signal @param {Job["onProgress"]} onProgress
   * @returns {Promise<string>} */
  reply(request, signal, onProgress) {
    return new Promise((resolve, reject) => {
      const job = { request, signal, onProgress, resolve, reject };
      signal?.addEventListener("abort", () => this.#stop(job));
      this.#waiting.push(job);
      this.#dispatch();
    });
  }

  /** @param {Job} job */
  #stop(job) {
    job.reject(job.signal?.reason);
    job.onProgress = undefined;
    this.#waiting = this.#waiting.filter((other) => other !== job);
    setTimeout(() => {
      const solver = this.#solvers.find((it) => it.job === job);
      if (solver) this.#end(solver);
      this.#dispatch();
    }, MILLISECONDS_OF_GRACE);
  }

  #dispatch() {
    const searches = () => this.#solvers.filter(({ job }) => job?.signal).length;
    const idle = () => this.#solvers.findLast(({ isReady, job }) => isReady && !job);
    for (const job of this.#waiting) {
      const solver = idle();
      const isWaiting = Boolean(job.signal) && searches() === MOST_SEARCHES;
      if (isWaiting || solver) job.onProgress?.({ bound: 0, states: 0, isWaiting });
      if (isWaiting || !solver) continue;
      this.#waiting = this.#waiting.filter((other) => other !== job);
      solver.job = job;
      solver.worker.postMessage(job.request);
    }
    // They start in turn, so that the first is ready as soon as it can be.
    if (!this.#mayStart || this.#solvers.some(({ isReady }) => !isReady)) return;
    if (this.#solvers.length < Math.max(LEAST_WORKERS, searches() + 1)) this.#start();
  }

  #start() {
    /** @type {Solver} */
    const solver = { worker: new Worker("worker.js", { type: "module" }), isReady: false };
    solver.worker.onmessage = ({ data }) => this.#hear(solver, data);
    solver.worker.onerror = (event) => this.#fail(solver, event.message);
    this.#solvers.push(solver);
  }

  /** @param {Solver} solver @param {WorkerReport} report */
  #hear(solver, { progress, failure, reply, isSpent }) {
    if (progress) return solver.job?.onProgress?.(progress);
    if (failure !== undefined) return this.#fail(solver, failure);
    if (reply) solver.job?.resolve(reply);
    Object.assign(solver, { isReady: true, job: undefined });
    if (isSpent) this.#end(solver);
    if (!this.hasLoaded) answered();
    this.hasLoaded = true;
    this.#onLoad();
    this.#dispatch();
  }

  /** A worker that cannot start is tried again only with the next request.
   * @param {Solver} solver @param {string} [cause] */
  #fail(solver, cause) {
    this.#end(solver);
    const why = cause ? ` (${cause})` : "";
    if (solver.isReady) {
      solver.job?.reject(new Error(`the solver broke down${why}, and has been started again`));
      this.#dispatch();
    } else if (this.#solvers.length === 0) {
      const advice = "It needs a recent browser, and a connection until it has loaded once";
      const error = new Unanswered(`the solver could not be loaded${why}. ${advice}`);
      for (const job of this.#waiting.splice(0)) job.reject(error);
    }
  }

  /** @param {Solver} solver */
  #end(solver) {
    solver.worker.terminate();
    this.#solvers = this.#solvers.filter((other) => other !== solver);
  }
}
