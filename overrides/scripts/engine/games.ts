/** The games' bundles. Each is fetched once, and handed once to each Python that needs it. */

import type { Bundle } from "../core";
import { fetchFile, onNewRules } from "../site";
import { CoreError } from "./errors";
import type { Python } from "./python";

type GameFile = { text: string; needs: string[] };

const files = new Map<string, Promise<GameFile>>();
let loaded = new WeakMap<Python, Set<string>>();

onNewRules(() => {
  files.clear();
  loaded = new WeakMap();
});

export function fetchGame(id: string): Promise<GameFile> {
  const file = files.get(id) ?? readGame(id);
  files.set(id, file);
  return file;
}

async function readGame(id: string): Promise<GameFile> {
  try {
    const text = await (await fetchFile(`assets/games/${encodeURIComponent(id)}.json`)).text();
    const { needs }: Bundle = JSON.parse(text);
    return { text, needs };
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
  const { text, needs } = await fetchGame(id);
  for (const other of needs) await loadGame(python, other, seen);
  await python.call(`{"do":"load","bundle":${text}}`);
  known.set(python, new Set(known.get(python)).add(id));
}
