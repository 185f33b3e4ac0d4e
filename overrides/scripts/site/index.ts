/** Where the site is, and what page it is showing. */

import { type Host, webHost } from "./host";
import { followLanguage } from "./language";

declare global {
  interface Window {
    /** The theme's stream of pages: the first, then each one that instant navigation swaps in. */
    document$?: { subscribe(next: () => void): unknown };
    /** Set when the site is one frame, whose pages a script turns. */
    rulebinderFile?: Host;
  }
}

// This module is published two folders below the root, whatever the host, port and path.
const host = window.rulebinderFile ?? webHost(new URL("../../", import.meta.url));

/** The game is one file on this device: there is nothing to download, and its addresses mean nothing elsewhere. */
export const inOneFile = host.root === undefined;

/** The address of one of the site's files. On a site that is one frame, a page's address is not that of any file. */
export function fileUrl(path: string): string {
  return host.root ? new URL(path, host.root).href : host.url(path);
}

/** The full address of a path that is relative to the site's root. */
export function siteUrl(path: string): string {
  return host.url(path);
}

/** The page that a full address leads to, relative to the site's root, if it is one of the site's. */
export function sitePath(url: string): string | undefined {
  return host.path(new URL(url));
}

/** Fetch one of the site's own files. Unlike `fetch`, it rejects if the file is missing. */
export async function fetchFile(path: string): Promise<Response> {
  const response = await host.fetch(path);
  if (!response.ok) throw new Error(`${path.split("?")[0]} could not be loaded (${response.status})`);
  return response;
}

/** Start one of the site's own scripts as a worker. */
export function siteWorker(path: string, name?: string): Worker {
  return new Worker(host.script(path), { type: "module", name });
}

/** A name for a database, key or channel that other sites on this origin will not share. */
export function storageName(name: string): string {
  return `rulebinder:${host.scope}:${name}`;
}

/** In the studio's preview, the rules change under a page that stays open. Whatever is kept of them must then go. */
export function onNewRules(forget: () => void): void {
  globalThis.addEventListener?.("rulebinder-rules", forget);
}

export function currentGame(): string | undefined {
  return document.querySelector<HTMLElement>("[data-rb-page]")?.dataset.game || undefined;
}

/** Call back for this page, and again after each instant navigation. */
export function onPage(callback: () => void): void {
  if (window.document$) window.document$.subscribe(() => callback());
  else queueMicrotask(callback);
}

onPage(followLanguage);

/** Go to an address (full, or relative to the site's root) without restarting the engine. */
export function navigate(url: string | URL): void {
  // The theme offers instant navigation only as a click on a link.
  const link = Object.assign(document.createElement("a"), { href: siteUrl(String(url)) });
  document.body.append(link);
  link.click();
  link.remove();
}
