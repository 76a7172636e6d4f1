import { parentPort } from "node:worker_threads";
import { makeCore } from "./core.js";

/** @type {import("./core.js").Core} */
let core;

parentPort.on("message", (data) => {
  core ??= makeCore(data.module);
  parentPort.postMessage(core(data.call));
});
