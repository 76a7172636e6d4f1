// Python, with the package and its compiled core. It takes a request, and posts `WorkerReport`s.

/** What a search may use, and with Python's own needs the whole worker. */
const [SEARCH_BYTES, MOST_BYTES] = [256 << 20, 400 << 20];
/** A worker never gives memory back, so one that has grown beyond this is replaced. */
const MOST_IDLE_BYTES = 160 << 20;
const MILLISECONDS_TO_REPORT = 200;
const [PAGE_BYTES, SIGINT] = [1 << 16, 2];

/** @param {WorkerReport} report */
const post = (report) => postMessage(report);

/** Python's message is the last line of a traceback. @param {unknown} error */
const fail = (error) => post({ failure: String(error).trim().split("\n").at(-1) });

// A refusal reaches Python as a MemoryError, where a phone would close the whole page.
let bytes = 0;
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
  const wanted = this.buffer.byteLength + pages * PAGE_BYTES;
  if (wanted > MOST_BYTES) throw new RangeError("over the budget");
  bytes = wanted;
  return grow.call(this, pages);
};

// Not every host knows the type of a .wasm file, and Pyodide would wait for ever on any failure.
const { instantiateStreaming } = WebAssembly;
WebAssembly.instantiateStreaming = async (source, imports) => {
  try {
    const headers = { "Content-Type": "application/wasm" };
    return await instantiateStreaming(new Response((await source).body, { headers }), imports);
  } catch (error) {
    fail(error);
    throw error;
  }
};

// Pyodide downloads its own files, and says nothing of how far it has got.
const [fetchUncounted, downloads] = [fetch, new BroadcastChannel("download")];
let downloaded = 0;
self.fetch = async (...request) => {
  const response = await fetchUncounted(...request);
  const counter = new TransformStream({
    transform(chunk, controller) {
      downloaded += chunk.length;
      downloads.postMessage(downloaded);
      controller.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter), response);
};

/** @param {string} name */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

/** Stands for memory that Python reads, many times a second, to learn of a signal. */
function alarm() {
  let due = performance.now() + MILLISECONDS_TO_REPORT;
  return {
    get 0() {
      const now = performance.now();
      if (now < due) return 0;
      due = now + MILLISECONDS_TO_REPORT;
      return SIGINT;
    },
    set 0(_) {},
  };
}

async function start() {
  const [{ loadPyodide }, library] = await Promise.all([
    import(new URL("pyodide/pyodide.js", import.meta.url).href),
    download("ricochet_solver.zip"),
  ]);
  const python = await loadPyodide({ indexURL: new URL("pyodide/", import.meta.url).href });
  python.unpackArchive(library, "zip");
  // An alarm may ring before `answer_in_worker` listens for it.
  python.runPython("import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)");
  const answer = python.pyimport("ricochet_solver.web.api").answer_in_worker;
  /** @param {number} bound @param {number} states */
  const report = (bound, states) => post({ progress: { bound, states } });
  self.onmessage = ({ data }) => {
    try {
      python.setInterruptBuffer(alarm());
      const reply = answer(data, SEARCH_BYTES, report);
      post({ reply, isSpent: bytes > MOST_IDLE_BYTES });
    } catch (error) {
      fail(error);
    }
  };
  post({});
}

start().catch(fail);
