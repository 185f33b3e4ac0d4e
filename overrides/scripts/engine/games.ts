/** The games' bundles. Each is fetched once, and handed once to each Python that needs it. */

import type { Bundle, Entry } from "../core";
import { fetchFile, onNewRules } from "../site";
import { CoreError } from "./errors";
import { needsOf } from "./outline";
import type { Python } from "./python";

interface GameFile {
  /** A blob, so that the page need not take in a large game only to hand it on. */
  rules: Blob;
  needs: string[];
}

const files = new Map<string, Promise<GameFile>>();
const listeners = new Set<(id: string) => void>();
let loaded = new WeakMap<Python, Set<string>>();

onNewRules(() => {
  files.clear();
  loaded = new WeakMap();
});

/** Call back for each game whose rules arrive from now on. */
export function onGameUsed(callback: (id: string) => void): void {
  listeners.add(callback);
}

export function fetchGame(id: string): Promise<GameFile> {
  const file = files.get(id) ?? readGame(id);
  files.set(id, file);
  return file;
}

/** With `mark`, none unless the JSON holds that text: most games lack what is sought, and a large one is slow to parse. */
export async function fetchEntries(id: string, mark = ""): Promise<Entry[]> {
  const text = await (await fetchGame(id)).rules.text();
  return text.includes(mark) ? (JSON.parse(text) as Bundle).entries : [];
}

async function readGame(id: string): Promise<GameFile> {
  try {
    const rules = await (await fetchFile(`assets/games/${encodeURIComponent(id)}.json`)).blob();
    const needs = await needsOf(rules);
    for (const listener of listeners) listener(id);
    return { rules, needs };
  } catch {
    files.delete(id);
    const fix = "check the connection, and that this site has that game";
    throw new CoreError({ code: "missing", message: `the rules of "${id}" could not be loaded`, fix });
  }
}

/** Give the core a game, and those that it rolls on, unless it has them. */
export async function loadGame(python: Python, id: string, seen = new Set<string>()): Promise<void> {
  if (loaded.get(python)?.has(id) || seen.has(id)) return;
  seen.add(id);
  const known = loaded;
  const { rules, needs } = await fetchGame(id);
  for (const other of needs) await loadGame(python, other, seen);
  await python.call({ rules });
  known.set(python, new Set(known.get(python)).add(id));
}
