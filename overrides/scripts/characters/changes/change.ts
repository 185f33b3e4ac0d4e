/** The one way in which records change. A change has an id, and is made once however often it is handed in. */

import { same } from "../../common/json";
import { isNewer, type Saved } from "../keeping/records";
import { type Effect, effectsBetween, isWhole } from "./effects";
import { currentAt, effectsFrom, merged, type Replica, rebased, recordOf, written } from "./replica";
import { type Effects, type Heading, type Step, stepOf, withStep } from "./steps";

/** A record as this device keeps it. `data` is what `replica` comes to. */
export type Kept<T extends Saved = Saved> = {
  data: T;
  replica: Replica;
  history: Step[];
  changed: string;
  deleted?: string;
  /** This copy's name among all the copies of the record. It is given by the first change that is made here. */
  writer?: string;
  /** The writer of the last copy that arrived with no past. */
  received?: string;
  /** The ids of the latest changes. */
  stamps: string[];
};

export type Incoming = {
  replica: Replica;
  /** It came with no past, as in format 1, and is taken to be later than the last one that came so. */
  plain?: boolean;
  /** Its values are to win wherever the two differ. */
  replace?: boolean;
};

/** What a change does to one record. `deleted: null` brings it back. */
export type Part = { effects?: Effect[]; incoming?: Incoming; deleted?: string | null; erase?: boolean };

/** `parts` is by record key. */
export type Change = { id: string; at: string; parts: Record<string, Part>; step?: Heading };

export type Records = Map<string, Kept | undefined>;

const STAMPS = 200;

/** The random end of a change's id. */
const writerFrom = (id: string): string => id.slice(-10);

export function mergedWith(kept: Kept, { replica, plain, replace }: Incoming, writer: string): Replica {
  const isNew = Object.keys(replica.seen).some((name) => !(name in kept.replica.seen));
  const seen = plain && isNew && kept.received ? { ...replica.seen, [kept.received]: 1 } : replica.seen;
  const both = merged(kept.replica, { ...replica, seen });
  if (!replace) return both;
  const wanted = effectsBetween(recordOf(both), recordOf(replica)).map((effect) => {
    const { place, before, after } = effect;
    return both.cells[place]?.added && isWhole(before) && isWhole(after) ? { ...effect, by: after - before } : effect;
  });
  const replaced = written(both, wanted, writer);
  const disputed = Object.keys(replaced.cells).filter((place) => (replaced.cells[place]?.writes.length ?? 0) > 1);
  const settled = disputed.map((place) => ({ place, after: currentAt(replaced, place) }));
  return written(replaced, rebased(replaced, settled), writer);
}

function changed(kept: Kept | undefined, part: Part, { id, at }: Change): Kept | undefined {
  const { effects = [], incoming, deleted = kept?.deleted, erase } = part;
  // Erasing gives way to a tab that has brought the record back.
  if (erase) return kept?.deleted ? undefined : kept;
  const writer = kept?.writer ?? writerFrom(id);
  const start = kept && incoming ? mergedWith(kept, incoming, writer) : (kept?.replica ?? incoming?.replica);
  if (!start || (kept && isNewer(kept.data))) return kept;
  const replica = written(start, effects, writer);
  const [origin = ""] = incoming?.plain ? Object.keys(incoming.replica.seen) : [];
  return {
    ...kept,
    data: kept?.replica === replica ? kept.data : recordOf(replica),
    replica,
    history: kept?.history ?? [],
    changed: at,
    deleted: deleted ?? undefined,
    writer,
    received: origin && !kept?.replica.seen[origin] ? origin : kept?.received,
    stamps: [...(kept?.stamps ?? []), id],
  };
}

function make(records: Records, change: Change): void {
  const parts = Object.entries(change.parts);
  if (parts.some(([key]) => records.get(key)?.stamps.includes(change.id))) return;
  const effects: Effects = {};
  for (const [key, part] of parts) {
    const before = records.get(key);
    const after = changed(before, part, change);
    records.set(key, after);
    if (before && after && after !== before) effects[key] = effectsFrom(before.replica, after.replica);
  }
  if (!change.step || Object.values(effects).every(({ length }) => length === 0)) return;
  const step = stepOf({ ...change.step, at: change.at }, effects);
  for (const key of Object.keys(effects)) {
    const kept = records.get(key) as Kept;
    records.set(key, { ...kept, history: withStep(kept.history, step) });
  }
}

export const keysOf = (changes: Change[]): string[] => [...new Set(changes.flatMap(({ parts }) => Object.keys(parts)))];

/** The records that the changes touch, as they then are. */
export function applied(records: ReadonlyMap<string, Kept | undefined>, changes: Change[]): Records {
  const touched: Records = new Map(keysOf(changes).map((key) => [key, records.get(key)]));
  for (const change of changes) make(touched, change);
  // Another tab may hand in the same changes, however many they are.
  const most = Math.max(STAMPS, changes.length);
  for (const [key, kept] of touched) {
    if (kept && kept.stamps.length > most) touched.set(key, { ...kept, stamps: kept.stamps.slice(-most) });
  }
  return touched;
}

export function looksSame(a: Kept | undefined, b: Kept | undefined): boolean {
  const outline = (kept: Kept | undefined): unknown[] => [kept?.deleted, kept?.stamps.at(-1), kept?.history.length];
  return a === b || (same(outline(a), outline(b)) && same(a?.replica, b?.replica) && same(a?.data, b?.data));
}
