/** A game's decks, read from its bundle. */

import type { Table } from "../core";
import { fetchEntries } from "../engine/games";
import { onNewRules } from "../site";

const byGame = new Map<string, Promise<Table[]>>();

onNewRules(() => byGame.clear());

async function read(game: string): Promise<Table[]> {
  try {
    const entries = await fetchEntries(game, '"deck":');
    return entries.filter((entry) => entry.kind === "table").filter(({ deck }) => deck);
  } catch {
    byGame.delete(game); // A roll reports that the game cannot be loaded.
    return [];
  }
}

export function decksOf(game: string): Promise<Table[]> {
  const decks = byGame.get(game) ?? read(game);
  byGame.set(game, decks);
  return decks;
}
