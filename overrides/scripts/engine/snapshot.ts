/**
 * Starts Python from memory.bin: its memory just after the core was imported, by rulebinder/assets/take_snapshot.mjs.
 *
 * The file is a line of JSON and two Zstandard frames, which the interpreter's own library unpacks.
 * - The words of static data that starting changed: the gaps between them, then their values. The others must be left
 *   alone, because some say what this browser's WebAssembly can do.
 * - The whole heap.
 */

import type { PyodideAPI } from "pyodide";
import { startPyodide } from "./starting";

interface Heading {
  env: Record<string, string>;
  /** Pyodide's account of the JavaScript objects that Python holds. */
  links: unknown;
  sizes: [number, number];
}

interface Interpreter {
  API: { restoreSnapshot(): unknown };
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  _emscripten_stack_get_base(): number;
  _emscripten_stack_get_end(): number;
  _ZSTD_initStaticDCtx(at: number, room: number): number;
  _ZSTD_decompressDCtx(context: number, to: number, room: number, from: number, size: number): number;
  _ZSTD_isError(result: number): number;
}

const NEW_LINE = 10;
const MEGABYTE = 2 ** 20;

export function startFromSnapshot(
  interpreter: WebAssembly.Module | Promise<WebAssembly.Module>,
  snapshot: ArrayBuffer,
): Promise<PyodideAPI> {
  const file = new Uint8Array(snapshot);
  const start = file.indexOf(NEW_LINE) + 1;
  const { env, links, sizes }: Heading = JSON.parse(new TextDecoder().decode(file.subarray(0, start)));
  const options = { env, _sysExecutable: env._, _loadSnapshot: file };
  return startPyodide(interpreter, new ArrayBuffer(0), options, (made) => {
    const python = made as Interpreter;
    python.API.restoreSnapshot = () => {
      restore(python, file.subarray(start), sizes);
      return links;
    };
  });
}

/** Nothing may be allocated meanwhile, so the work is done at the far end of the stack, which is ten megabytes deep. */
function restore(python: Interpreter, frames: Uint8Array, [staticSize, heapSize]: Heading["sizes"]): void {
  const scratch = python._emscripten_stack_get_end() + 16;
  const [changes, packed, heap] = [scratch + MEGABYTE, scratch + 2 * MEGABYTE, python._emscripten_stack_get_base()];
  const context = python._ZSTD_initStaticDCtx(scratch, MEGABYTE);
  const unpack = (to: number, room: number, from: number, size: number): number => {
    const result = python._ZSTD_decompressDCtx(context, to, room, from, size);
    if (python._ZSTD_isError(result)) throw new Error("the snapshot is damaged");
    return result;
  };
  if (frames.length !== staticSize + heapSize) throw new Error("the snapshot is not whole");
  python.HEAPU8.set(frames, packed);
  const count = unpack(changes, MEGABYTE, packed, staticSize) / 8;
  unpack(heap, python.HEAPU8.length - heap, packed + staticSize, heapSize);
  const words = python.HEAPU32;
  for (let number = changes / 4, at = 0; number < changes / 4 + count; number++) {
    at += words[number];
    words[at] = words[number + count];
  }
}
