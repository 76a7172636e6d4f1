// The entry for browsers and bundlers. Bundlers find the two files by these exact spellings.

import { makeSolver } from "./solver.js";

/** @type {typeof import("./index.js").load} */
export async function load(wasm = new URL("./ricochet.wasm", import.meta.url)) {
  const bytes = typeof wasm === "string" || wasm instanceof URL ? await download(wasm) : wasm;
  return makeSolver(bytes, (onReply, onError) => {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => onReply(event.data);
    worker.onerror = (event) => onError(new Error(event.message || "worker.js failed to load"));
    return worker;
  });
}

/** @param {string | URL} url */
async function download(url) {
  const response = await fetch(url);
  // A development server answers with its front page for a file that it lacks.
  if (!response.ok || response.headers.get("content-type")?.includes("html")) {
    const remedy = "give its URL to load(), or in Vite add the package to optimizeDeps.exclude";
    throw new Error(`ricochet.wasm is not at ${url}: ${remedy}`);
  }
  return response.arrayBuffer();
}
