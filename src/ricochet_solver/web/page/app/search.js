// A request that may take long: its progress, and stopping it.

import { counted } from "../game/words.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { ask } from "./server.js";
import { changed, events, notify, page } from "./state.js";

export class Search {
  /** @type {AbortController | null} */
  #running = null;
  #began = 0;
  /** Names a search for a solution, so that the server can be asked to end it early. */
  #ticket = "";
  #isStopped = false;
  /** @type {SearchProgress} */
  #progress = { bound: 0, states: 0 };
  /** Why the last run gave no moves, if it gave none. */
  outcome = "";

  /** @param {string} doing what the page says while it runs
   * @param {boolean} hasBound whether its lower bound is about the position on the board */
  constructor(doing, hasBound = true) {
    this.doing = doing;
    this.hasBound = hasBound;
    events.addEventListener("position", () => this.forget());
  }

  get isRunning() {
    return this.#running !== null;
  }

  /** Send a request. Resolves to its reply, or to null if it was stopped or failed.
   * @template T @param {string} name @param {Props} request @returns {Promise<T | null>} */
  async run(name, request) {
    this.forget();
    const running = new AbortController();
    this.#running = running;
    this.#began = Date.now();
    this.#ticket = String(request.ticket ?? "");
    this.#isStopped = false;
    this.#progress = { bound: 0, states: 0 };
    changed();
    try {
      /** @type {T} */
      const reply = await ask(name, request, running.signal, (progress) => {
        if (running.signal.aborted) return;
        this.#progress = this.hasBound ? progress : { ...progress, bound: 0 };
        changed();
      });
      return running.signal.aborted ? null : reply;
    } catch (error) {
      if (!running.signal.aborted) notify(error);
      return null;
    } finally {
      if (this.#running === running) this.#running = null;
      setTimeout(changed); // This runs after the caller has taken the reply.
    }
  }

  /** Resolves to a shortest solution from here, to the best that a search found before it gave up,
   * or to null with the reason in `outcome`.
   * @param {Props} request @param {string} none what to say if there is no solution
   * @returns {Promise<Found | null>} */
  async solve(request, none) {
    /** @type {Answer | null} */
    const answer = await this.run("solve", { ...request, ticket: `${Math.random()}` });
    if (answer?.moves) return { moves: answer.moves };
    if (answer?.best) return { moves: answer.best, bound: answer.bound };
    if (answer?.status === "no_solution") this.outcome = none;
    if (answer?.status === "gave_up") {
      const more = page.catalogue.isInBrowser ? " The installed program has more memory." : "";
      this.outcome = this.#isStopped
        ? `Stopped. ${unsettled(answer.bound)}`
        : `The search ran out of time or memory. ${unsettled(answer.bound)}${more}`;
    }
    return null;
  }

  /** End the search. The local server then still replies, with the best solution so far. */
  async #stop() {
    const [running, ticket, { bound, isWaiting }] = [this.#running, this.#ticket, this.#progress];
    const mayReply = ticket && !isWaiting && !this.#isStopped && !page.catalogue.isInBrowser;
    this.#isStopped = true;
    const reply = Object(mayReply && (await ask("stop", { ticket }).catch(() => null)));
    if (reply.isStopped || running !== this.#running) return;
    this.forget();
    this.outcome = `Stopped. ${this.hasBound ? unsettled(bound) : ""}`;
    changed();
  }

  forget() {
    this.#running?.abort();
    this.#running = null;
    this.outcome = "";
  }

  /** Draw the progress, with a button that stops the search. */
  view() {
    if (!this.isRunning) return null;
    const { bound, states, isWaiting } = this.#progress;
    const facts = [
      isWaiting && "waiting for other searches to end",
      bound > 1 && `at least ${counted(bound, "move")}`,
      states > 0 && `${states.toLocaleString("en", { notation: "compact" })} positions`,
      `${Math.floor((Date.now() - this.#began) / 1000)} s`,
    ];
    return h(
      "div",
      { class: "search row" },
      h("span", { class: "spinner" }),
      h("p", { class: "grow" }, this.doing, h("small", {}, facts.filter(Boolean).join(" · "))),
      button("Stop", () => this.#stop()),
    );
  }
}

/** @param {number} bound */
const unsettled = (bound) =>
  `There may still be a solution${bound > 1 ? `, of ${bound} moves or more` : ""}.`;
