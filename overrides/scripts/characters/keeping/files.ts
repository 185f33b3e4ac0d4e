/** The character file: the same shape for one character, a party or everything. */

import { isObject, type JsonObject, member } from "../../common/json";
import { packed, unpacked } from "../changes/packing";
import type { Replica } from "../changes/replica";
import { nestsDeeperThan } from "./json";
import {
  CHANGES_FORMAT,
  checked,
  FORMAT,
  isNewer,
  KINDS,
  type Kind,
  keyOf,
  Refusal,
  refuseNewer,
  type Saved,
} from "./records";

/** A record on its way between devices. With no replica its past is unknown. */
export type Sent = { record: Saved; replica?: Replica };

/** What a backup holds besides records. */
export type Settings = { pins: JsonObject[]; options: Record<string, JsonObject> };
export type Contents = { sent: Sent[]; settings?: Settings | undefined };

/** Of the `backup` key, which holds the settings. */
const BACKUP_FORMAT = 1;
const MOST_SETTINGS_LETTERS = 500_000;
const BACKUP_BYTES = 200_000_000;
const FILE_BYTES = 20_000_000;
const FILE_RECORDS = 2000;
const LISTS = (Object.keys(KINDS) as Kind[]).map((kind) => ({ kind, ...KINDS[kind] }));

/** The records are as format 1 has them, so a program or a release that knows nothing of `changes` still reads it. */
export function fileOf(sent: Sent[], settings?: Settings): object {
  const records = sent.map(({ record }) => record);
  const lists = LISTS.map(({ kind, plural }) => [plural, records.filter((record) => record.kind === kind)] as const);
  const pasts = sent.flatMap(({ record, replica }) => {
    const past = replica && !isNewer(record) && packed(replica);
    return past ? [[keyOf(record), past] as const] : [];
  });
  return {
    rulebinder: "characters",
    format: FORMAT,
    ...(settings && { backup: { format: BACKUP_FORMAT, ...settings } }),
    ...Object.fromEntries(lists.filter(([, list]) => list.length)),
    ...(pasts.length > 0 && { changes: { format: CHANGES_FORMAT, ...Object.fromEntries(pasts) } }),
  };
}

function parse(text: string): unknown {
  if (text.trim() === "") throw new Refusal("This is empty. Export it again from where it was made.");
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(
      text.trimStart().startsWith("{")
        ? "This is cut short or damaged. Export it again from where it was made."
        : "This is not a Rulebinder character file. Choose one that ends in .json and came from Export.",
    );
  }
}

function settingsIn(backup: unknown): Settings | undefined {
  if (backup === undefined) return undefined;
  refuseNewer(member(backup, "format"), BACKUP_FORMAT);
  const { pins = [], options = {} } = isObject(backup) ? backup : { pins: null };
  const isPin = (pin: unknown): boolean =>
    isObject(pin) && typeof pin.entry === "string" && typeof pin.name === "string";
  const fits = Array.isArray(pins) && pins.every(isPin) && isObject(options) && Object.values(options).every(isObject);
  if (!fits || nestsDeeperThan(backup, 8) || JSON.stringify(backup).length > MOST_SETTINGS_LETTERS) {
    throw new Refusal("This is damaged: its pins or its game options cannot be read.");
  }
  return { pins, options } as Settings;
}

export const recordsIn = (text: string): Sent[] => contentsIn(text).sent;

export function contentsIn(text: string): Contents {
  const file = parse(text);
  if (isObject(file) && file.kind === "character") return { sent: [{ record: checked(file, "character") }] };
  if (!isObject(file) || !(file.rulebinder === "characters" || Array.isArray(file.characters))) {
    throw new Refusal("This is not a Rulebinder character file. Choose one that came from Export.");
  }
  refuseNewer(file.format);
  refuseNewer(member(file.changes, "format"), CHANGES_FORMAT);
  const records = LISTS.flatMap(({ kind, plural, most = FILE_RECORDS }) => {
    const list = file[plural] ?? [];
    if (!Array.isArray(list)) throw new Refusal(`This is damaged: its “${plural}” are not a list.`);
    if (list.length > most) throw new Refusal(`This is too large: the limit is ${most} ${plural}.`);
    return list.map((record) => checked(record, kind));
  });
  const settings = settingsIn(file.backup);
  if (records.length === 0 && !settings) throw new Refusal("There are no characters in this.");
  if (new Set(records.map(keyOf)).size < records.length) throw new Refusal("This is damaged: it uses one id twice.");
  const sent = records.map((record) => ({ record, replica: unpacked(record, member(file.changes, keyOf(record))) }));
  return { sent, settings };
}

/** Years of journals make a large backup, which says what it is in its first lines. */
export async function contentsOfFile(file: File): Promise<Contents> {
  const isLong = file.size > FILE_BYTES && /"(backup|journals)": [[{]/.test(await file.slice(0, 200).text());
  const most = isLong ? BACKUP_BYTES : FILE_BYTES;
  if (file.size > most)
    throw new Refusal(`This file is too large to be a character file: the limit is ${most / 1e6} MB.`);
  return contentsIn(await file.text());
}
