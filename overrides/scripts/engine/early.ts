/** Starts Python's worker as soon as a page has its text, so that it loads while the page's scripts run. */

import { engineAddress, FETCHES_ITS_OWN } from "./addresses";

declare global {
  interface Window {
    /** It is null if it failed, and once it has been taken. */
    rulebinderWorker?: Worker | null;
  }
}

export function startEarly(root: URL): void {
  if (window.rulebinderWorker !== undefined) return;
  const address = new URL(engineAddress("assets/rulebinder/worker.js"), root);
  window.rulebinderWorker = new Worker(address, { type: "module", name: FETCHES_ITS_OWN });
  window.rulebinderWorker.onerror = (event) => {
    event.preventDefault();
    window.rulebinderWorker = null;
  };
}

export function takeEarlyWorker(): Worker | undefined {
  const worker = window.rulebinderWorker;
  window.rulebinderWorker = null;
  return worker ?? undefined;
}
