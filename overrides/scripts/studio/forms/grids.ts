/** A table's rows and a catalogue's items as cells. Each edit gives the whole entry as it should then be. */

import type { KeyPath, Yaml } from "../../core";
import {
  membersOf,
  nameFor,
  type Pairs,
  pairsOf,
  slug,
  textOf,
  under,
  unused,
  type Value,
  withValue,
  wordsOf,
} from "./values";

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

const ITEM_KEYS = ["name", "text", "aliases", "tags", "formerly", "origin", "status", "note", "secret", "effects"];
const VERBS = ["amend", "replace", "remove", "reason"];

const folded = (heading: string): string => heading.replace(/[-_\s]+/g, " ").toLowerCase();

export function gridOf(section: string, entry: Value): Grid {
  return section === "tables" ? tableGrid(entry) : catalogueGrid(entry);
}

export const isNumbered = (table: Value): boolean => pairsOf(under(table, "rows")) !== undefined;

/** From a plain list to rows with keys, or back. A row that covered several numbers is given that weight. */
export function renumbered(table: Value): Value {
  const rows = under(table, "rows");
  if (isNumbered(table)) {
    const weighted = ([key, row]: Pairs[number]): Yaml => {
      const [, low, high] = /^(\d+)\s*[-–]\s*(\d+)$/.exec(key) ?? [];
      const weight = Number(high) - Number(low) + 1;
      return weight > 1 && typeof row === "string"
        ? {
            pairs: [
              ["weight", String(weight)],
              ["text", row],
            ],
          }
        : row;
    };
    return withValue(withValue(table, ["roll"], null), ["rows"], { members: (pairsOf(rows) ?? []).map(weighted) });
  }
  let top = 0;
  const pairs = (membersOf(rows) ?? []).map((row): Pairs[number] => {
    const [low, weight] = [top + 1, Number(under(row, "weight")) || 1];
    top += weight;
    const rest = under(row, "weight") ? (under(row, "text") ?? withValue(row, ["weight"], null)) : row;
    return [weight > 1 ? `${low}-${top}` : String(low), rest ?? ""];
  });
  const others = (pairsOf(table) ?? []).filter(([key]) => key !== "rows" && key !== "roll");
  return { pairs: [...others, ["roll", `d${top}`], ["rows", { pairs }]] };
}

function tableGrid(table: Value): Grid {
  const keyed = pairsOf(under(table, "rows"));
  const rows = keyed?.map(([, row]) => row) ?? membersOf(under(table, "rows")) ?? [];
  const named = rows.flatMap((row) => pairsOf(row)?.map(([key]) => key) ?? []);
  const inferred = [...new Set(named)].filter((key) => !["weight", "text", "result"].includes(key));
  const columns = [wordsOf(under(table, "columns")), inferred, ["Result"]].find(({ length }) => length > 0) as string[];
  const first = keyed ? 1 : 0;

  const keyIn = (row: Yaml, at: number): string => {
    const spellings = [folded(columns[at]), ...(at === 0 ? ["text", "result"] : [])];
    return pairsOf(row)?.find(([key]) => spellings.includes(folded(key)))?.[0] ?? columns[at];
  };
  const cellsOf = (row: Yaml): string[] =>
    columns.map((_, at) => textOf(pairsOf(row) ? under(row, keyIn(row, at)) : ((membersOf(row) ?? [row])[at] ?? null)));
  const rowOf = (cells: string[]): Yaml => (cells.length > 1 ? { members: cells } : cells[0]);
  const rowPath = (row: number): KeyPath => ["rows", keyed ? keyed[row][0] : row];
  const reshaped = (headings: string[], cells: (old: string[]) => string[]): Value => {
    const made = rows.map((row): Yaml => {
      const weight = under(row, "weight");
      const now = cells(cellsOf(row));
      return weight && !keyed
        ? { pairs: [["weight", weight], ...headings.map((key, at): Pairs[number] => [key, now[at]])] }
        : rowOf(now);
    });
    const others = (pairsOf(table) ?? []).filter(([key]) => key !== "columns");
    const all: Pairs = others.flatMap(([key, value]): Pairs => {
      if (key !== "rows") return [[key, value]];
      return [
        ["columns", { members: headings }],
        [key, keyed ? { pairs: keyed.map(([own], at) => [own, made[at]]) } : { members: made }],
      ];
    });
    return { pairs: all };
  };

  return {
    headings: [...(keyed ? [textOf(under(table, "heading") ?? under(table, "roll")) || "Key"] : []), ...columns],
    own: [first, first + columns.length],
    size: rows.length,
    rowPath,
    cell: (row, column) => (column < first ? (keyed as Pairs)[row][0] : cellsOf(rows[row])[column - first]),
    withCell(row, column, text) {
      if (keyed && column === 0) {
        const isFree = text.trim() !== "" && keyed.every(([key], at) => key !== text || at === row);
        return isFree ? withValue(table, ["rows"], { pairs: keyed.with(row, [text, rows[row]]) }) : undefined;
      }
      if (pairsOf(rows[row])) return withValue(table, [...rowPath(row), keyIn(rows[row], column - first)], text);
      return withValue(table, rowPath(row), rowOf(cellsOf(rows[row]).with(column - first, text)));
    },
    withRow() {
      const blank = rowOf(columns.map(() => ""));
      if (!keyed) return withValue(table, ["rows", rows.length], blank);
      const top = Number(/\d+(?=\D*$)/.exec(keyed.at(-1)?.[0] ?? "")?.[0] ?? rows.length);
      const grown = textOf(under(table, "roll")) === `d${top}` ? withValue(table, ["roll"], `d${top + 1}`) : table;
      return withValue(
        grown,
        [
          "rows",
          unused(
            String(top + 1),
            keyed.map(([key]) => key),
          ),
        ],
        blank,
      );
    },
    withColumn: (heading) => reshaped([...columns, heading], (cells) => [...cells, ""]),
    withHeading(column, heading) {
      const headings = columns.with(column - first, heading);
      const isByPlace = named.length === 0 && under(table, "columns") !== null;
      return isByPlace ? withValue(table, ["columns"], { members: headings }) : reshaped(headings, (cells) => cells);
    },
    withoutColumn: (column) =>
      reshaped(columns.toSpliced(column - first, 1), (cells) => cells.toSpliced(column - first, 1)),
  };
}

