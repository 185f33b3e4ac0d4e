/**
 * Pyodide's runtime for players, who load no compiled extensions: it spends part of every start preparing for them.
 *
 * This moves functions in WebAssembly's table, so a snapshot must be taken and restored by the same runtime.
 */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const CHANGES = [
  // An address for each function that the interpreter asks for, and not for all of its 8,000 exports.
  [
    "updateGOT(origExports);",
    "updateGOT(Object.fromEntries(Object.keys(GOT).filter(n=>n in origExports).map(n=>[n,origExports[n]])));",
  ],
  // One wrapper is compiled for each signature, and not for each function.
  [
    "var module=new WebAssembly.Module(bytes);var instance=new WebAssembly.Instance(module,{e:{f:func}})",
    "var module=convertJsFunctionToWasm[sig]??=new WebAssembly.Module(bytes);var instance=new WebAssembly.Instance(module,{e:{f:func}})",
  ],
];

export function leanRuntime() {
  let source = readFileSync(createRequire(import.meta.url).resolve("pyodide/pyodide.asm.mjs"), "utf8");
  for (const [before, after] of CHANGES) {
    const pieces = source.split(before);
    if (pieces.length !== 2) throw new Error(`this Pyodide does not have, just once: ${before}`);
    source = pieces.join(after);
  }
  return source;
}
