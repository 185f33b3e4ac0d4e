/** The kinds of record that are saved, and the checks that one from outside must pass. */

import { isObject, type JsonObject, member } from "../../common/json";
import type { Character, LedgerEntry, Player, SavedPile } from "../../core";
import { nestsDeeperThan } from "./json";
import { type DeviceDeck, type Encounter, type Journal, type JournalPage, TABLE_KINDS } from "./table-records";

/** Of a record, and of the file or code around it. */
export const FORMAT = 1;
/** Of what is kept and sent beside a record, so that its copies merge. */
export const CHANGES_FORMAT = 2;
const RECORD_BYTES = 256_000;
const RECORD_DEPTH = 12;
const ID = /^[\w-]{1,80}$/;

export type { Character, LedgerEntry, Player };
export type Party = {
  format: number;
  kind: "party";
  id: string;
  name: string;
  members: string[];
  decks?: Record<string, SavedPile>;
};
export type Saved = Character | Player | Party | Encounter | Journal | JournalPage | DeviceDeck;
export type Kind = Saved["kind"];
export type OfKind<K extends Kind> = Extract<Saved, { kind: K }>;

/** Why a file, link or code was not taken, in words for the player. */
export class Refusal extends Error {}

export function keyOf({ kind, id }: { kind: Kind; id: string }): string {
  return `${kind}/${id}`;
}

export function isNewer(record: Saved): boolean {
  return record.format > FORMAT;
}

export function nameOf(record: Saved): string {
  const given = record.kind === "deck" ? record.deck : member(record, "name");
  const name = record.kind === "character" ? (record.play?.name ?? record.choices?.name) : given;
  return (typeof name === "string" && name.trim()) || `Unnamed ${record.kind}`;
}

export function refuseNewer(format: unknown, known = FORMAT): void {
  if (typeof format === "number" && format > known) {
    throw new Refusal(
      `This was saved by a newer Rulebinder, in format ${format}; this site reads format ${known}. ` +
        "Update the site, or open it where it was made.",
    );
  }
}

const isText = (value: unknown): value is string => typeof value === "string";
const isId = (value: unknown): boolean => isText(value) && ID.test(value);
const isGiven = (value: unknown): boolean => isText(value) && value !== "" && value.length <= 200;
const isLedgerEntry = (entry: unknown): boolean => isObject(entry) && isText(entry.id) && isText(entry.text);

/**
 * A part of a record that merges member by member: a map, or a list of ids or of things that have an `id`. Clearing a
 * value of a layer that is `inPlay` conflicts with another copy's change to it.
 */
export type Layer = { listed?: true; inPlay?: true; optional?: true };

type Definition = {
  /** Its list in a file. */
  plural: string;
  /** The most that one may hold, and the most of them in a file, where these are not the usual. */
  bytes?: number;
  most?: number;
  /** Any other key holds one value. */
  layers: Record<string, Layer>;
  shape: Record<string, (value: unknown) => boolean>;
};

/** Storing, merging, history and files all follow from this. */
export const KINDS: Record<Kind, Definition> = {
  character: {
    plural: "characters",
    layers: {
      choices: {},
      rolls: {},
      play: { inPlay: true },
      exceptions: {},
      allowed: { optional: true },
      decks: { optional: true },
      ledger: { listed: true },
    },
    shape: {
      game: isGiven,
      builder: isGiven,
      player: (value) => value === undefined || isId(value),
      choices: isObject,
      rolls: isObject,
      play: isObject,
      exceptions: isObject,
      ledger: (value) => Array.isArray(value) && value.every(isLedgerEntry),
    },
  },
  player: { plural: "players", layers: { values: { inPlay: true } }, shape: { name: isText, values: isObject } },
  party: {
    plural: "parties",
    layers: { members: { listed: true }, decks: { optional: true } },
    shape: { name: isText, members: (value) => Array.isArray(value) && value.every(isId) },
  },
  ...TABLE_KINDS,
};

/** The layers that a record always has, although a file that was written by hand may leave them out. */
export function emptyLayers(kind: Kind): JsonObject {
  const always = Object.entries(KINDS[kind]?.layers ?? {}).filter(([, { optional }]) => !optional);
  return Object.fromEntries(always.map(([name, { listed }]) => [name, listed ? [] : {}]));
}

/** The same value, with every key that this version does not know, once it is seen to be a `kind`. */
export function checked(given: unknown, kind: Kind): Saved {
  if (!isObject(given)) throw new Refusal(`This is damaged: one ${kind} in it is not a ${kind} at all.`);
  refuseNewer(given.format);
  const value: JsonObject = { kind, ...emptyLayers(kind), ...given };
  const shape = {
    format: (format: unknown) => format === FORMAT,
    kind: (stated: unknown) => stated === kind,
    id: isId,
    ...KINDS[kind].shape,
  };
  for (const [key, fits] of Object.entries(shape)) {
    if (!fits(value[key])) throw new Refusal(`This is damaged: a ${kind}’s “${key}” is missing or unreadable.`);
  }
  if (nestsDeeperThan(value, RECORD_DEPTH)) throw new Refusal(`This is damaged: a ${kind} is nested too deeply.`);
  const { bytes = RECORD_BYTES } = KINDS[kind];
  if (JSON.stringify(value).length > bytes) {
    throw new Refusal(`A ${kind} in this is too large: the limit is ${bytes / 1000} KB each.`);
  }
  return value as unknown as Saved;
}
