// The entry for Node.js.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { makeSolver } from "./solver.js";

/** @type {typeof import("./index.js").load} */
export async function load(wasm = new URL("./ricochet.wasm", import.meta.url)) {
  const bytes = typeof wasm === "string" || wasm instanceof URL ? await readFile(wasm) : wasm;
  return makeSolver(bytes, (onReply, onError) => {
    // It would inherit options such as --input-type, which stop it from starting.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    return worker.on("message", onReply).on("error", onError);
  });
}
