import assert from "node:assert/strict";
import { test } from "node:test";
import { withIdFromName } from "../../overrides/scripts/studio/forms/catalogue-grid";
import { difference, gridOf, pastedRows } from "../../overrides/scripts/studio/forms/grids";
import { renumbered } from "../../overrides/scripts/studio/forms/table-grid";
import { respelt, type Value, withValue } from "../../overrides/scripts/studio/forms/values";
import { merged } from "../../overrides/scripts/studio/keeping/content";
import { checkLimits, MOST_BYTES, MOST_FILES, projectAmong } from "../../overrides/scripts/studio/keeping/gathering";
import { continues, MOST_VERSIONS, surplus, undoing } from "../../overrides/scripts/studio/keeping/versions";

function yaml(plain: unknown): Value {
  if (typeof plain === "string") return plain;
  if (Array.isArray(plain)) return { members: plain.map(yaml) } as Value;
  return { pairs: Object.entries(plain as object).map(([key, each]) => [key, yaml(each)]) } as Value;
}

test("a spreadsheet's clipboard is cut into cells", () => {
  assert.deepEqual(pastedRows('a\t"b\nc"\t\r\n"say ""hi"""\t6" nail\t"d" e\r\n'), [
    ["a", "b\nc", ""],
    ['say "hi"', '6" nail', '"d" e'],
  ]);
});

test("any cells come back from the clipboard as a spreadsheet quotes them", () => {
  let seed = 1;
  const below = (most: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % most;
  };
  const some = <T>(make: () => T) => Array.from({ length: 1 + below(4) }, make);
  const quoted = (cell: string) => (/["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  for (let turn = 0; turn < 500; turn++) {
    const rows = [...some(() => some(() => some(() => ['"', "\t", "\n", " ", "a", ""][below(6)]).join(""))), ["end"]];
    assert.deepEqual(pastedRows(rows.map((row) => `${row.map(quoted).join("\t")}\r\n`).join("")), rows);
  }
});

test("an edit to a cell is sent as that cell alone, however its row was written", () => {
  const table = yaml({ columns: "Who, How many", rows: { "1-2": ["sheep", "2d6"], "3+": { who: "trolls" } } });
  const edit = (row: number, column: number) =>
    difference(table, gridOf("tables", table).withCell(row, column, "x") as Value);
  assert.deepEqual(edit(0, 2), [["rows", "1-2", 1], "x"]);
  assert.deepEqual(edit(1, 1), [["rows", "3+", "who"], "x"]);
  assert.equal(gridOf("tables", table).withCell(0, 0, "3+"), undefined);
});

test("whatever is done to a grid, its difference leads to the same entry", () => {
  const entries: [string, Value][] = [
    ["tables", yaml({ rows: ["Rain", { weight: "3", text: "Sun" }] })],
    ["tables", yaml({ roll: "d4", rows: { "1-4": "Rain" } })],
    ["catalogues", yaml({ items: { rope: "Long.", oar: { price: "2" } } })],
  ];
  for (let [section, entry] of entries) {
    const steps = [
      () => gridOf(section, entry).withColumn("Wind"),
      () => gridOf(section, entry).withRow("Net"),
      () => gridOf(section, entry).withCell(0, 1, "x") as Value,
      () => gridOf(section, entry).withHeading(1, "Other"),
      () => gridOf(section, entry).withoutColumn(1),
    ];
    const size = gridOf(section, entry).size;
    for (const step of steps) {
      const now = step();
      assert.deepEqual(withValue(entry, ...difference(entry, now)), now);
      entry = now;
    }
    assert.equal(gridOf(section, entry).size, size + 1);
  }
});

test("numbering a list and taking the numbers off keeps each row's chance", () => {
  const list = yaml({ rows: [{ weight: "3", text: "Sun" }, "Rain"] });
  const rows = {
    pairs: [
      ["1-3", "Sun"],
      ["4", "Rain"],
    ],
  };
  assert.deepEqual(renumbered(list), {
    pairs: [
      ["roll", "d4"],
      ["rows", rows],
    ],
  });
  assert.deepEqual(renumbered(renumbered(list)), list);
});

test("a new item takes its id from its name, once", () => {
  const added = gridOf("catalogues", yaml({ items: { lamp: "Old." } })).withRow();
  const named = withIdFromName(gridOf("catalogues", added).withCell(1, 0, "Lamp") as Value, 1);
  assert.deepEqual(named, yaml({ items: { lamp: "Old.", "lamp-2": { name: "Lamp" } } }));
  assert.equal(withIdFromName(named, 1), undefined);
});

test("formulas follow a name that is changed, and prose does not", () => {
  const entry = (name: string) =>
    yaml({ text: `A bonus of [[value:${name}]].`, let: { total: `2d6 + ${name} + bonus_die` } });
  assert.deepEqual(respelt(entry("bonus") as never, "bonus", "cold-nerve"), entry("cold_nerve"));
});

test("two tabs' changes are merged only if they are on different lines", () => {
  assert.equal(merged("a: 1\nb: 2\n", "a: 10\nb: 2\n", "a: 1\nb: 20\n"), "a: 10\nb: 20\n");
  assert.equal(merged("a: 1 2\n", "a: 10 2\n", "a: 1 20\n"), undefined);
});

test("typing stays in one version until many words are lost", () => {
  const last = { key: "", at: Date.now(), label: "Edited Camp", size: 0 };
  const old = "Make camp before the light goes, and set a watch of two.";
  const goesOn = (now: string) => continues(last, last.label, [["a", old]], new Map([["a", now]]));
  assert.deepEqual([goesOn(`${old} Then sleep.`), goesOn(old.slice(0, -4)), goesOn("")], [true, true, false]);
});

test("the oldest versions go first, and never the latest", () => {
  const versions = (count: number, size: number) => Array(count).fill({ size });
  assert.deepEqual(
    [surplus(versions(3, 1)), surplus(versions(MOST_VERSIONS + 2, 1)), surplus(versions(3, 9), 0)],
    [0, 2, 2],
  );
  assert.deepEqual(
    [
      ...undoing([
        [["a", "1"]],
        [
          ["a", "2"],
          ["b", null],
        ],
      ]),
    ],
    [
      ["a", "1"],
      ["b", null],
    ],
  );
});

test("a project is found inside a folder, without what a build left there", () => {
  const paths = (...all: string[]) => projectAmong(all.map((path) => [path, 0])).map(([path]) => path);
  assert.deepEqual(paths("x/mkdocs.yml", "x/rules_data/a/game.yaml", "x/site/index.html", "x/.git/HEAD", "y.txt"), [
    "mkdocs.yml",
    "rules_data/a/game.yaml",
  ]);
  assert.deepEqual(paths("marsh/game.yaml"), ["rules_data/marsh/game.yaml"]);
  assert.throws(() => paths("notes.md"), /no game.yaml/);
});

test("too much is refused before any of it is read", () => {
  const file = (size: number) => ["a", { size, arrayBuffer: assert.fail }] as never;
  assert.throws(() => checkLimits([file(MOST_BYTES + 1)]), /200 MB/);
  assert.throws(() => checkLimits(Array(MOST_FILES + 1).fill(file(0))), /5,000 files/);
});
