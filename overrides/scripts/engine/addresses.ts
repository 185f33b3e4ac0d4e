/** Where the engine's files are, and how a page or a worker reads the interpreter from there. */

/** Set by the asset build: a hash of Python, its library and the core. */
declare const ENGINE_VERSION: string;

/** A worker with this name starts Python at once, from the files beside its script. */
export const FETCHES_ITS_OWN = "Python";

/** The engine's files are asked for by version, so that no cache can pair them with another release's. */
export function engineAddress(path: string): string {
  return /^assets\/\w+\/(worker\.js|\w+\.(wasm|zip|bin))$/.test(path) ? `${path}?v=${ENGINE_VERSION}` : path;
}

export async function compile(response: Response): Promise<WebAssembly.Module> {
  // Browsers compile during the download only under this type, which not every host knows.
  if (response.headers.get("Content-Type") === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}
