/** Which of a catalogue's items a filter leaves, in what order, and how it is written in an address and in words. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { Filter } from "../../overrides/scripts/catalogues/filter.ts";
import { type Field, type Item, readColumns, type Value, wordsOf } from "../../overrides/scripts/catalogues/items.ts";

const named = (...names: string[]) => names.map((name) => ({ name }));
const FIELDS: Field[] = [
  { id: "price", label: "Price", type: "number", unit: "gp" },
  { id: "kind", label: "Kind", type: "choice", options: named("weapon", "tool", "food") },
  { id: "quality", label: "Quality", type: "choice", options: named("D", "C", "B", "A") },
  { id: "loud", label: "Loud", type: "yes-no" },
];

function item(name: string, price: number | undefined, kind: string, quality?: string, text = ""): Item {
  const values = {
    name: [name],
    price,
    kind: [kind],
    quality: quality && [quality],
    loud: [name === "Horn" ? "yes" : "no"],
  };
  return { values: new Map(Object.entries(values) as [string, Value][]), words: wordsOf([name, text]) } as Item;
}

const ITEMS = [
  item("Sword", 1000, "weapon", "A", "It cuts armour."),
  item("Rope", 20, "tool", "D"),
  item("Épée", 90, "weapon", "B"),
  item("Stone", undefined, "weapon"),
  item("Bread", 0.5, "food", "C"),
  item("Horn", 3, "tool"),
];

function filterOf(query: string): Filter {
  const filter = new Filter("gear", readColumns(ITEMS, FIELDS));
  filter.read(new URLSearchParams(query));
  return filter;
}

function shown(query: string): string[] {
  const filter = filterOf(query);
  return filter.select(filter.order(ITEMS)).flatMap((one) => one.values.get("name") as string[]);
}

test("a ladder sorts by its rungs, and names ignore accents", () => {
  assert.deepEqual(shown("gear.sort=quality"), ["Rope", "Bread", "Épée", "Sword", "Stone", "Horn"]);
  assert.deepEqual(shown("gear.sort=name"), ["Bread", "Épée", "Horn", "Rope", "Stone", "Sword"]);
});

test("the box ignores case, accents, endings and the spelling's country", () => {
  assert.deepEqual(shown("gear=EPEE"), ["Épée"]);
  for (const typed of ["swords", "armor", "armours"]) assert.deepEqual(shown(`gear=${typed}`), ["Sword"], typed);
});

test("a range reads numbers as a price list prints them", () => {
  const counts = { "1,000": 5, "1 000 gp": 5, 999: 4, "1/2": 1, "½": 1, "0,5": 1, 0.4: 0, "3 1/2": 2 };
  for (const [typed, count] of Object.entries(counts))
    assert.equal(shown(`gear.price=0..${typed}`).length, count, typed);
});

test("an address for what has gone is passed over", () => {
  assert.deepEqual(shown("gear.kind=wand&gear.sort=colour&gear.size=1..2&gear.loud=yes"), ["Horn"]);
});

test("a filter is told in words, without what it ignores", () => {
  const told = (query: string) => filterOf(query).describe();
  assert.equal(
    told("gear=rope&gear.kind=tool&gear.kind=weapon&gear.price=5..20"),
    "“rope”; Price: 5 to 20 gp; Kind: weapon or tool",
  );
  assert.equal(told("gear.price=cheap..50 gp"), "Price: up to 50 gp");
  assert.equal(told("gear.price=0.."), "Price: at least 0 gp");
  assert.equal(told("gear.sort=price"), "");
});

test("a sign of money stands once before each end of a range", () => {
  const filter = new Filter("gear", readColumns(ITEMS, [{ id: "price", label: "Price", type: "number", unit: "$" }]));
  for (const range of ["5..20", "$5..$20"]) {
    filter.read(new URLSearchParams({ "gear.price": range }));
    assert.equal(filter.describe(), "Price: $5 to $20");
  }
});
