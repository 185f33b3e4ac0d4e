import assert from "node:assert/strict";
import { test } from "node:test";
import { merged, recordOf } from "../../overrides/scripts/characters/changes/replica";
import { arrivalOf, partsFor } from "../../overrides/scripts/characters/keeping/arrivals";
import { recordsIn } from "../../overrides/scripts/characters/keeping/files";
import { type Character, type Party, Refusal } from "../../overrides/scripts/characters/keeping/records";
import type { Json } from "../../overrides/scripts/common/json";
import { changeOf, Device, IDA, ida, SAM, sam } from "./devices";

function seeded(seed: number): <T>(among: readonly T[]) => T {
  let state = seed * 7919 + 1;
  return (among) => {
    state = (state * 48271) % 2147483647;
    return among[state % among.length] as (typeof among)[number];
  };
}

const PLACES = ["play/hp", "play/notes", "choices/name", "choices/gear/rope", "ledger/a", "ledger/b", "ledger/c"];

/** Three devices that edit, spend and swap files at random. `spent` is all that they added to `play/coins`. */
function table(seed: number): { devices: Device[]; spent: number } {
  const pick = seeded(seed);
  const first = new Device(ida());
  const devices = [first, first.handedOver(), first.handedOver()];
  const files: string[] = [];
  let spent = 0;
  for (let turn = 0; turn < 30; turn++) {
    const [device, place, by] = [pick(devices), pick(PLACES), pick([-3, -1, 2, 5])];
    const value: Json = place.startsWith("ledger")
      ? { id: place.slice(-1), text: pick(["x", "y"]) }
      : pick([1, 4, "z"]);
    pick([
      () => device.set(place, value),
      () => device.set(place, undefined),
      () => typeof device.at("play/hp") === "string" || device.add("play/hp", by),
      () => {
        device.add("play/coins", by);
        spent += by;
      },
      () => files.push(device.file()),
      () => device.take(pick([...files, pick(devices).file()])),
    ])();
  }
  return { devices, spent };
}

test("merging is the same in any order and grouping, and harmless twice", () => {
  let disputes = 0;
  for (let seed = 0; seed < 200; seed++) {
    const { devices } = table(seed);
    const [a, b, c] = devices.map((device) => device.kept().replica);
    const all = merged(merged(a, b), c);
    for (const other of [merged(a, merged(b, c)), merged(merged(c, a), b), merged(merged(b, a), merged(c, b))]) {
      assert.deepEqual(other, all, `seed ${seed}`);
    }
    for (const again of [a, b, c, all]) assert.deepEqual(merged(all, again), all, `seed ${seed}`);
    disputes += Object.values(all.cells).filter(({ writes }) => writes.length > 1).length;
  }
  assert.ok(disputes > 200, "the copies hardly ever disagreed");
});

test("devices that swap files in any order end alike, with every amount counted once", () => {
  for (let seed = 0; seed < 200; seed++) {
    const { devices, spent } = table(seed);
    const files = devices.map((device) => device.file());
    for (const [at, device] of devices.entries()) for (const next of [1, 2, 1, 0]) device.take(files[(at + next) % 3]);
    for (const device of devices) {
      assert.deepEqual(device.kept().data, devices[0].kept().data, `seed ${seed}`);
      assert.deepEqual(device.conflicts(), devices[0].conflicts(), `seed ${seed}`);
      assert.equal(device.at("play/coins") ?? 10, 10 + spent, `seed ${seed}`);
    }
  }
});

test("a file carries a replica whole", () => {
  for (let seed = 0; seed < 50; seed++) {
    for (const device of table(seed).devices) {
      const [{ record, replica = device.kept().replica }] = recordsIn(device.file());
      assert.deepEqual([replica, record], [device.kept().replica, recordOf(replica)]);
    }
  }
});

