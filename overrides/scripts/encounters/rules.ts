/** What a game's bundle says about fights. It is read here, so that turns can pass before Python has started. */

import { Watched } from "../common/watched";
import type { Entry, Fight } from "../core";
import { fetchEntries } from "../engine/games";
import { onNewRules } from "../site";

export interface Foe {
  /** "catalogue.item" */
  id: string;
  name: string;
  detail: string;
}

export interface Rules {
  fight: Fight | undefined;
  sides: string[];
  /** Those that the game names as foes, or else all that have stat blocks. */
  foes: Foe[];
  entries: Entry[];
}

const SIDES = ["Party", "Allies", "Foes"];
const NONE: Rules = { fight: undefined, sides: SIDES, foes: [], entries: [] };

const asked = new Map<string, Promise<Rules>>();
const known = new Map<string, Rules>();
const namedFoes = new Map<string, Promise<string[] | undefined>>();
export const rulesChanges = new Watched();

onNewRules(() => {
  asked.clear();
  known.clear();
  namedFoes.clear();
  rulesChanges.changed();
});

async function read(game: string): Promise<Rules> {
  const entries = await fetchEntries(game);
  const fight = entries.find((entry) => entry.kind === "fight");
  const foes = entries
    .filter((entry) => entry.kind === "catalogue")
    .filter(({ id, layout }) => (fight?.foes.length ? fight.foes.includes(id) : layout))
    .flatMap(({ id, name, items }) => items.map((item) => ({ id: `${id}.${item.id}`, name: item.name, detail: name })));
  return { fight, sides: fight?.sides ?? SIDES, foes, entries };
}

/** A game that this site lacks has no rules, and its encounters run by hand. */
export function fetchRules(game: string): Promise<Rules> {
  const rules =
    asked.get(game) ??
    (game ? read(game).catch(() => NONE) : Promise.resolve(NONE)).then((found) => {
      known.set(game, found);
      rulesChanges.changed();
      return found;
    });
  asked.set(game, rules);
  return rules;
}

export function rulesOf(game: string): Rules | undefined {
  void fetchRules(game);
  return known.get(game);
}

/** Whether the game lets this item fight. Undefined if it does not say. */
export async function isNamedFoe(game: string, item: string): Promise<boolean | undefined> {
  const named =
    namedFoes.get(game) ??
    fetchEntries(game, '"kind":"fight"').then(
      (entries) => entries.find((entry) => entry.kind === "fight")?.foes,
      () => undefined,
    );
  namedFoes.set(game, named);
  const foes = await named;
  return foes?.length ? foes.includes(item.split(".")[0] ?? "") : undefined;
}

/** The name by which formulas, and so the saved encounter, know a tracked value. */
export const nameIn = (id: string): string => id.replaceAll("-", "_");
