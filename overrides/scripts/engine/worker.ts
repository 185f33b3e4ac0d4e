/** The worker: starts Python from the parts that the page hands it, then passes requests to the core. */

import type { FromWorker, Parts, Snapshot, ToWorker } from "./messages";
import { startPyodide } from "./starting";

const PROGRESS_EVERY_MS = 50;
// Storing a snapshot waits this long, so that a roll that is already queued goes first.
const FIRST_ROLL_MS = 400;

const IMPORT_CORE = `
import sys
sys.path.append("/core.zip")
from rulebinder_core.api import call
`;

// A snapshot holds the generator's state, so without this every visit would roll the same dice.
const RESEED = `
import random
random.seed()
`;

const tell = (message: FromWorker) => postMessage(message);
let call: (request: string, progress: (fraction: number) => void) => string;
let lastProgress = 0;

async function start(parts: Parts, snapshot?: Snapshot): Promise<void> {
  const stored = snapshot instanceof Blob ? snapshot.arrayBuffer() : snapshot;
  const options = stored ? { _loadSnapshot: stored } : { _makeSnapshot: true };
  const pyodide = await startPyodide(parts.interpreter, parts.library, options);
  pyodide.FS.writeFile("/core.zip", new Uint8Array(parts.core));
  pyodide.runPython(snapshot ? RESEED : IMPORT_CORE);
  const image = snapshot ? undefined : pyodide.makeMemorySnapshot();
  call = pyodide.globals.get("call");
  tell({ answer: "" });
  if (image) setTimeout(() => tell({ snapshot: new Blob([image as BlobPart]) }), FIRST_ROLL_MS);
}

function reportProgress(progress: number): void {
  if (performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
  lastProgress = performance.now();
  tell({ progress });
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("parts" in data) await start(data.parts, data.snapshot);
    else tell({ answer: call(data.request, reportProgress) });
  } catch (error) {
    tell({ crash: error instanceof Error ? error.message : String(error) });
  }
};
