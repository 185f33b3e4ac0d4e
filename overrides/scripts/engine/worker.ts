/** The worker: starts Python, then passes requests to the core. */

import type { PyodideAPI } from "pyodide";
import { compile, FETCHES_ITS_OWN } from "./addresses";
import type { FromWorker, Library, Parts, ToWorker } from "./messages";
import { outlineOf } from "./outline";
import { withSameDice } from "./same-dice";
import { startFromSnapshot } from "./snapshot";
import { startPyodide } from "./starting";

const PROGRESS_EVERY_MS = 50;
// Pyodide can fail without a word. This counts from the end of the download, so a slow network does not trip it.
const START_LIMIT_MS = 90_000;

const tell = (message: FromWorker) => postMessage(message);
let pyodide: PyodideAPI;
let core: Record<"call" | "load" | "withoutLibrary" | "libraryPath", (...given: unknown[]) => string>;
let hasLibrary = false;
let onLibrary: (library: Library) => void;
let lastProgress = 0;

const ownStart = self.name === FETCHES_ITS_OWN ? startFromOwnFiles() : undefined;
// The page hears of a failure when it asks.
ownStart?.catch(() => {});

async function startFromOwnFiles(): Promise<void> {
  const beside = async (name: string) => {
    const response = await fetch(new URL(name + location.search, location.href));
    if (!response.ok) throw new Error(`${name} could not be loaded (${response.status})`);
    return response;
  };
  const interpreter = beside("python.wasm").then(compile);
  // Pyodide's own set-up need not wait for the interpreter, which is the larger download.
  const snapshot = beside("memory.bin").then((file) => file.arrayBuffer());
  const starting = snapshot.then((bytes) => startFromSnapshot(interpreter, bytes));
  await Promise.race([Promise.all([interpreter, snapshot]), starting]);
  await setUp(starting);
}

async function start(parts: Parts): Promise<string> {
  if (parts === "its own") await ownStart;
  else if ("snapshot" in parts) await setUp(startFromSnapshot(parts.interpreter, parts.snapshot));
  else await setUp(startPyodide(parts.interpreter, parts.library.standard), parts.library);
  return "";
}

async function setUp(starting: Promise<PyodideAPI>, library?: Library): Promise<void> {
  pyodide = await new Promise((resolve, reject) => {
    setTimeout(reject, START_LIMIT_MS, new Error("it did not start in time"));
    starting.then(resolve, reject);
  });
  if (library) {
    pyodide.FS.writeFile("/core.zip", new Uint8Array(library.core));
    pyodide.runPython("import sys; sys.path.append('/core.zip')");
  }
  hasLibrary = library !== undefined;
  const browser = pyodide.pyimport("rulebinder_core.browser");
  browser.begin();
  const { call, load, without_library: withoutLibrary, library_path: libraryPath } = browser;
  core = { call, load, withoutLibrary, libraryPath };
}

async function addLibrary(): Promise<void> {
  const library = await new Promise<Library>((resolve) => {
    onLibrary = resolve;
    tell({ needs: "library" });
  });
  pyodide.FS.writeFile(core.libraryPath(), new Uint8Array(library.standard));
  pyodide.FS.writeFile("/core.zip", new Uint8Array(library.core));
  hasLibrary = true;
}

/** The core keeps nothing of a request, so one that stops for want of a module can be begun again. */
async function answer(handler: "call" | "load", ...given: unknown[]): Promise<string> {
  if (hasLibrary) return core[handler](...given);
  const sameDice = withSameDice();
  const reply = sameDice(() => core.withoutLibrary(core[handler], ...given));
  if (reply !== undefined) return reply;
  await addLibrary();
  return sameDice(() => core[handler](...given));
}

async function load(rules: Blob): Promise<string> {
  const { outline, list } = outlineOf(new Uint8Array(await rules.arrayBuffer()));
  return answer("load", outline, list);
}

function reportProgress(progress: number): void {
  if (performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
  lastProgress = performance.now();
  tell({ progress });
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("library" in data) onLibrary(data.library);
    else if ("parts" in data) tell({ answer: await start(data.parts) });
    else tell({ answer: await ("rules" in data ? load(data.rules) : answer("call", data.request, reportProgress)) });
  } catch (error) {
    tell({ crash: error instanceof Error ? error.message : String(error) });
  }
};
