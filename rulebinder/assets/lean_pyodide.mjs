/**
 * Pyodide's runtime for players, who load no compiled extensions: it spends part of every start preparing for them.
 *
 * This moves functions in WebAssembly's table, so a snapshot must be taken and restored by the same runtime.
 */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const read = (name) => readFileSync(createRequire(import.meta.url).resolve(`pyodide/${name}`), "utf8");

const CHANGES = [
  // An address for each function that the interpreter asks for, and not for all of its 8,000 exports.
  [
    "updateGOT(origExports);",
    "updateGOT(Object.fromEntries(Object.keys(GOT).filter(n=>n in origExports).map(n=>[n,origExports[n]])));",
  ],
  // Only an extension would look up any other export by name.
  ['mergeLibSymbols(wasmExports,"main");', "wasmImports.main=wasmExports.__main_argc_argv??wasmExports.main;"],
  // One wrapper is compiled for each signature, and not for each function.
  [
    "var module=new WebAssembly.Module(bytes);var instance=new WebAssembly.Instance(module,{e:{f:func}})",
    "var module=convertJsFunctionToWasm[sig]??=new WebAssembly.Module(bytes);var instance=new WebAssembly.Instance(module,{e:{f:func}})",
  ],
];

/** The snapshot is taken and restored with these. */
const OURS = /^_(ZSTD_|emscripten_stack_|sbrk$|malloc$|free$)/;
const EXPORT = /(?<=;)([\w$]+)=Module\["\1"\]=wasmExports\["[^"]+"\](?:\.value>>>0)?;/g;

/** A third of the runtime gives a variable to each export, and it uses few of them. */
function withoutUnusedExports(source) {
  const [uses, users] = [new Map(), `${source.replace(EXPORT, "")} ${read("pyodide.mjs")}`];
  for (const [name] of users.matchAll(/[\w$]+/g)) uses.set(name, (uses.get(name) ?? 0) + 1);
  const unused = new Set();
  const assigned = source.replace(EXPORT, (whole, name) => {
    // Its declaration is one use.
    if (uses.get(name) > 1 || OURS.test(name)) return whole;
    unused.add(name);
    return "";
  });
  if (unused.size === 0) throw new Error("this Pyodide names its exports in another way");
  return assigned.replace(/,([\w$]+)(?=,)/g, (whole, name) => (unused.has(name) ? "" : whole));
}

export function leanRuntime() {
  let source = read("pyodide.asm.mjs");
  for (const [before, after] of CHANGES) {
    const pieces = source.split(before);
    if (pieces.length !== 2) throw new Error(`this Pyodide does not have, just once: ${before}`);
    source = pieces.join(after);
  }
  return withoutUnusedExports(source);
}
