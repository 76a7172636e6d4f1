// Python on WebAssembly: node pyodide.mjs PYODIDE FOLDER... -- MODULE ARGUMENTS...
// It is `python -m MODULE ARGUMENTS`, and sees the FOLDERs, which are also its import path.

import { realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodide, ...words] = process.argv.slice(2);
const [folders, argv] = [words.slice(0, words.indexOf("--")), words.slice(words.indexOf("--") + 1)];
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
const ours = Object.entries(process.env).filter(([name]) => name.startsWith("RICOCHET_"));
const env = { ...Object.fromEntries(ours), PYTHONHASHSEED: "0", PYTHONPATH: folders.join(":") };
const python = await loadPyodide({ env });
for (const folder of folders) {
  if (folders.some((other) => folder.startsWith(`${other}/`))) continue;
  python.FS.mkdirTree(folder);
  python.FS.mount(python.FS.filesystems.NODEFS, { root: realpathSync(folder) }, folder);
}
python.FS.chdir(process.cwd());
// Left to itself, Node.js would print the megabyte-long line of Pyodide that threw.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});
process.exitCode = python.runPython(
  `
import runpy, sys
sys.argv, sys.dont_write_bytecode, status = list(argv), True, 0
sys.path_importer_cache.clear()
try:
    runpy.run_module(argv[0], run_name="__main__")
except SystemExit as end:
    status = int(bool(end.code))
status
`,
  { globals: python.toPy({ argv }) },
);
