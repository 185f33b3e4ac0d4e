import assert from "node:assert/strict";
import { test } from "node:test";
import { needsOf, outlineOf } from "../../overrides/scripts/engine/outline";
import { withSameDice } from "../../overrides/scripts/engine/same-dice";

const bytes = (text: string) => new TextEncoder().encode(text);

test("a game's file is cut at its tabs", async () => {
  const file = bytes('{"needs":["hills"]\t,"entries":[{"rows":\t["é"]\t},{"items":\t[2]\t}]}');
  const { outline, list } = outlineOf(file);
  const [table, catalogue] = JSON.parse(outline).entries;
  assert.deepEqual([await needsOf(new Blob([file])), list(table.rows), list(catalogue.items)], [["hills"], '["é"]', "[2]"]);
});

test("a file with no tabs is read whole, and a host's page of apology is refused", async () => {
  const text = '{"needs":[],"entries":[]}';
  assert.deepEqual([await needsOf(new Blob([text])), outlineOf(bytes(text)).outline], [[], text]);
  await assert.rejects(needsOf(new Blob(["<html>\t</html>"])));
});

test("a request that is begun again throws the same dice, and the next request does not", () => {
  const draw = () => crypto.getRandomValues(new Uint8Array(16)).join();
  const sameDice = withSameDice();
  const first = sameDice(draw);
  const [again, further] = sameDice(() => [draw(), draw()]);
  assert.equal(again, first);
  assert.equal(new Set([first, further, withSameDice()(draw), draw()]).size, 4);
});
