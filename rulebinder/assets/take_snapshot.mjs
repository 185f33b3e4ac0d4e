/**
 * Starts Python, imports the core and writes Python's memory to FOLDER/memory.bin: node take_snapshot.mjs LIBRARY FOLDER
 *
 * overrides/scripts/engine/snapshot.ts reads the file, and describes it.
 */

import crypto from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadPyodide } from "pyodide";
import { leanRuntime } from "./lean_pyodide.mjs";

const [stdLibURL, folder] = process.argv.slice(2);
// Left to itself, Pyodide puts the reader's language and the program's path here, and memory then differs by device.
const env = { LANG: "C.UTF-8", _: "python", PYTHONHASHSEED: "0" };
// Higher levels save 4% and take twice as long.
const ZSTD_LEVEL = 10;

const PREPARE = `
import gc, sys
sys.path.append("/core.zip")
from rulebinder_core.browser import call
# Whatever a first roll sets up is then in memory already.
call('{"do": "roll", "what": "2d6 + 1"}')
gc.collect()
gc.freeze()
`;

const runtime = join(folder, "runtime.mjs");
writeFileSync(runtime, leanRuntime());
const { default: createModule } = await import(pathToFileURL(runtime));
rmSync(runtime);

// The same sources must give the same bytes.
Date.now = performance.now = () => 0;
crypto.randomFillSync = globalThis.crypto.getRandomValues = (bytes) => bytes.fill(0);

let unstarted;
const pyodide = await loadPyodide({
  stdLibURL,
  env: { ...env },
  _sysExecutable: env._,
  _makeSnapshot: true,
  createPyodideModule: (settings) =>
    createModule(
      Object.assign(settings, {
        onRuntimeInitialized() {
          unstarted = this.HEAPU32.slice();
        },
      }),
    ),
});
const python = pyodide._module;
pyodide.FS.writeFile("/core.zip", readFileSync(join(folder, "core.zip")));
pyodide.runPython(PREPARE);

/** What was freed is noise that does not compress, so all of it is claimed, wiped and freed again. */
function wipeFreeMemory() {
  const [end, claimed] = [python._sbrk(0), []];
  for (let size = 65536; size >= 8; size = size > 512 ? size / 2 : size - 8) {
    do {
      claimed.push(python._malloc(size));
      python.HEAPU8.fill(0, claimed.at(-1), claimed.at(-1) + size);
    } while (claimed.at(-1) + size <= end);
  }
  for (const address of claimed) python._free(address);
}

function compress(words) {
  const [from, to] = [python._malloc(words.byteLength), python._malloc(words.byteLength)];
  python.HEAPU32.set(words, from / 4);
  const size = python._ZSTD_compress(to, words.byteLength, from, words.byteLength, ZSTD_LEVEL);
  if (python._ZSTD_isError(size)) throw new Error("the snapshot could not be compressed");
  return python.HEAPU8.slice(to, to + size);
}

wipeFreeMemory();
const links = pyodide._api.serializeHiwireState();
const memory = python.HEAPU32.slice();
if (memory.length !== unstarted.length) throw new Error("the core has outgrown the memory that Python starts with");
const changed = [...memory.subarray(0, python._emscripten_stack_get_end() / 4).keys()].filter(
  (at) => memory[at] !== unstarted[at],
);
const gaps = changed.map((at, number) => at - (changed[number - 1] ?? 0));
const heap = memory.slice(python._emscripten_stack_get_base() / 4, python._sbrk(0) / 4);
const parts = [Uint32Array.from([...gaps, ...changed.map((at) => memory[at])]), heap].map(compress);
const heading = JSON.stringify({ env, links, sizes: parts.map((part) => part.length) });
writeFileSync(join(folder, "memory.bin"), Buffer.concat([Buffer.from(`${heading}\n`), ...parts]));
