/** A table's rows as cells. */

import type { KeyPath, Yaml } from "../../core";
import type { Grid } from "./grids";
import { membersOf, type Pairs, pairsOf, textOf, under, unused, type Value, withValue, wordsOf } from "./values";

const folded = (heading: string): string => heading.replace(/[-_\s]+/g, " ").toLowerCase();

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

export function tableGrid(table: Value): Grid {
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
