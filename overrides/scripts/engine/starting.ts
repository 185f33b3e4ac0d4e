/** Starts Pyodide, in a worker, from files that the page has fetched. */

import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";

export function startPyodide(interpreter: WebAssembly.Module, library: ArrayBuffer, options = {}): Promise<PyodideAPI> {
  // Pyodide has no option for being handed its files, so its two requests are answered here.
  globalThis.fetch = async (url) => new Response(String(url).endsWith(".zip") ? library : null);
  WebAssembly.instantiateStreaming = async (_response, imports) => ({
    module: interpreter,
    instance: await WebAssembly.instantiate(interpreter, imports),
  });
  const settings = { indexURL: "file:///", createPyodideModule, lockFileContents: { info, packages: {} }, ...options };
  return loadPyodide(settings as Parameters<typeof loadPyodide>[0]);
}
