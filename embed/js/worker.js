import { makeCore } from "./core.js";

/** @type {import("./core.js").Core} */
let core;

self.onmessage = ({ data }) => {
  core ??= makeCore(data.module);
  self.postMessage(core(data.call));
};
