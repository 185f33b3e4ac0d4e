import assert from "node:assert/strict";
import { test } from "node:test";
import { labelRows, ticks } from "../../overrides/scripts/odds/scale.ts";

test("an axis is marked in round steps that cover its values", () => {
  assert.deepEqual(ticks(3, 18, 4), [0, 5, 10, 15, 20]);
  assert.deepEqual(ticks(-7, 12, 2), [-10, 0, 10, 20]);
});

test("float error adds no mark and shows in none", () => {
  assert.deepEqual(ticks(0, 0.1 + 0.2, 4), [0, 0.1, 0.2, 0.3]);
});

test("an axis of whole numbers has no fractions", () => {
  assert.deepEqual(ticks(0, 2, 10, 1), [0, 1, 2]);
});

test("among crowded labels the words are kept, the tallest on the first row", () => {
  const rows = labelRows(["yes", "no", "3", "4", "5", "6"], [35, 65, 1, 2, 3, 4], 2);
  assert.deepEqual(Object.fromEntries(rows), { 0: 1, 1: 0, 3: 0, 5: 0 });
});