for (const play of [{ hp: 10 }, {}]) {
  test(`two 3-point hits on 10 HP leave 4, from ${JSON.stringify(play)}`, () => {
    const player = new Device(ida({ play }));
    const gm = player.handedOver();
    for (const device of [player, gm]) device.add("play/hp", -3);
    assert.deepEqual(gm.take(player.file()), ["differs"]);
    assert.deepEqual(gm.take(player.file()), ["older"]);
    player.take(gm.file());
    assert.deepEqual([gm.at("play/hp"), player.at("play/hp"), gm.conflicts(IDA, { min: 0 })], [4, 4, []]);
  });
}

function buy(device: Device, id: string, path: string): void {
  const line = { id, text: path, amount: -10, pay: "xp", unit: "XP", changes: [{ path, after: 1 }] };
  const effects = [device.setting(`play/${path}`, 1), device.setting(`ledger/${id}`, line)];
  device.make({ [IDA]: { effects }, [SAM]: { effects: [device.adding("values/xp", -10, SAM)] } });
}

test("two copies that spend the same 10 XP are in conflict until one purchase is paid back", () => {
  const player = new Device(ida({ player: "sam" }), sam(10));
  const gm = player.handedOver();
  buy(player, "a", "riding");
  buy(gm, "b", "sailing");
  gm.take(player.file());
  assert.deepEqual(gm.conflicts(SAM, { min: 0 }), [{ kind: "overdrawn", place: "values/xp", values: [-10, 0] }]);
  gm.make({ [SAM]: { effects: [gm.adding("values/xp", 10, SAM)] } });
  player.take(gm.file());
  assert.deepEqual([player.at("values/xp", SAM), player.conflicts(SAM, { min: 0 })], [0, []]);
});

test("one thing that two copies both bought is a conflict, even if both could be paid for", () => {
  const player = new Device(ida({ player: "sam" }), sam(30));
  const gm = player.handedOver();
  buy(player, "a", "riding");
  buy(gm, "b", "riding");
  gm.take(player.file());
  assert.deepEqual([gm.conflicts().map(({ kind }) => kind), gm.at("values/xp", SAM)], [["bought-twice"], 10]);
});

test("a rest on one copy and a hit on the other are a conflict, and settling it settles it for both", () => {
  const player = new Device(ida({ play: { hp: 5 } }));
  const gm = player.handedOver();
  player.set("play/hp", 10);
  gm.add("play/hp", -2);
  gm.take(player.file());
  assert.deepEqual(new Set(gm.conflicts()[0].values), new Set([3, 8]));
  gm.set("play/hp", gm.at("play/hp"));
  player.take(gm.file());
  assert.deepEqual([player.conflicts(), player.kept().data], [[], gm.kept().data]);
});

test("a tab that has not heard from another adds to its amounts, and keeps its text beside its own", () => {
  const device = new Device(ida());
  const stale = (notes: string) =>
    changeOf({ [IDA]: { effects: [device.adding("play/hp", -3), device.setting("play/notes", notes)] } });
  const changes = [stale("North"), stale("South")];
  device.apply(...changes, ...changes);
  assert.equal(device.at("play/hp"), 4);
  assert.deepEqual(device.conflicts(), [{ kind: "differ", place: "play/notes", values: ["South", "North"] }]);
});

test("a long run of changes that two tabs both hand in is made once", () => {
  const device = new Device(ida({ play: { coins: 0 } }));
  const changes = Array.from({ length: 300 }, (_, before) =>
    changeOf({ [IDA]: { effects: [{ place: "play/coins", before, after: before + 1, by: 1 }] } }),
  );
  device.apply(...changes);
  device.apply(...changes);
  assert.equal(device.at("play/coins"), 300);
});

