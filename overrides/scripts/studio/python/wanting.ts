/**
 * How the page tells a busy worker to stop. It reads no messages until it is done, and shared memory needs headers that
 * static hosts do not send. But it can read a blob's address at once, and the page can withdraw that.
 */

const BETWEEN_LOOKS_MS = 20;

/** In the page: an address that lasts until `stop` is aborted. */
export function wantedUntil(stop: AbortSignal): string {
  const address = URL.createObjectURL(new Blob());
  stop.addEventListener("abort", () => URL.revokeObjectURL(address));
  return address;
}

function isThere(address: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** In the worker. Only an address that was there and has gone counts, or a browser that cannot read one would never finish. */
export function watchWanted(address: string | undefined): () => boolean {
  if (!address || !isThere(address)) return () => true;
  let looked = performance.now();
  return () => {
    if (performance.now() - looked < BETWEEN_LOOKS_MS) return true;
    const isWanted = isThere(address);
    looked = performance.now();
    return isWanted;
  };
}
