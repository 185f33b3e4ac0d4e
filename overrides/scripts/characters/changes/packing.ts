/** A replica as it travels beside its record: only what the record itself does not say, so that a link stays short. */

import { isObject, type Json, same } from "../../common/json";
import { fingerprint, nestsDeeperThan } from "../keeping/json";
import { Refusal, type Saved } from "../keeping/records";
import { isWhole } from "./effects";
import { type Cell, type Replica, recordOf, replicaOf, type Write } from "./replica";

export type Packed = {
  /** Of the record. If another program has changed that, the rest no longer holds. */
  check: string;
  seen: [writer: string, n: number][];
  /** For each of the record's places that is not in `cells`, in sorted order: its writer's index and `n`. */
  writes: number[];
  cells: Record<string, Cell>;
};

const MOST_WRITERS = 1000;
const MOST_LETTERS = 2_000_000;
const DEPTH = 16;

const signed = ({ writes }: Cell, writer: string, n: number): Cell => ({
  writes: writes.map((write) => ({ ...write, writer, n })),
});

/** Nothing, for one that has no past. */
export function packed(replica: Replica): Packed | undefined {
  const record = recordOf(replica);
  const plain = replicaOf(record);
  if (same(plain, replica)) return undefined;
  const seen = Object.entries(replica.seen);
  const result: Packed = { check: fingerprint(record), seen, writes: [], cells: {} };
  for (const place of Object.keys(replica.cells).sort()) {
    const [cell, simple] = [replica.cells[place] as Cell, plain.cells[place]];
    const { writer = "", n = 0 } = cell.writes[0] ?? {};
    if (!simple || !same(cell, signed(simple, writer, n))) result.cells[place] = cell;
    else
      result.writes.push(
        seen.findIndex(([name]) => name === writer),
        n,
      );
  }
  return result;
}

const isCount = (value: unknown): value is number => isWhole(value) && value >= 0 && value < 1e12;
const isWriter = (value: unknown): value is string => typeof value === "string" && /^[0-9a-v]{10}$/.test(value);

function isPacked(given: unknown): given is Packed {
  if (!isObject(given) || nestsDeeperThan(given, DEPTH) || JSON.stringify(given).length > MOST_LETTERS) return false;
  const { seen, writes, cells } = given;
  const isSeen = (pair: Json): boolean => Array.isArray(pair) && isWriter(pair[0]) && isCount(pair[1]);
  if (!Array.isArray(seen) || seen.length === 0 || seen.length > MOST_WRITERS || !seen.every(isSeen)) return false;
  return Array.isArray(writes) && writes.every(isCount) && isObject(cells);
}

function isSound({ seen }: Replica, place: string, cell: unknown): boolean {
  const isKnown = (writer: unknown, n: unknown): boolean => isWriter(writer) && isCount(n) && n <= (seen[writer] ?? -1);
  const isWrite = (write: Json): boolean => {
    const { writer, n, worth = 0, sum = 0, order = 0 } = (isObject(write) ? write : {}) as Partial<Write>;
    return isKnown(writer, n) && [worth, sum, order].every(isWhole);
  };
  const isTotal = ([writer, pair]: [string, Json]): boolean =>
    Array.isArray(pair) && isKnown(writer, pair[0]) && isWhole(pair[1]);
  const { writes, added = {} } = isObject(cell) ? cell : { writes: null };
  const fits =
    Array.isArray(writes) && writes.every(isWrite) && isObject(added) && Object.entries(added).every(isTotal);
  return fits && place.includes("/");
}

export function unpacked(record: Saved, given: unknown): Replica | undefined {
  if (given === undefined || (isObject(given) && given.check !== fingerprint(record))) return undefined;
  const damaged = new Refusal(`This is damaged: the list of a ${record.kind}’s changes cannot be read.`);
  if (!isPacked(given)) throw damaged;
  const simple = replicaOf(record).cells;
  const places = Object.keys(simple).filter((place) => !Object.hasOwn(given.cells, place));
  const signedCells = places.sort().map((place, at) => {
    const [writer = ""] = given.seen[given.writes[2 * at] ?? -1] ?? [];
    return [place, signed(simple[place] as Cell, writer, given.writes[2 * at + 1] ?? -1)];
  });
  const cells = { ...simple, ...Object.fromEntries(signedCells), ...given.cells };
  const replica: Replica = { seen: Object.fromEntries(given.seen), cells };
  if (!Object.entries(cells).every(([place, cell]) => isSound(replica, place, cell))) throw damaged;
  if (!same(recordOf(replica), record)) throw damaged;
  return replica;
}
