/** Encounters and journals at and past their limits, in a process that is ended if it takes too much. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { contentsIn, contentsOfFile } from "../../overrides/scripts/characters/keeping/files";
import type { Journal, JournalPage } from "../../overrides/scripts/characters/keeping/table-records";
import { asMarkdown } from "../../overrides/scripts/journals/exporting";
import { latestLines } from "../../overrides/scripts/journals/lines";
import { inlines, plainText } from "../../overrides/scripts/journals/markdown";

const SECONDS = 10;
const MEGABYTES = 400;

const many = <T>(count: number, one: (at: number) => T): T[] => Array.from({ length: count }, (_, at) => one(at));
const byId = (count: number, value: object): object => Object.fromEntries(many(count, (at) => [at, value]));
const letters = (count: number): string => "x".repeat(count);
const lines = (count: number, text = "x") =>
  many(count, (at) => ({ id: `${at}`, at: "2031-04-09", kind: "note", text }));

const HEAD = { format: 1, id: "a", name: "", game: "" };
const fileOf = (lists: object): string => JSON.stringify({ rulebinder: "characters", ...lists }, null, 1);
const encounter = (more: object): string => fileOf({ encounters: [{ ...HEAD, round: 0, turn: "", ...more }] });
const journal = (more: object): string => fileOf({ journals: [{ ...HEAD, ...more }] });
const pages = (count: number, more: object): string =>
  fileOf({
    journals: [HEAD],
    "journal-pages": many(count, (at) => ({ format: 1, id: `${at}`, journal: "a", ...more })),
  });
const place = (text: string): object => ({ name: "x", kind: "place", text });

/** A file with this many, the most that is taken, and the least that is refused if that is not one more. */
const LIMITS: Record<string, [file: (count: number) => string, most: number, over?: number]> = {
  fighters: [(count) => encounter({ fighters: byId(count, { name: "x" }) }), 400],
  "letters in a name": [(count) => encounter({ fighters: byId(1, { name: letters(count) }) }), 200],
  "bytes in an encounter": [(count) => encounter({ marks: { "a/note": letters(count) } }), 1_999_000, 2_000_000],
  clocks: [(count) => journal({ clocks: byId(count, { name: "x", size: 4 }) }), 400],
  segments: [(size) => journal({ clocks: byId(1, { name: "x", size }) }), 24],
  "people and places": [(count) => journal({ kept: byId(count, place("")) }), 2000],
  "letters about a place": [(count) => journal({ kept: byId(1, place(letters(count))) }), 10_000],
  "bytes in a journal": [(count) => journal({ kept: byId(count, place(letters(10_000))) }), 590, 600],
  "letters in a line": [(count) => pages(1, { lines: lines(1, letters(count)) }), 10_000],
  "bytes in a page": [(count) => pages(1, { lines: lines(count, letters(10_000)) }), 290, 300],
};

async function tryEachLimit(): Promise<void> {
  for (const [name, [file, most, over = most + 1]] of Object.entries(LIMITS)) {
    assert.ok(contentsIn(file(most)).sent.length > 0, name);
    assert.throws(() => contentsIn(file(over)), /too large|unreadable/, name);
  }

  assert.throws(() => contentsIn(fileOf({ "journal-pages": many(20_001, () => 0) })), /the limit is 20000/);
  const ofSize = (size: number): File =>
    Object.defineProperty(new File([journal({})], "a.json"), "size", { value: size });
  assert.equal((await contentsOfFile(ofSize(200_000_000))).sent.length, 1);
  await assert.rejects(contentsOfFile(ofSize(200_000_001)), /the limit is 200 MB/);

  const [full, ...rest] = contentsIn(pages(400, { lines: lines(50, "*Fog*") })).sent.map(({ record }) => record);
  const all = latestLines(rest as JournalPage[], Infinity).map(({ line }) => line);
  const exported = asMarkdown(full as Journal, "", all, (name) => ({ name, to: "note" }));
  assert.equal(exported.match(/Fog/g)?.length, 20_000);

  for (const unclosed of ["*a ", "**a ", "_a ", "[[", "[a](", "`", "1d", "***a", "*"]) {
    const text = unclosed.repeat(10_000 / unclosed.length);
    assert.equal(plainText(inlines(text)).replaceAll("*", ""), text.replaceAll("*", ""));
  }
}

if (process.env.CAPPED) await tryEachLimit();
else {
  test("each limit of a file, a journal and a line holds within the caps", {
    skip: process.platform !== "linux",
  }, () => {
    const node = [process.execPath, `--max-old-space-size=${MEGABYTES}`, fileURLToPath(import.meta.url)];
    const env = { ...process.env, CAPPED: "yes" };
    const { status, stderr } = spawnSync("sh", ["-c", `ulimit -t ${SECONDS}; exec "$@"`, "sh", ...node], { env });
    assert.equal(status, 0, String(stderr));
  });
}
