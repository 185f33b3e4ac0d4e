/** What tables and catalogues have in common as cells. Each edit gives the whole entry as it should then be. */

import type { KeyPath } from "../../core";
import { catalogueGrid } from "./catalogue-grid";
import { tableGrid } from "./table-grid";
import { membersOf, pairsOf, under, type Value } from "./values";

export interface Grid {
  headings: string[];
  /** The first column that may be renamed or removed, and the one after the last. */
  own: [number, number];
  size: number;
  /** Within the entry. */
  rowPath(row: number): KeyPath;
  cell(row: number, column: number): string;
  /** Nothing if it cannot be so, as when two rows would have one key. */
  withCell(row: number, column: number, text: string): Value | undefined;
  withRow(name?: string): Value;
  withColumn(heading: string): Value;
  withHeading(column: number, heading: string): Value;
  withoutColumn(column: number): Value;
}

export function gridOf(section: string, entry: Value): Grid {
  return section === "tables" ? tableGrid(entry) : catalogueGrid(entry);
}

/** A spreadsheet's clipboard: cells parted by tabs, and in quotes if they have a tab or a line break in them. */
export function pastedRows(text: string): string[][] {
  const rows: string[][] = [[]];
  const cell = /(?:"((?:[^"]|"")*)"(?=[\t\n]|$)|([^\t\n]*))(\t|\n|$)/gy;
  for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n+$/, "").matchAll(cell)) {
    rows.at(-1)?.push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === "") break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

/** The smallest part of an entry that holds all that has changed in it. */
export function difference(old: Value, now: Value): [KeyPath, Value] {
  const keysOf = (value: Value) => pairsOf(value)?.map(([key]) => key) ?? membersOf(value)?.map((_, at) => at);
  const at = (value: Value, key: string | number) =>
    typeof key === "number" ? (membersOf(value)?.[key] ?? null) : under(value, key);
  const valuesOf = (value: Value) => pairsOf(value)?.map(([, each]) => each) ?? membersOf(value) ?? [];
  const [before, after] = [keysOf(old), keysOf(now)];
  if (!before?.length || !after || after.length < before.length || before.some((key, place) => key !== after[place]))
    return [[], now];
  const [was, is] = [valuesOf(old), valuesOf(now)];
  const changed = after.filter((_, place) => was[place] !== is[place]);
  if (changed.length !== 1) return [[], now];
  const [path, value] = difference(at(old, changed[0]), at(now, changed[0]));
  return [[changed[0], ...path], value];
}
