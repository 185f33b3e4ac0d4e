/** Encounters, journals and decks as records. What is expected of the frozen files is never edited. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { upgraded } from "../../overrides/scripts/characters/changes/format-1";
import { recordOf } from "../../overrides/scripts/characters/changes/replica";
import { contentsIn } from "../../overrides/scripts/characters/keeping/files";
import { keyOf, Refusal } from "../../overrides/scripts/characters/keeping/records";
import type { Encounter, JournalPage } from "../../overrides/scripts/characters/keeping/table-records";
import { fightersOf, moved, nextTurn, numbered } from "../../overrides/scripts/encounters/fighters";
import { spot } from "../../overrides/scripts/encounters/spotting";
import { asMarkdown } from "../../overrides/scripts/journals/exporting";
import { latestLines } from "../../overrides/scripts/journals/lines";
import { Device } from "./devices";
import { seeded } from "./seeded";

const BACKUP = readFileSync("tests/frozen/table-1/backup.json", "utf8");

test("the frozen backup and the frozen database hold the same records, with their changes", () => {
  const { sent, settings } = contentsIn(BACKUP);
  const { records } = JSON.parse(readFileSync("tests/frozen/table-1/browser.json", "utf8"));
  assert.deepEqual(
    sent.map(({ record }) => record.kind),
    ["encounter", "journal", "journal-page", "deck"],
  );
  for (const { record } of sent) assert.deepEqual(recordOf(upgraded(records[keyOf(record)]).replica), record);
  assert.ok(sent[0]?.replica);
  assert.deepEqual(
    settings?.pins.map(({ entry }) => entry),
    ["wilds/omens", "tools/journal", "tools/encounter"],
  );
  assert.deepEqual(settings?.options, { wilds: { hard: true } });
  const wolf = fightersOf(sent[0]?.record as Encounter).find(({ name }) => name === "Wolf 2");
  assert.deepEqual([wolf?.tracked, wolf?.limits, wolf?.note], [{ hp: 4 }, { hp: 11 }, "Limps"]);
});

test("a backup that is damaged, too large or too new is refused", () => {
  const crowd = Object.fromEntries(Array.from({ length: 401 }, (_, at) => [at, { name: "x" }]));
  const cases: [string, unknown, RegExp][] = [
    ["encounters.0.fighters", crowd, /“fighters”/],
    ["encounters.0.fighters", { a: null }, /“fighters”/],
    ["encounters.0.marks", { "a/note": "x".repeat(2_000_001) }, /too large/],
    ["encounters.0.format", 2, /newer/],
    ["journals.0.clocks", { a: { name: "x", size: 1e9 } }, /“clocks”/],
    ["journal-pages.0.lines.0.text", "x".repeat(10_001), /“lines”/],
    ["journal-pages.0.lines.0.at", "soon", /“lines”/],
    ["decks.0.pile.drawn", "all", /“pile”/],
    ["backup.pins", [{ entry: 1 }], /pins/],
    ["backup.format", 2, /newer/],
  ];
  for (const [path, value, said] of cases) {
    const [file, keys] = [JSON.parse(BACKUP), path.split(".")];
    keys.slice(0, -1).reduce((part, key) => part[key], file)[keys.at(-1) as string] = value;
    assert.throws(() => contentsIn(JSON.stringify(file)), said);
  }
});

const ODD = [undefined, null, true, -1, 0, 1.5, 1e308, "", "x", "__proto__", "a/b", [], [null], {}, { a: [{}] }];

function damaged(value: unknown, next: (below: number) => number): unknown {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || next(12) === 0) return ODD[next(ODD.length)];
  const [key, copy] = [keys[next(keys.length)], structuredClone(value) as Record<string, unknown>];
  if (next(12) === 0) return { ...copy, [String(ODD[next(ODD.length)])]: copy[key] };
  return Object.assign(copy, { [key]: damaged(copy[key], next) });
}

test("a backup with any damage is refused, or else merges, runs and can be backed up again", () => {
  const next = seeded(11);
  let taken = 0;
  for (let round = 0; round < 150; round++) {
    const [file, device] = [JSON.stringify(damaged(JSON.parse(BACKUP), next)) ?? "", new Device()];
    if (round % 2) device.take(BACKUP);
    try {
      device.take(file);
    } catch (error) {
      if (error instanceof Refusal) continue;
      throw error;
    }
    taken += 1;
    const records = contentsIn(device.file()).sent.map(({ record }) => record);
    const pages = records.filter((record): record is JournalPage => record.kind === "journal-page");
    const lines = latestLines(pages, Infinity).map(({ line }) => line);
    for (const record of records) {
      if (record.kind === "journal") {
        assert.doesNotMatch(
          asMarkdown(record, "", lines, (name) => ({ name, to: "note" })),
          /NaN/,
          file,
        );
      } else if (record.kind === "encounter") {
        assert.equal(nextTurn(record, () => true).next.length > 0, Object.keys(record.fighters).length > 0, file);
      }
    }
  }
  assert.ok(taken > 25 && taken < 125, `${taken} were taken`);
});

test("copies are numbered, and the first gets its number when a second comes", () => {
  assert.deepEqual(numbered(["Wolfhound"], "Wolf", 1), { names: ["Wolf"] });
  assert.deepEqual(numbered(["Wolf"], "Wolf", 2), { names: ["Wolf 2", "Wolf 3"], first: "Wolf 1" });
  assert.deepEqual(numbered(["Wolf 4"], "Wolf", 1), { names: ["Wolf 5"] });
});

test("a group has one turn and moves as one, and the fallen are passed over", () => {
  const fighters = Object.fromEntries([..."abcd"].map((name) => [name, { name }]));
  const layers = { fighters, marks: { "b/group": "g", "c/group": "g" }, tracked: {}, limits: {}, conditions: {} };
  const after = (turn: string, fallen = ""): string => {
    const { next, wraps } = nextTurn(
      { ...layers, round: 1, turn } as unknown as Encounter,
      ({ id }) => !fallen.includes(id),
    );
    return next.map(({ id }) => id).join("") + (wraps ? " anew" : "");
  };
  assert.deepEqual(
    [after("a"), after("c"), after("d"), after("a", "b"), after("b", "ad")],
    ["bc", "d", "a anew", "c", "bc anew"],
  );
  const all = fightersOf(layers as unknown as Encounter);
  assert.deepEqual(moved(all, all[2], all[0]), [..."bcad"]);
  assert.deepEqual(moved(all, all[3], all[2]), [..."adbc"]);
});

test("foes are found in a result's words, each with its own number", () => {
  const foes = ["Wolf", "Dire wolf", "Harpy"].map((name) => ({ id: `m.${name}`, name, detail: "" }));
  const found = (...words: string[]): string[] =>
    spot(
      words.map((text) => ({ text, entry: text.startsWith("m.") ? text : undefined })),
      foes,
    ).map(({ count, foe }) => `${count} ${foe.name}`);
  assert.deepEqual(found("2d4 wolves, 3 dire wolves and 12 harpies at 40 feet"), [
    "2d4 Wolf",
    "3 Dire wolf",
    "12 Harpy",
  ]);
  assert.deepEqual(found("4 of the ", "m.Wolf", " and a ", "m.Harpy"), ["4 Wolf", "1 Harpy"]);
  assert.deepEqual(found("30 coins and a ", "m.Wolf"), ["1 Wolf"]);
  assert.deepEqual(found("30 coins. A ", "m.Wolf"), ["1 Wolf"]);
  assert.deepEqual(found("A wolf howls for 3 hours", "m.Rope"), []);
});
