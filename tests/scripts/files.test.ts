/** Files and codes: what is wrong is refused with its reason, and what is right is read however it arrives. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { codeOf, recordsInText } from "../../overrides/scripts/characters/keeping/codes";
import { contentsOfFile } from "../../overrides/scripts/characters/keeping/files";
import { Refusal } from "../../overrides/scripts/characters/keeping/records";
import { ida } from "./devices";

const fileWith = (characters: object[], format = 1): string =>
  JSON.stringify({ rulebinder: "characters", format, characters });
const codeWith = (data: string | Buffer): string => `rb1.${deflateSync(data, { level: 9 }).toString("base64url")}.z`;

const GOOD = fileWith([ida()]);
const CODE = codeWith(GOOD);

const BAD_FILES: Record<string, [content: string | Buffer, reason: string]> = {
  empty: ["", "is empty"],
  truncated: [GOOD.slice(0, -20), "cut short"],
  "a picture": [Buffer.from("\x89PNG\r\n\x1a\n\0\0", "latin1"), "not a Rulebinder character file"],
  "other JSON": ['{"name": "Ida"}', "not a Rulebinder character file"],
  oversized: [" ".repeat(20_000_001), "the limit is 20 MB"],
  "oversized character": [fileWith([ida({ play: { notes: "x".repeat(300_000) } })]), "the limit is 256 KB"],
  "newer file": [fileWith([ida()], 2), "newer Rulebinder, in format 2"],
  "newer character": [fileWith([ida(), ida({ id: "next", format: 3 })]), "newer Rulebinder, in format 3"],
  "wrong shape": [fileWith([ida(), { ...ida({ id: "odd" }), choices: [1] }]), "“choices” is missing or unreadable"],
  "path for an id": [fileWith([ida({ id: "../../x" })]), "“id” is missing or unreadable"],
  "one id twice": [fileWith([ida(), ida({ choices: { name: "Joss" } })]), "one id twice"],
  deep: [GOOD.replace('"Ida"', "[".repeat(50_000) + "]".repeat(50_000)), "nested too deeply"],
};

const BAD_CODES: Record<string, [code: string, reason: string]> = {
  truncated: [CODE.slice(0, -30), "cut short or damaged"],
  altered: [CODE.slice(0, 40) + CODE.slice(40).toUpperCase(), "cut short or damaged"],
  "no code": ["hello", "no character code"],
  "bare prefix": ["rb1.", "cut short or damaged"],
  newer: [CODE.replace("rb1.", "rb2."), "newer Rulebinder, in format 2"],
  bomb: [codeWith(Buffer.alloc(60_000_000, " ")), "unpacks to over 2 MB"],
  oversized: [`rb1.${"A".repeat(100_004)}`, "too large"],
};

const refused = (reading: Promise<unknown>, reason: string): Promise<void> =>
  assert.rejects(reading, (error) => error instanceof Refusal && error.message.includes(reason));

for (const [name, [content, reason]] of Object.entries(BAD_FILES)) {
  test(`a bad file is refused with its reason: ${name}`, () =>
    refused(contentsOfFile(new File([content], "file.json")), reason));
}

for (const [name, [code, reason]] of Object.entries(BAD_CODES)) {
  test(`a bad code is refused with its reason: ${name}`, () => refused(recordsInText(code), reason));
}

test("a code is read from a link, from a quoted mail and as the text of a file", async () => {
  const record = ida({ play: { notes: "Épée, 剣 and 🗡" } });
  const code = await codeOf([{ record }]);
  const mail = `Here she is:\n> ${code.slice(0, 60)}\r\n> ${code.slice(60)}. Have fun!`;
  for (const text of [`https://rules.example/tools/characters/#/take/${code}`, mail, fileWith([record])]) {
    assert.deepEqual(await recordsInText(text), [{ record, replica: undefined }]);
  }
});
