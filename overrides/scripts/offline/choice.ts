/** Which of a site's games this device keeps. */

import type { Version } from "../core";

export interface GameChoice {
  id: string;
  name: string;
  size: number;
  wanted: boolean;
  /** It is in the copy that is in use. */
  saved: boolean;
}

/** What the reader has ticked or unticked, by game. Using a game ticks it, unless it has been unticked. */
export type Ticks = Record<string, boolean>;

/** Games that together are no larger than the dice engine are all kept, unless the reader says otherwise. */
const SMALL_LIBRARY = 15e6;

export function sizeOf(version: Version, paths = Object.keys(version.files)): number {
  return paths.reduce((sum, path) => sum + version.files[path][1], 0);
}

/** Sizes must outlast the files, so a stored version has them beside its games. */
type Sized = Version & { sizes?: Record<string, number> };

function isSaved(game: string, current: Version | undefined): boolean {
  // A copy that was made before games could be chosen has no list of them, and holds all that the site then had.
  const files = current?.games?.find(({ id }) => id === game)?.files ?? [`assets/games/${game}.json`];
  return files.every((path) => current && Object.hasOwn(current.files, path));
}

export function gameChoices(version: Sized, current: Version | undefined, ticks: Ticks): GameChoice[] {
  const games = (version.games ?? []).map(({ id, name, files }) => ({
    id,
    name,
    size: version.sizes?.[id] ?? sizeOf(version, files),
    saved: isSaved(id, current),
  }));
  const isSmall = games.reduce((sum, { size }) => sum + size, 0) <= SMALL_LIBRARY;
  return games.map((game) => ({
    ...game,
    wanted: Object.hasOwn(ticks, game.id) ? Boolean(ticks[game.id]) : game.saved || isSmall,
  }));
}

/** The version without the files that only unwanted games need. */
export function narrowed(version: Version, choices: GameChoice[]): Sized {
  const filesOf = (wanted: boolean) =>
    new Set(version.games?.flatMap(({ files }, at) => (choices[at].wanted === wanted ? files : [])));
  const [kept, others] = [filesOf(true), filesOf(false)];
  return {
    ...version,
    files: Object.fromEntries(Object.entries(version.files).filter(([path]) => kept.has(path) || !others.has(path))),
    sizes: Object.fromEntries(choices.map(({ id, size }) => [id, size])),
  };
}
