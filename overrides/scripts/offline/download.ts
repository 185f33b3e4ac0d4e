/** Downloads the files of a version that this device lacks, and keeps each only if it is what the build made. */

import { engineAddress } from "../engine/addresses";
import { fileUrl } from "../site";
import { sizeOf } from "./choice";
import { encodePath, PAST_THE_COPY, type SiteCache, type Version } from "./site-cache";

const AT_ONCE = 4;
const STALLED_MS = 30_000;

/** Rejects with an error that a player can read. What was verified stays, so the next try carries on from there. */
export async function download(
  siteCache: SiteCache,
  version: Version,
  onProgress: (done: number, total: number) => void,
  signal: AbortSignal,
): Promise<void> {
  const paths = await siteCache.missing(version);
  const total = sizeOf(version, paths);
  let done = 0;
  let fault: unknown;
  const count = (bytes: number) => {
    done += bytes;
    onProgress(Math.min(done, total), total);
  };
  const work = async () => {
    for (let path = paths.pop(); path && !fault; path = paths.pop()) {
      signal.throwIfAborted();
      await siteCache.put(version, path, await fetchVerified(version, path, count));
    }
  };

  count(0);
  await Promise.all(Array.from({ length: AT_ONCE }, () => work().catch((error) => (fault ??= error))));
  if (fault) throw fault;
}

async function fetchVerified(version: Version, path: string, count: (bytes: number) => void): Promise<Response> {
  const [hash] = version.files[path];
  const copy = path === "index.html" ? version.frame : undefined;
  // Many hosts redirect index.html to its folder.
  const address = copy ?? encodePath(path).replace(/(^|\/)index\.html$/, "$1");
  const engineFile = engineAddress(address);
  // Python is in the browser's own cache by now. If that, or the host's cache, is stale, the second try goes past both.
  const tries: [string, RequestCache][] = [
    [engineFile, engineFile === address ? "no-store" : "force-cache"],
    [`${address}?${hash}`, "no-store"],
  ];
  let status = 0;
  for (const [url, cache] of tries) {
    const [response, content] = await receive(fileUrl(url), cache, count);
    if ((await hashOf(content)) === hash) {
      // A new response, because a stored one that was redirected cannot answer a navigation.
      const sent = copy ? "text/html" : (response.headers.get("Content-Type") ?? "");
      const type = path.endsWith(".wasm") ? "application/wasm" : sent;
      return new Response(content, { headers: { "Content-Type": type } });
    }
    count(-content.size);
    status = response.status;
  }
  throw new Error(status === 200 ? `The host has changed ${path} since it was built.` : `The host has no ${path}.`);
}

async function receive(url: string, cache: RequestCache, count: (bytes: number) => void): Promise<[Response, Blob]> {
  const stalled = new AbortController();
  const wait = () => setTimeout(() => stalled.abort(), STALLED_MS);
  let timer = wait();
  try {
    const headers = { [PAST_THE_COPY]: "1" };
    const response = await fetch(url, { cache, headers, priority: "low", signal: stalled.signal });
    const reader = response.body?.getReader();
    const chunks: BlobPart[] = [];
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      clearTimeout(timer);
      timer = wait();
      chunks.push(chunk.value);
      count(chunk.value.length);
    }
    return [response, new Blob(chunks)];
  } catch {
    throw new Error("The connection was lost.");
  } finally {
    clearTimeout(timer);
  }
}

async function hashOf(content: Blob): Promise<string> {
  const digest = new DataView(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return digest.getBigUint64(0).toString(16).padStart(16, "0");
}
