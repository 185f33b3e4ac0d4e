/** What a change does to one record: a list of places, each with its value before and after. */

import { type Json, same } from "../../common/json";
import type { Amounts } from "../../core";
import { valueAt } from "../keeping/json";
import type { Saved } from "../keeping/records";
import { partsOf, valuesOf } from "./places";

export type Effect = {
  place: string;
  before?: Json;
  after?: Json;
  /** It adds this to a number, whatever that has become meanwhile. An absent value stands for the field's default. */
  by?: number;
  /** Where a member stands in its list. A new one goes last. */
  order?: number;
};

export const isWhole = (value: unknown): value is number => Number.isSafeInteger(value);

export function effectsBetween(before: Saved, after: Saved, amounts?: Amounts): Effect[] {
  const [was, now] = [valuesOf(before), valuesOf(after)];
  return [...new Set([...now.keys(), ...was.keys()])].flatMap((place) => {
    const effect = { place, before: was.get(place), after: now.get(place) };
    if (same(effect.before, effect.after)) return [];
    const from = valueAt(amounts, partsOf(place));
    return isWhole(from) && isWhole(effect.after) ? { ...effect, by: effect.after - from } : effect;
  });
}

export function reversed(effects: Effect[]): Effect[] {
  return effects.map(({ before, after, by, ...rest }) => ({ ...rest, before: after, after: before, by: by && -by }));
}

/** One effect for each place, leaving out those that come to nothing. */
export function joined(effects: Effect[]): Effect[] {
  const byPlace = new Map<string, Effect>();
  for (const effect of effects) {
    const first = byPlace.get(effect.place);
    const by = first?.by === undefined || effect.by === undefined ? undefined : first.by + effect.by;
    byPlace.set(effect.place, first ? { ...first, after: effect.after, by } : effect);
  }
  return [...byPlace.values()].filter(({ before, after, by }) => by || !same(before, after));
}
