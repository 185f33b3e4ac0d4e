/** A game's decks, read from its bundle. */

import type { Bundle, Table } from "../core";
import { fetchGame } from "../engine/games";
import { outlineOf } from "../engine/outline";
import { onNewRules } from "../site";

const byGame = new Map<string, Promise<Table[]>>();

onNewRules(() => byGame.clear());

async function read(game: string): Promise<Table[]> {
  try {
    const file = await fetchGame(game);
    // Most games have none, and a large one is slow to parse.
    const hasDecks = outlineOf(file.rules).outline.includes('"deck":');
    const { entries }: Pick<Bundle, "entries"> = hasDecks ? JSON.parse(file.text) : { entries: [] };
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
