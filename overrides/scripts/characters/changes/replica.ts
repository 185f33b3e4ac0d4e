/**
 * One device's copy of a record, with what is needed to merge it with any other: who last wrote each value, and how
 * much each writer has added to each number. Merging gives the same in any order, and changes nothing the second time.
 */

import { type Json, same } from "../../common/json";
import { fingerprint } from "../keeping/json";
import type { Saved } from "../keeping/records";
import { type Effect, isWhole } from "./effects";
import { isInPlay, isListed, recordFrom, type Values, valuesOf } from "./places";

/** `writer` and `n` name the change that made it. */
export type Write = {
  writer: string;
  n: number;
  value?: Json;
  /** The number that an absent value stood for. */
  worth?: number;
  /** How much had been added at this place by then. What is added later counts on top of `value`. */
  sum?: number;
  order?: number;
};

/** There are several writes when none of them knew of the others. The last is the one in force. */
export type Cell = { writes: Write[]; added?: Record<string, [n: number, total: number]> };

/** `seen` has the latest change of each writer that is in it. */
export type Replica = { seen: Record<string, number>; cells: Record<string, Cell> };

/** A value that is cleared in play leaves a mark, so that a copy which changed it meanwhile is seen to disagree. */
const MOST_MARKS = 100;

const NO_CELL: Cell = { writes: [] };

const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

function sumOf({ added = {} }: Cell): number {
  return Object.values(added).reduce((sum, [, total]) => sum + total, 0);
}

/** What each write comes to, with all that has been added since. */
export function candidates(cell: Cell): (Json | undefined)[] {
  return cell.writes.map(({ value, worth, sum = 0 }) => {
    const [number, since] = [value ?? worth, sumOf(cell) - sum];
    return since !== 0 && isWhole(number) ? number + since : value;
  });
}

export function currentAt({ cells }: Replica, place: string): Json | undefined {
  return candidates(cells[place] ?? NO_CELL).at(-1);
}

const orderAt = ({ cells }: Replica, place: string): number | undefined => cells[place]?.writes.at(-1)?.order;

export function recordOf(replica: Replica): Saved {
  const places = Object.keys(replica.cells);
  const listed = places.filter(isListed);
  listed.sort((a, b) => (orderAt(replica, a) ?? 0) - (orderAt(replica, b) ?? 0) || compare(a, b));
  const values: Values = new Map();
  for (const place of [...places.filter((place) => !isListed(place)), ...listed]) {
    const value = currentAt(replica, place);
    if (value !== undefined) values.set(place, value);
  }
  return recordFrom(values);
}

/** For a record whose past is unknown. Two devices that start from the same record get the very same replica. */
export function replicaOf(record: Saved): Replica {
  const writer = fingerprint(record);
  let order = 0;
  const cells = [...valuesOf(record)].map(([place, value]): [string, Cell] => {
    const write = { writer, n: 1, value };
    return [place, { writes: [isListed(place) ? { ...write, order: order++ } : write] }];
  });
  return { seen: { [writer]: 1 }, cells: Object.fromEntries(cells) };
}

const hasSeen = ({ seen }: Replica, { writer, n }: Write): boolean => n <= (seen[writer] ?? -1);

function latest<T>(a: Record<string, T>, b: Record<string, T>, n: (held: T) => number): Record<string, T> {
  return Object.fromEntries([...Object.entries(a), ...Object.entries(b)].sort(([, x], [, y]) => n(x) - n(y)));
}

export function merged(a: Replica, b: Replica): Replica {
  const cells: Record<string, Cell> = {};
  for (const place of Object.keys({ ...a.cells, ...b.cells })) {
    const [mine, theirs] = [a.cells[place] ?? NO_CELL, b.cells[place] ?? NO_CELL];
    const isTheirs = ({ writer, n }: Write): boolean => theirs.writes.some((it) => it.writer === writer && it.n === n);
    // A write that the other has seen and no longer holds has been replaced.
    const writes = [
      ...mine.writes.filter((write) => isTheirs(write) || !hasSeen(b, write)),
      ...theirs.writes.filter((write) => !hasSeen(a, write)),
    ].sort((x, y) => x.n - y.n || compare(x.writer, y.writer));
    if (mine.added || theirs.added)
      cells[place] = { writes, added: latest(mine.added ?? {}, theirs.added ?? {}, ([n]) => n) };
    else if (writes.length > 0) cells[place] = { writes };
  }
  return { seen: latest(a.seen, b.seen, (n) => n), cells };
}

