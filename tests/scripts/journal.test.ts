/** The journal's Markdown, its export, and finding its latest lines. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { Journal, JournalPage, Line } from "../../overrides/scripts/characters/keeping/table-records";
import { asMarkdown } from "../../overrides/scripts/journals/exporting";
import { latestLines } from "../../overrides/scripts/journals/lines";
import { blocks, escaped, type Inline, inlines, linkTo, plainText } from "../../overrides/scripts/journals/markdown";
import { seeded } from "./seeded";

const outline = (parts: Inline[]): string =>
  parts
    .map((part) =>
      part.type === "text" ? part.text : `${part.type}(${"inside" in part ? outline(part.inside) : plainText([part])})`,
    )
    .join("");

test("each mark is read, and what only looks like one is text", () => {
  const cases = {
    "**a *b* c** `2d6`": "bold(a italic(b) c) code(2d6)",
    "***Snap.** Bite:* 2d4 + 2.": "italic(bold(Snap.) Bite:) dice(2d4 + 2).",
    "[[Ida]] [[fen/gear.rope|a rope]] [[roll:weather|Sky]]": "link(Ida) link(a rope) dice(Sky)",
    "[a](https://example.org) [b](javascript:x)": "web(a) [b](javascript:x)",
    "snake_case_name 3 * 4 * 5 add6 d6x <b>": "snake_case_name 3 * 4 * 5 add6 d6x <b>",
  };
  for (const [text, read] of Object.entries(cases)) assert.equal(outline(inlines(text)), read);
  assert.deepEqual(
    blocks("# a\nb\nc\n\n- d\n- e\n1. f\n> g\n```\n- h").map(({ type, lines }) => `${type} ${lines.length}`),
    ["heading 1", "paragraph 2", "bullets 2", "numbers 1", "quote 1", "code 1"],
  );
});

const JOURNAL: Journal = {
  format: 1,
  kind: "journal",
  id: "j",
  name: "The road",
  game: "",
  clocks: { c: { name: "Night", size: 4 } },
  ticks: { c: 1 },
  kept: { k: { name: "The miller", kind: "person", text: "Owes us." } },
};
const lineOf = (text: string, kind: Line["kind"] = "note"): Line => ({
  id: text,
  at: "2031-04-09T12:00:00",
  kind,
  text,
});

test("any text is read, escaped words and links come back as they were, and no export holds HTML", () => {
  const pieces = [
    ..."*_`[]()|\\#>-<\n @/",
    "**",
    "[[",
    "]]",
    "```",
    "2d6",
    "roll:",
    "https://a",
    "<img>",
    "é",
    "1.",
    "x",
  ];
  const next = seeded(15);
  for (let round = 0; round < 1500; round++) {
    const text = Array.from({ length: next(25) }, () => pieces[next(pieces.length)]).join("");
    const words = `x${text}x`;
    assert.equal(plainText(inlines(escaped(words))), words.replace(/\s+/g, " "), words);
    const label = words.replace(/[[\]\s]+/g, " ");
    const target = `fen/${words.replace(/[[\]|\s]/g, "")}`;
    assert.deepEqual(inlines(linkTo(`fen/${words}`, words)), [{ type: "link", target, text: label }], words);
    const named: Journal = {
      ...JOURNAL,
      clocks: { c: { name: text, size: 4 } },
      kept: { k: { name: text, kind: "place", text } },
    };
    const to = (["note", "heading", "web"] as const)[round % 3];
    const file = asMarkdown(named, "", [lineOf(text)], (name) => ({ name, to }));
    const prose = file.replace(/^```text\n[\s\S]*?^```$/gm, "").replace(/\\./g, "");
    assert.doesNotMatch(prose, /</, text);
  }
});

test("an export has dates as headings, rolls as quotations, and links that Obsidian follows", () => {
  const lines = [lineOf("Met [[The miller]] and [[@k3|Ida]] for $5 #fun"), lineOf("**Sky**: Fog\n- a", "roll")];
  const file = asMarkdown(JOURNAL, "Fen", lines, (target) =>
    target === "@k3" ? { name: "Ida", to: "note" } : { name: target, to: "heading" },
  );
  assert.deepEqual(file.trim().split("\n\n"), [
    '---\ntitle: "The road"\ngame: "Fen"\n---',
    "# The road",
    "## 2031-04-09",
    "Met [[#The miller|The miller]] and [[Ida]] for \\$5 \\#fun",
    "> **Sky**: Fog\n>\n> - a",
    "## Clocks",
    "- ●○○○ Night, 1 of 4",
    "## People",
    "### The miller",
    "Owes us.",
  ]);
});

test("the latest lines are those of a plain sort, however pages overlap", () => {
  const next = seeded(7);
  for (let round = 0; round < 200; round++) {
    const pages = Array.from({ length: 6 }, (_, at): JournalPage => {
      const times = Array.from({ length: next(6) }, (_, line) => `${1000 + next(900)}.${at}${line}`);
      return {
        format: 1,
        kind: "journal-page",
        id: `${at}`,
        journal: "j",
        lines: times.map((at) => ({ ...lineOf(at), at })),
      };
    });
    const [all, count] = [pages.flatMap(({ lines }) => lines.map(({ at }) => at)), 1 + next(12)];
    assert.deepEqual(
      latestLines(pages, count).map(({ line }) => line.at),
      all.sort().reverse().slice(0, count),
    );
  }
});
