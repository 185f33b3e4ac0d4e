/** A catalogue's items as cells. */

import type { Yaml } from "../../core";
import type { Grid } from "./grids";
import { membersOf, nameFor, type Pairs, pairsOf, slug, textOf, under, unused, type Value, withValue } from "./values";

const ITEM_KEYS = ["name", "text", "aliases", "tags", "formerly", "origin", "status", "note", "secret", "effects"];
const VERBS = ["amend", "replace", "remove", "reason"];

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

export function catalogueGrid(catalogue: Value): Grid {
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
