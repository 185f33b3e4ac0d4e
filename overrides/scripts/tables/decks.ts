/** A game's decks, read from its bundle. */

import type { Bundle, Table } from "../core";
import { fetchGame } from "../engine/games";
import { onNewRules } from "../site";

const byGame = new Map<string, Promise<Table[]>>();

onNewRules(() => byGame.clear());

async function read(game: string): Promise<Table[]> {
  try {
    const { text } = await fetchGame(game);
    // Most games have none, and a large one is slow to parse.
    const { entries }: Pick<Bundle, "entries"> = text.includes('"deck":') ? JSON.parse(text) : { entries: [] };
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
