/** The engine's files, as the page fetches them. Each is fetched once, and shared by both workers. */

import { fetchFile, inOneFile, siteWorker } from "../site";
import { compile, engineAddress, FETCHES_ITS_OWN } from "./addresses";
import { takeEarlyWorker } from "./early";
import type { Library, Parts } from "./messages";

export { engineAddress };

/** What Python starts from. */
export type Source = "snapshot" | "library";

const versioned = (name: string) => engineAddress(`assets/rulebinder/${name}`);
const fetchBytes = async (name: string) => (await fetchFile(versioned(name))).arrayBuffer();

export async function compileInterpreter(): Promise<WebAssembly.Module> {
  return compile(await fetchFile(versioned("python.wasm")));
}

/** A worker is quicker at fetching its own files than a busy page is, but the single file's have no addresses. */
const fetchesItsOwn = (from: Source) => from === "snapshot" && !inOneFile;

export function startWorker(from: Source): Worker {
  if (!fetchesItsOwn(from)) return siteWorker(versioned("worker.js"));
  return takeEarlyWorker() ?? siteWorker(versioned("worker.js"), FETCHES_ITS_OWN);
}

/** After a failure, the next caller tries again. */
function once<File>(get: () => Promise<File>): () => Promise<File> {
  let got: Promise<File> | undefined;
  return () =>
    (got ??= get().catch((error) => {
      got = undefined;
      throw error;
    }));
}

const interpreter = once(compileInterpreter);
const snapshot = once(() => fetchBytes("memory.bin"));

export const fetchLibrary = once(async (): Promise<Library> => {
  const [standard, core] = await Promise.all([fetchBytes("library.zip"), fetchBytes("core.zip")]);
  return { standard, core };
});

export async function fetchParts(from: Source): Promise<Parts> {
  if (fetchesItsOwn(from)) return "its own";
  const rest = async () => (from === "snapshot" ? { snapshot: await snapshot() } : { library: await fetchLibrary() });
  const [compiled, others] = await Promise.all([interpreter(), rest()]);
  return { interpreter: compiled, ...others };
}
