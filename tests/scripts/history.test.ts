import assert from "node:assert/strict";
import { test } from "node:test";
import type { Effect } from "../../overrides/scripts/characters/changes/effects";
import { effectsOfMoves, upgraded, upgradedChange } from "../../overrides/scripts/characters/changes/format-1";
import { gistOf } from "../../overrides/scripts/characters/changes/gist";
import { rebased, recordOf } from "../../overrides/scripts/characters/changes/replica";
import {
  against,
  MOST_LETTERS,
  MOST_STEPS,
  type Step,
  stacksOf,
} from "../../overrides/scripts/characters/changes/steps";
import { changeOf, Device, IDA, ida, SAM, sam } from "./devices";

function takeBack(device: Device, steps: Step[], link: object = {}): void {
  const parts = Object.entries(against(steps)).map(([key, effects]) => [
    key,
    { effects: rebased(device.kept(key).replica, effects) },
  ]);
  const change = changeOf(Object.fromEntries(parts));
  device.apply({ ...change, step: { id: change.id, label: "back", ...link } });
}

const line = (id: string) => ({ id, text: id, amount: 1, pay: "xp", unit: "XP", changes: [] });

test("every earlier state comes back exactly, a merge and the ledger's order included", () => {
  const device = new Device(ida({ ledger: [line("c"), line("a"), line("b")] }));
  const other = device.handedOver();
  other.add("play/hp", -2);
  const states = [
    () => device.add("play/hp", -3),
    () => device.set("ledger/a", undefined),
    () => device.take(other.file()),
    () => device.set("play/hp", undefined),
    () => device.set("ledger/d", line("d")),
    () => device.add("play/hp", 1),
  ].map((act) => {
    const { data } = device.kept();
    act();
    return data;
  });
  for (const at of [3, 0, 5, 1, 4, 2]) {
    takeBack(device, device.kept().history.slice(at));
    assert.deepEqual(device.kept().data, states[at]);
  }
});

test("undoing a hit gives back that hit alone, on every copy", () => {
  const player = new Device(ida());
  const gm = player.handedOver();
  player.add("play/hp", -3);
  gm.add("play/hp", -2);
  takeBack(player, player.kept().history);
  assert.deepEqual(player.kept().data, ida());
  gm.take(player.file());
  assert.deepEqual([gm.at("play/hp"), gm.conflicts()], [8, []]);
});

test("a step that writes to two records is taken back whole from either", () => {
  const device = new Device(ida(), sam(10));
  device.make({
    [IDA]: { effects: [device.setting("play/grit", 2)] },
    [SAM]: { effects: [device.adding("values/xp", -4, SAM)] },
  });
  const [step] = device.kept(SAM).history;
  takeBack(device, [step], { undoes: step.id });
  assert.deepEqual([device.kept().data, device.kept(SAM).data], [ida(), sam(10)]);
  const { done, undone } = stacksOf(device.kept().history);
  assert.deepEqual([done.length, undone.length], [0, 1]);
  takeBack(device, undone, { redoes: undone[0].id });
  assert.deepEqual([device.at("values/xp", SAM), stacksOf(device.kept().history).undone], [6, []]);
});

test("history keeps within its bounds, and long typing does not push out what came before it", () => {
  const device = new Device(ida());
  device.make({ [IDA]: { effects: [device.setting("choices/name", "Joss"), device.setting("play/hp", 1)] } }, "random");
  for (let turn = 0; turn < 30; turn++) device.set("play/notes", "x".repeat(19_000 + turn));
  assert.ok(JSON.stringify(device.kept().history.map(({ effects }) => effects)).length <= MOST_LETTERS + 100);
  takeBack(device, device.kept().history);
  assert.deepEqual(device.kept().data, ida());
  for (let turn = 0; turn < MOST_STEPS + 20; turn++) device.set(`play/field-${turn % 2}`, turn);
  assert.equal(device.kept().history.length, MOST_STEPS);
});

test("a record of format 1 opens whole, with its deletion and its conflicts", () => {
  const data = { ...ida({ play: { notes: "South" }, ledger: [line("a"), line("a")] }), portrait: { ink: ["blue"] } };
  const conflicts = [
    { path: ["play", "notes"], kept: "South", other: "North" },
    { path: ["play", "hp"], other: 3 },
  ];
  const device = new Device();
  device.records.set(IDA, upgraded({ data, changed: "then", deleted: "later", conflicts }));
  assert.deepEqual([recordOf(device.kept().replica), device.kept().deleted], [data, "later"]);
  assert.deepEqual(
    device
      .handedOver()
      .conflicts()
      .map(({ values }) => values),
    [
      [undefined, 3],
      ["South", "North"],
    ],
  );
});

test("two devices that hold the same record of format 1 merge it as one", () => {
  const [player, gm] = [new Device(), new Device()];
  for (const { records } of [player, gm]) records.set(IDA, upgraded({ data: ida({ play: { hp: 10 } }), changed: "" }));
  player.set("choices/name", "Joss");
  gm.add("play/hp", -3);
  gm.take(player.file());
  assert.deepEqual([gm.kept().data, gm.conflicts()], [ida({ choices: { name: "Joss" }, play: { hp: 7 } }), []]);
});

test("an edit that format 1 left waiting is made, unless it was made already", () => {
  const [before, after] = [ida(), ida({ play: { hp: 7 } })].map((data) => ({ data, changed: "then" }));
  const change = upgradedChange({ stamp: "1-aaaaaaaaaa", key: IDA, before, after });
  for (const [stamps, hp] of [
    [[], 7],
    [["1-aaaaaaaaaa"], undefined],
  ] as const) {
    const device = new Device();
    device.records.set(IDA, upgraded({ ...before, stamps: [...stamps] }));
    device.apply(change);
    assert.equal(device.at("play/hp"), hp);
  }
});

test("a procedure that format 1 left half-way can still step back", () => {
  const effects = effectsOfMoves([{ kind: "character", id: "ida", before: { play: {} }, after: { play: { hp: 7 } } }]);
  const device = new Device(ida({ play: { hp: 7 } }));
  takeBack(device, [{ effects } as Step]);
  assert.deepEqual(device.kept().data, ida());
});

test("a step tells what it changed, unless that is a picture or a great deal", () => {
  const gist = (...effects: Effect[]) => gistOf({ effects: { "character/ida": effects } });
  const harm = { place: "play/harm", after: 5, by: 2 };
  assert.equal(gist({ place: "play/mood", before: "calm", after: "shaken" }), "calm → shaken");
  assert.equal(gist({ place: "play/wounds/~1", after: { name: "Leg" } }, harm), "Leg, harm 3 → 5");
  assert.equal(gist({ place: "choices/portrait", after: "data:image/webp;base64,AAAA" }), "");
  assert.equal(gist(harm, harm, harm, harm), "");
});