test("replacing takes the player's experience along, and leaves no conflict", () => {
  const player = new Device(ida({ player: "sam" }), sam(10));
  const gm = player.handedOver();
  buy(player, "a", "riding");
  player.set("play/notes", "Mine");
  gm.set("play/notes", "The GM's");
  gm.add("play/hp", -3);
  gm.take(player.file(), "replace");
  assert.deepEqual([gm.kept().data, gm.kept(SAM).data, gm.conflicts()], [player.kept().data, sam(0), []]);
});

test("keeping both leaves the character and the player that were here as they were", () => {
  const player = new Device(ida({ player: "sam" }), sam(10));
  const gm = player.handedOver();
  buy(player, "a", "riding");
  gm.take(player.file(), "both");
  const [, , copy, copiedPlayer] = [...gm.records.values()].map(({ data }) => data);
  assert.deepEqual([gm.kept().data, gm.kept(SAM).data], [ida({ player: "sam" }), sam(10)]);
  assert.deepEqual(copiedPlayer, { ...sam(0), id: (copy as Character).player, name: "Sam (copy)" });
});

test("copies of a character and of its party have the cards that it held", () => {
  const held = (holder: string) => ({ "marsh/omens": { rows: "1,2,3", drawn: [0], hands: { [holder]: [2] } } });
  const { id } = ida();
  const party: Party = { format: 1, kind: "party", id: "watch", name: "Watch", members: [id], decks: held(id) };
  const gm = new Device(ida(), party);
  const arrivals = [ida({ decks: held(id) }), party].map((record) => arrivalOf({ record }, gm.records));
  for (const arrival of arrivals) arrival.decision = "both";
  for (const parts of partsFor(arrivals, gm.records)) gm.make(parts);
  const [copy, copiedParty] = [...gm.records.values()].slice(2).map(({ data }) => data) as [Character, Party];
  assert.deepEqual([copy.decks, copiedParty.decks], [held(copy.id), held(copy.id)]);
});

test("a second file with no past replaces the first one's values, and keeps what was done here", () => {
  const player = new Device(ida({ choices: { name: "Ida", grit: 1, rope: true }, play: { hp: 10 } }));
  const gm = new Device();
  const first = player.file(false);
  gm.take(first);
  gm.add("play/hp", -3);
  player.set("choices/grit", 2);
  player.set("choices/rope", undefined);
  gm.take(player.file(false));
  assert.deepEqual(gm.take(first), ["older"]);
  assert.deepEqual([gm.kept().data, gm.conflicts()], [ida({ choices: { name: "Ida", grit: 2 }, play: { hp: 7 } }), []]);
});

test("a record that another program has edited is taken as having no past", () => {
  const device = new Device(ida());
  device.add("play/hp", -3);
  const [{ record, replica }] = recordsIn(device.file().replace('"Ida"', '"Joss"'));
  assert.deepEqual([(record as Character).choices.name, replica], ["Joss", undefined]);
});

test("changes that are damaged or of a later format are refused", () => {
  const device = new Device(ida());
  device.add("play/hp", -3);
  const spoil = (how: (past: Record<string, unknown>, changes: Record<string, unknown>) => void): string => {
    const file = JSON.parse(device.file());
    how(file.changes[IDA], file.changes);
    return JSON.stringify(file);
  };
  const write = { writer: device.kept().writer, n: 1, value: 1 };
  const spoilt = [
    ...["seen", "writes", "cells"].flatMap((key) =>
      [null, "x", [[]], [99]].map((junk) => spoil((past) => Object.assign(past, { [key]: junk }))),
    ),
    ...[null, { writes: 1 }, { writes: [null] }, { writes: [write] }, { writes: [{ ...write, n: 9, value: 7 }] }].map(
      (cell) => spoil((past) => Object.assign(past, { cells: { "play/hp": cell } })),
    ),
  ];
  for (const file of spoilt) assert.throws(() => recordsIn(file), Refusal, file);
  assert.throws(
    () => recordsIn(spoil((_, changes) => Object.assign(changes, { format: 3 }))),
    /newer Rulebinder, in format 3/,
  );
});
