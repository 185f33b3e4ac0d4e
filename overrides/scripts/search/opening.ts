/** The index of the site that is being read. */

import type { IndexFile } from "../core";
import { fetchFile, onNewRules } from "../site";
import { Index } from "./files";

declare global {
  interface Window {
    /** A site's page asks for index.json in its head. It is null if that failed, and once it has been taken. */
    rulebinderIndex?: Promise<IndexFile | null>;
  }
}

let opened: Promise<Index> | undefined;

onNewRules(() => {
  opened = undefined;
});

export function openIndex(): Promise<Index> {
  opened ??= open();
  return opened;
}

async function open(): Promise<Index> {
  const early = window.rulebinderIndex;
  window.rulebinderIndex = Promise.resolve(null);
  return new Index((await early) ?? ((await read("index.json")) as IndexFile), read);
}

/** After any failure the next caller starts afresh: the network may be back, or the site rebuilt. */
async function read(file: string): Promise<unknown> {
  try {
    return await (await fetchFile(`assets/search/${file}`)).json();
  } catch (error) {
    opened = undefined;
    throw error;
  }
}
