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

const SET_UP = `
import random, sys
sys.path.append("/core.zip")
from rulebinder_core.api import call
from rulebinder_core.outlines import read_outline

# A snapshot holds this generator's state, which would be the same on every visit.
random.seed()

def load(outline, read_list):
    return call(outline, None, lambda text: {"do": "load", "bundle": read_outline(text, read_list)})

# No ImportError, which some modules catch and work around.
class NeedsLibrary(BaseException):
    def find_spec(*_):
        raise NeedsLibrary

def without_library(handle, *arguments):
    sys.meta_path.insert(2, NeedsLibrary)
    try:
        return handle(*arguments)
    except BaseException:
        # Even to report a crash takes modules that the snapshot lacks.
        return None
    finally:
        sys.meta_path.remove(NeedsLibrary)
`;

const tell = (message: FromWorker) => postMessage(message);
let pyodide: PyodideAPI;
let core: Record<"call" | "load" | "withoutLibrary", (...given: unknown[]) => string>;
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
  if (library) pyodide.FS.writeFile("/core.zip", new Uint8Array(library.core));
  hasLibrary = library !== undefined;
  pyodide.runPython(SET_UP);
  const [call, load, withoutLibrary] = ["call", "load", "without_library"].map((name) => pyodide.globals.get(name));
  core = { call, load, withoutLibrary };
}

async function addLibrary(): Promise<void> {
  const library = await new Promise<Library>((resolve) => {
    onLibrary = resolve;
    tell({ needs: "library" });
  });
  const standardPath = pyodide.runPython("next(path for path in sys.path if path.endswith('.zip'))");
  pyodide.FS.writeFile(standardPath, new Uint8Array(library.standard));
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
