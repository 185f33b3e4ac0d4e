/** What two copies did that cannot simply be put together. */

import { type Json, member, same } from "../../common/json";
import type { LedgerEntry } from "../keeping/records";
import { isWhole } from "./effects";
import { isListed, partsOf } from "./places";
import { candidates, type Replica } from "./replica";

/** The first of `values` is the one in force. Writing any value to `place` settles it. */
export type Conflict = { place: string; values: (Json | undefined)[] } & (
  | { kind: "differ" }
  /** Each amount was fine by itself, and together they pass a limit. */
  | { kind: "overdrawn" }
  | { kind: "bought-twice"; lines: LedgerEntry[] }
);

export type Limits = { min?: number; max?: number };

function linesAlike(ledger: LedgerEntry[], path: string): LedgerEntry[] {
  const changeBy = ({ changes }: LedgerEntry): Json | undefined =>
    Array.isArray(changes) ? changes.find((change) => member(change, "path") === path) : undefined;
  const lines = ledger.filter(changeBy);
  return lines.filter((line) => lines.some((other) => other !== line && same(changeBy(other), changeBy(line))));
}

export function conflictsIn(
  { cells }: Replica,
  ledger: LedgerEntry[] = [],
  limitsAt: (place: string) => Limits = () => ({}),
): Conflict[] {
  const disputed = Object.entries(cells).filter(([place, { writes }]) => writes.length > 1 && !isListed(place));
  // Every copy lists them alike, whatever order it merged in.
  disputed.sort(([a], [b]) => (a < b ? -1 : 1));
  const found = disputed.flatMap(([place, cell]): Conflict | [] => {
    const all = candidates(cell).reverse();
    const values = all.filter((value, at) => all.findIndex((other) => same(other, value)) === at);
    if (values.length > 1) return { kind: "differ", place, values };
    const [[layer, path], [value]] = [partsOf(place), values];
    const lines = layer === "play" ? linesAlike(ledger, path) : [];
    if (lines.length > 0) return { kind: "bought-twice", place, values, lines };
    if (!cell.added || !isWhole(value)) return [];
    const { min = value, max = value } = limitsAt(place);
    const limit = value < min ? min : Math.min(value, max);
    return limit === value ? [] : { kind: "overdrawn", place, values: [value, limit] };
  });
  // One purchase may have changed several places.
  const lines = found.map((conflict) => (conflict.kind === "bought-twice" ? conflict.lines : conflict));
  return found.filter((_, at) => lines.findIndex((other) => same(other, lines[at])) === at);
}
