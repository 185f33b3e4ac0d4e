/** The site's games and their builders, known without Python. */

import type { GameInfo } from "../core";
import { fetchFile, onNewRules } from "./index";

export type { GameInfo };

let games: GameInfo[] | undefined;

onNewRules(() => {
  games = undefined;
});

export async function fetchGames(): Promise<GameInfo[]> {
  games ??= (await (await fetchFile("assets/games.json")).json()) as GameInfo[];
  return games;
}
