/** Starts Pyodide, in a worker, from files that have been fetched for it. */

import { loadPyodide, type PyodideAPI } from "pyodide";
import createModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

/** `prepare` is given Emscripten's module before Pyodide sets itself up in it. */
export function startPyodide(
  interpreter: WebAssembly.Module | Promise<WebAssembly.Module>,
  library: ArrayBuffer,
  options = {},
  prepare?: (made: unknown) => void,
): Promise<PyodideAPI> {
  // Pyodide has no option for being handed its files, so its two requests are answered here.
  globalThis.fetch = async (url) => new Response(String(url).endsWith(".zip") ? library : null);
  WebAssembly.instantiateStreaming = async (_response, imports) => ({
    module: await interpreter,
    instance: await WebAssembly.instantiate(await interpreter, imports),
  });
  const createPyodideModule = async (given: unknown) => {
    const made = await createModule(given);
    prepare?.(made);
    return made;
  };
  const settings = { indexURL: "file:///", createPyodideModule, lockFileContents: { info, packages: {} }, ...options };
  return loadPyodide(settings as Parameters<typeof loadPyodide>[0]);
}
