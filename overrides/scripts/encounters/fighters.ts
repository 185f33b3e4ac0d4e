/** An encounter's fighters, read out of its record, and the effects that change them. It needs no page. */

import type { Effect } from "../characters/changes/effects";
import { partsOf } from "../characters/changes/places";
import {
  type Encounter,
  MOST_NAME_LETTERS,
  type SavedCondition,
  type SavedFighter,
} from "../characters/keeping/table-records";
import { type Json, member } from "../common/json";

/** How much of a fighter the players' view shows. */
export type Seen = "hidden" | "name" | "all";

export interface Marks {
  place?: number;
  side?: string;
  group?: string;
  score?: string;
  rank?: number;
  phase?: string;
  note?: string;
  seen?: Seen;
  /** The GM has taken it out of the fight. */
  out?: boolean;
}

export interface Fighter extends SavedFighter, Marks {
  id: string;
  tracked: Record<string, Json>;
  limits: Record<string, number>;
  conditions: (SavedCondition & { name: string })[];
}

/** What is tracked where the game tracks nothing. No formula can spell it. */
export const COUNTER = "_counter";

const TYPES_OF_MARKS: Record<keyof Marks, "number" | "string" | "boolean"> = {
  place: "number",
  side: "string",
  group: "string",
  score: "string",
  rank: "number",
  phase: "string",
  note: "string",
  seen: "string",
  out: "boolean",
};
const read = new WeakMap<Encounter, Fighter[]>();

function fightersIn(encounter: Encounter): Fighter[] {
  const all = new Map<string, Fighter>();
  for (const [id, { name, foe, character }] of Object.entries(encounter.fighters)) {
    all.set(id, { name, foe, character, id, tracked: {}, limits: {}, conditions: [] });
  }
  const each = <T>(layer: Record<string, T>, take: (fighter: Fighter, name: string, value: T) => unknown): void => {
    for (const key in layer) {
      const [id, name] = partsOf(key);
      const fighter = all.get(id);
      if (fighter && name !== "__proto__") take(fighter, name, layer[key] as T);
    }
  };
  each(encounter.marks, (fighter, name, value) => {
    if (typeof value === member(TYPES_OF_MARKS, name)) Object.assign(fighter, { [name]: value });
  });
  each(encounter.tracked, ({ tracked }, name, value) => Object.assign(tracked, { [name]: value }));
  each(encounter.limits, ({ limits }, name, value) => Object.assign(limits, { [name]: value }));
  each(encounter.conditions, ({ conditions }, name, { ends, left }) => conditions.push({ name, ends, left }));
  return [...all.values()].sort((a, b) => (a.place ?? 0) - (b.place ?? 0) || (a.id < b.id ? -1 : 1));
}

/** In the order of their turns. */
export function fightersOf(encounter: Encounter): Fighter[] {
  const fighters = read.get(encounter) ?? fightersIn(encounter);
  read.set(encounter, fighters);
  return fighters;
}

export const isSeen = ({ seen }: Fighter): boolean => seen === "name" || seen === "all";

/** Until the GM says otherwise, a character is on the first side and anyone else on the last. */
export const sideOf = (fighter: Fighter | undefined, sides: string[] = []): string | undefined =>
  fighter?.side ?? sides.at(fighter?.character ? 0 : -1);

export const teamOf = ({ id, group }: Fighter): string => group ?? id;

export const fighterIn = (encounter: Encounter, id: string | undefined): Fighter | undefined =>
  fightersOf(encounter).find((one) => one.id === id);

/** Those whose turn it is: one fighter, or a group. */
export function currentIn(encounter: Encounter): Fighter[] {
  const fighters = encounter.round > 0 && !encounter.ended ? fightersOf(encounter) : [];
  const one = fighters.find(({ id }) => id === encounter.turn);
  return one ? fighters.filter((other) => teamOf(other) === teamOf(one)) : [];
}

/** An effect that puts a value at a place, such as `/round` or `marks/ab12/note`. */
export function put(encounter: Encounter, place: string, after: Json | undefined): Effect {
  const [layer, key] = partsOf(place);
  return { place, before: member(layer ? member(encounter, layer) : encounter, key), after };
}

export function marked(encounter: Encounter, id: string, marks: Marks): Effect[] {
  return Object.entries(marks).map(([name, value]) => put(encounter, `marks/${id}/${name}`, value));
}

export function inOrder(encounter: Encounter, ids: string[]): Effect[] {
  return ids.flatMap((id, place) => marked(encounter, id, { place }));
}

/** Everything that the record holds of one fighter goes. */
export function without(encounter: Encounter, id: string): Effect[] {
  const layers = (["marks", "tracked", "limits", "conditions"] as const).flatMap((layer) =>
    Object.keys(encounter[layer]).flatMap((key) => (key.startsWith(`${id}/`) ? `${layer}/${key}` : [])),
  );
  return [`fighters/${id}`, ...layers].map((place) => put(encounter, place, undefined));
}

/** Names for `count` more of a kind. One alone has no number, and gets its 1 when a second comes. */
export function numbered(taken: string[], given: string, count: number): { names: string[]; first?: string } {
  const name = given.slice(0, MOST_NAME_LETTERS - 10);
  const numbers = taken.flatMap((other) => {
    const rest = other.startsWith(`${name} `) ? other.slice(name.length + 1) : "";
    return /^\d{1,6}$/.test(rest) ? Number(rest) : [];
  });
  const plain = taken.includes(name);
  if (count === 1 && !plain && numbers.length === 0) return { names: [name] };
  const last = Math.max(plain ? 1 : 0, ...numbers);
  const names = Array.from({ length: count }, (_, at) => `${name} ${last + at + 1}`);
  return plain && !numbers.includes(1) ? { names, first: `${name} 1` } : { names };
}

/** The ids in their new order, with a fighter and its group moved to just before another, or else to the end. */
export function moved(fighters: Fighter[], mover: Fighter, before: Fighter | undefined): string[] {
  const team = fighters.filter((other) => teamOf(other) === teamOf(mover));
  if (before && team.includes(before)) return fighters.map(({ id }) => id);
  const rest = fighters.filter((other) => !team.includes(other));
  const at = before ? rest.findIndex((other) => teamOf(other) === teamOf(before)) : rest.length;
  return [...rest.slice(0, at), ...team, ...rest.slice(at)].map(({ id }) => id);
}

/** Whose turn is next, and whether a round ends first. If nobody `acts`, everybody does. */
export function nextTurn(
  encounter: Encounter,
  acts: (fighter: Fighter) => boolean,
): { next: Fighter[]; wraps: boolean } {
  const fighters = fightersOf(encounter);
  const able = fighters.some(acts) ? acts : () => true;
  const byTeam = new Map<string, Fighter[]>();
  for (const fighter of fighters) byTeam.set(teamOf(fighter), [...(byTeam.get(teamOf(fighter)) ?? []), fighter]);
  const teams = [...byTeam.values()];
  const at = teams.findIndex((team) => team.some(({ id }) => id === encounter.turn));
  const later = encounter.round > 0 && at >= 0 ? teams.slice(at + 1).find((team) => team.some(able)) : undefined;
  return { next: (later ?? teams.find((team) => team.some(able)) ?? []).filter(able), wraps: !later };
}
