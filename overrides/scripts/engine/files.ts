/** The files that Python starts from. Each is fetched once, and shared by both workers. */

import { fetchFile, siteWorker } from "../site";
import type { Parts } from "./messages";

/** Set by the asset build: a hash of Python, its library and the core. */
declare const ENGINE_VERSION: string;

export const engineVersion = ENGINE_VERSION;

let parts: Promise<Parts> | undefined;

/** The engine's files are asked for by version, so that no cache can pair them with another release's. */
export function engineAddress(path: string): string {
  return /^assets\/\w+\/(worker\.js|\w+\.(wasm|zip))$/.test(path) ? `${path}?v=${engineVersion}` : path;
}

const versioned = (name: string) => engineAddress(`assets/rulebinder/${name}`);
const fetchBytes = async (name: string) => (await fetchFile(versioned(name))).arrayBuffer();

export async function compileInterpreter(): Promise<WebAssembly.Module> {
  const response = await fetchFile(versioned("python.wasm"));
  // Browsers compile during the download only under this type, which not every host knows.
  if (response.headers.get("Content-Type") === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

export function startWorker(): Worker {
  return siteWorker(versioned("worker.js"));
}

export function fetchParts(): Promise<Parts> {
  parts ??= Promise.all([compileInterpreter(), fetchBytes("library.zip"), fetchBytes("core.zip")]).then(
    ([interpreter, library, core]) => ({ interpreter, library, core }),
    (error) => {
      parts = undefined;
      throw error;
    },
  );
  return parts;
}
