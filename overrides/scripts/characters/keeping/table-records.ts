/** The records of play at the table: encounters, journals and decks. The manual describes their formats. */

import { isObject, type Json, member } from "../../common/json";
import type { FoeCopy, Moment, SavedPile } from "../../core";

export const MOST_FIGHTERS = 100;
export const MOST_NAME_LETTERS = 200;
export const MOST_LINE_LETTERS = 10_000;
/** A new line rewrites only its own page, however long the journal is. */
export const LINES_ON_A_PAGE = 50;
export const MOST_LINES = 20_000;
export const MOST_CLOCKS = 100;
export const MOST_SEGMENTS = 24;
export const MOST_KEPT = 500;
const MOST_ENCOUNTER_BYTES = 2_000_000;
const MOST_JOURNAL_BYTES = 6_000_000;
const MOST_PAGE_BYTES = 3_000_000;
const MOST_PAGES = 20_000;

type Head<Kind> = { format: number; kind: Kind; id: string };

export type SavedFighter = { name: string; foe?: string; character?: string };
export type SavedCondition = { ends?: Moment; left?: number };

/** `marks`, `tracked`, `limits` and `conditions` are by `fighter/name`, so that each value merges by itself. */
export type Encounter = Head<"encounter"> & {
  name: string;
  /** Empty for one that uses no game's rules. */
  game: string;
  /** 0 until it starts. */
  round: number;
  turn: string;
  ordered?: boolean;
  ended?: string;
  fighters: Record<string, SavedFighter>;
  marks: Record<string, Json>;
  tracked: Record<string, Json>;
  limits: Record<string, number>;
  conditions: Record<string, SavedCondition>;
  foes: Record<string, FoeCopy>;
};

export type Clock = { name: string; size: number };
export type KeptThing = { name: string; kind: "person" | "place"; text: string };

export type Journal = Head<"journal"> & {
  name: string;
  game: string;
  clocks: Record<string, Clock>;
  ticks: Record<string, number>;
  kept: Record<string, KeptThing>;
};

/** Two copies that each filled the last segment add up to more than the clock has. */
export function ticksOf({ ticks }: Journal, id: string, { size }: Clock): number {
  return Math.min(Math.max(Number(member(ticks, id) ?? 0), 0), size);
}

export type Line = { id: string; at: string; kind: "note" | "roll" | "fight" | "clock"; text: string };
export type JournalPage = Head<"journal-page"> & { journal: string; lines: Line[] };

/** A deck, or a table that does not repeat, that neither a character nor a party keeps. */
export type DeviceDeck = Head<"deck"> & { deck: string; pile: SavedPile };

type Fits = (value: unknown) => boolean;

const text =
  (most: number): Fits =>
  (value) =>
    typeof value === "string" && value.length <= most;
const whole =
  (least: number, most: number): Fits =>
  (value) =>
    Number.isSafeInteger(value) && Number(value) >= least && Number(value) <= most;
const maybe =
  (fits: Fits): Fits =>
  (value) =>
    value === undefined || fits(value);
const list =
  (fits: Fits, most = Infinity): Fits =>
  (value) =>
    Array.isArray(value) && value.length <= most && value.every(fits);
const map =
  (fits: Fits, most = Infinity): Fits =>
  (value) =>
    isObject(value) && list(fits, most)(Object.values(value));
const having =
  (keys: Record<string, Fits>): Fits =>
  (value) =>
    isObject(value) && Object.entries(keys).every(([key, fits]) => fits(value[key]));

const isText = text(Infinity);
const isName = text(MOST_NAME_LETTERS);
const isNumber = whole(-Infinity, Infinity);
const isDate: Fits = (value) => text(40)(value) && !Number.isNaN(Date.parse(String(value)));
/** Two copies that were each within a limit must still merge. */
const MERGED = 4;

export const TABLE_KINDS = {
  encounter: {
    plural: "encounters",
    bytes: MOST_ENCOUNTER_BYTES,
    layers: { fighters: {}, marks: {}, tracked: { inPlay: true }, limits: {}, conditions: {}, foes: {} },
    shape: {
      name: isName,
      game: isName,
      round: whole(0, Infinity),
      turn: isName,
      ended: maybe(isDate),
      fighters: map(having({ name: isName, foe: maybe(isText), character: maybe(isName) }), MOST_FIGHTERS * MERGED),
      marks: isObject,
      tracked: isObject,
      limits: map(isNumber),
      conditions: map(having({ ends: maybe(isName), left: maybe(isNumber) })),
      foes: map(having({ lines: list(having({ label: isText, shown: isText })), text: isText, values: isObject })),
    },
  },
  journal: {
    plural: "journals",
    bytes: MOST_JOURNAL_BYTES,
    layers: { clocks: {}, ticks: { inPlay: true }, kept: {} },
    shape: {
      name: isName,
      game: isName,
      clocks: map(having({ name: isName, size: whole(1, MOST_SEGMENTS) }), MOST_CLOCKS * MERGED),
      ticks: map(isNumber),
      kept: map(having({ name: isName, kind: isName, text: text(MOST_LINE_LETTERS) }), MOST_KEPT * MERGED),
    },
  },
  "journal-page": {
    plural: "journal-pages",
    bytes: MOST_PAGE_BYTES,
    most: MOST_PAGES,
    layers: { lines: { listed: true } },
    shape: {
      journal: isName,
      lines: list(having({ id: isName, at: isDate, kind: isName, text: text(MOST_LINE_LETTERS) }), 1000),
    },
  },
  deck: {
    plural: "decks",
    layers: {},
    shape: { deck: isText, pile: having({ drawn: maybe(list(isNumber)), hands: maybe(map(list(isNumber))) }) },
  },
} as const;