/** The same effects, as if they had been made on the record as it is now. */
export function rebased(replica: Replica, effects: Effect[]): Effect[] {
  return effects.map((effect) => {
    const { before, after, by } = effect;
    const now = currentAt(replica, effect.place);
    if (same(now, before)) return effect;
    return by !== undefined && isWhole(now)
      ? { ...effect, before: now, after: now + by }
      : { ...effect, before: now, after, by: undefined };
  });
}

function put(cells: Record<string, Cell>, place: string, cell: Cell): void {
  if (cell.writes.length > 0 || cell.added) cells[place] = cell;
  else delete cells[place];
}

function forgetOldMarks(cells: Record<string, Cell>): void {
  const marks = Object.entries(cells).filter(
    ([, { writes }]) => writes.length === 1 && !("value" in (writes[0] ?? {})),
  );
  marks.sort(([, a], [, b]) => (b.writes[0]?.n ?? 0) - (a.writes[0]?.n ?? 0));
  for (const [place, cell] of marks.slice(MOST_MARKS)) put(cells, place, { ...cell, writes: [] });
}

export function written(replica: Replica, effects: Effect[], writer: string): Replica {
  const n = 1 + Math.max(...Object.values(replica.seen));
  const next = { seen: { ...replica.seen, [writer]: n }, cells: { ...replica.cells } };
  const orders = Object.keys(next.cells).map((place) => orderAt(next, place));
  let last = Math.max(-1, ...orders.filter(isWhole));
  let wrote = false;
  for (const given of effects) {
    const [{ place, before, after, by, order }] = rebased(next, [given]) as [Effect];
    const cell = { ...(next.cells[place] ?? NO_CELL) };
    if (same(before, after) && !by && cell.writes.length < 2) continue;
    if (by) cell.added = { ...cell.added, [writer]: [n, (cell.added?.[writer]?.[1] ?? 0) + by] };
    const write: Write = { writer, n };
    if (after !== undefined) write.value = after;
    else if (by !== undefined && isWhole(before)) write.worth = before + by;
    if (sumOf(cell) !== 0) write.sum = sumOf(cell);
    if (isListed(place)) write.order = orderAt(next, place) ?? order ?? ++last;
    // What another tab wrote, unseen by the one that made this effect, stays beside it.
    const unseen = same(before, given.before) || isListed(place) ? [] : cell.writes.filter((it) => it.n !== n);
    const leavesMark = after !== undefined || isInPlay(place) || unseen.length > 0;
    put(next.cells, place, { ...cell, writes: leavesMark ? [...unseen, write] : [] });
    wrote = true;
  }
  if (effects.some(({ after }) => after === undefined)) forgetOldMarks(next.cells);
  return wrote ? next : replica;
}

/** What would turn one into the other. */
export function effectsFrom(a: Replica, b: Replica): Effect[] {
  return Object.keys({ ...b.cells, ...a.cells }).flatMap((place) => {
    const [was = NO_CELL, now = NO_CELL] = [a.cells[place], b.cells[place]];
    if (was === now) return [];
    const effect: Effect = { place, before: currentAt(a, place), after: currentAt(b, place) };
    const { before, after } = effect;
    if (same(before, after)) return [];
    if (isListed(place)) effect.order = orderAt(a, place) ?? orderAt(b, place);
    const added = sumOf(now) - sumOf(was);
    if (added !== 0) effect.by = isWhole(before) && isWhole(after) ? after - before : added;
    return effect;
  });
}