/** Those that the catalogue declares, and then those that only its items have. */
export function fieldsOf(catalogue: Value): string[] {
  const used = (pairsOf(under(catalogue, "items")) ?? [])
    .flatMap(([, item]) => pairsOf(item) ?? [])
    .map(([key]) => key);
  const declared = pairsOf(under(catalogue, "fields"))?.map(([key]) => key) ?? [];
  return [...new Set([...declared, ...used.filter((key) => !ITEM_KEYS.includes(key) && !VERBS.includes(key))])];
}

/** An item that was added with no name takes its id from the first that it is given. Nothing if that is not so. */
export function withIdFromName(catalogue: Value, row: number): Value | undefined {
  const items = pairsOf(under(catalogue, "items")) ?? [];
  const [id = "", item = ""] = items[row] ?? [];
  const name = textOf(under(item, "name"));
  if (!/^unnamed(-\d+)?$/.test(id) || !slug(name)) return undefined;
  const key = unused(
    slug(name),
    items.map(([own]) => own),
  );
  const pairs = items.with(row, [key, name === nameFor(key) ? (withValue(item, ["name"], null) as Yaml) : item]);
  return withValue(catalogue, ["items"], { pairs });
}

function catalogueGrid(catalogue: Value): Grid {
  const items = pairsOf(under(catalogue, "items")) ?? [];
  const fields = fieldsOf(catalogue);
  const keys = ["name", ...fields, "text"];
  const spelt = (item: Yaml): Yaml => (typeof item === "string" ? { pairs: item ? [["text", item]] : [] } : item);
  const declared = (key: string): Value => under(under(catalogue, "fields"), key);
  const labelled = (key: string, heading: string): Value => {
    const field = declared(key);
    const whole: Yaml = pairsOf(field) ? (field as Yaml) : { pairs: field ? [["type", field]] : [] };
    const others = (pairsOf(catalogue) ?? []).filter(([own]) => own !== "items");
    const ready = under(catalogue, "fields")
      ? catalogue
      : { pairs: [...others, ["fields", { pairs: [] }], ["items", { pairs: items }]] as Pairs };
    return withValue(ready, ["fields", key], withValue(whole, ["label"], heading));
  };

  return {
    headings: ["Name", ...fields.map((key) => textOf(under(declared(key), "label")) || nameFor(key)), "Description"],
    own: [1, keys.length - 1],
    size: items.length,
    rowPath: (row) => ["items", items[row][0]],
    cell(row, column) {
      const value = under(spelt(items[row][1]), keys[column]);
      return column === 0 && value === null
        ? nameFor(items[row][0])
        : (membersOf(value)?.map(textOf).join(", ") ?? textOf(value));
    },
    withCell(row, column, text) {
      const [id, item] = items[row];
      const isNeedless = column === 0 ? text === nameFor(id) : text === "";
      return withValue(catalogue, ["items", id], withValue(spelt(item), [keys[column]], isNeedless ? null : text));
    },
    withRow(name = "") {
      const id = unused(
        slug(name) || "unnamed",
        items.map(([key]) => key),
      );
      return withValue(catalogue, ["items", id], { pairs: name === nameFor(id) ? [] : [["name", name]] });
    },
    withColumn(heading) {
      const key = /^[a-z]/.test(slug(heading)) ? slug(heading) : "field";
      return labelled(unused(key, [...keys, ...ITEM_KEYS, ...VERBS, "id"]), heading);
    },
    withHeading: (column, heading) => labelled(keys[column], heading),
    withoutColumn(column) {
      const pairs = items.map(([id, item]): Pairs[number] => [
        id,
        under(item, keys[column]) === null ? item : (withValue(item, [keys[column]], null) as Yaml),
      ]);
      const rest = declared(keys[column]) === null ? catalogue : withValue(catalogue, ["fields", keys[column]], null);
      return withValue(rest, ["items"], { pairs });
    },
  };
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
