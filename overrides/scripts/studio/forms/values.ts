/** The values that a form edits, and the place of each in its entry. */

import type { KeyPath, Yaml } from "../../core";

export type Value = Yaml | null;
export type Pairs = [string, Yaml][];

export const pairsOf = (value: Value): Pairs | undefined =>
  value && typeof value === "object" && "pairs" in value ? value.pairs : undefined;

export const membersOf = (value: Value): Yaml[] | undefined =>
  value && typeof value === "object" && "members" in value ? value.members : undefined;

export const under = (value: Value, key: string): Value => pairsOf(value)?.find(([own]) => own === key)?.[1] ?? null;

export function textsIn(value: Value): string[] {
  if (typeof value === "string") return [value];
  return (membersOf(value) ?? pairsOf(value)?.flat() ?? []).flatMap(textsIn);
}

/** As it would be typed into one box. */
export function textOf(value: Value): string {
  return typeof value === "string" ? value : (value?.source ?? textsIn(value).join(", "));
}

export function wordsOf(value: Value): string[] {
  return (
    membersOf(value)?.map(textOf) ??
    textOf(value)
      .split(",")
      .map((word) => word.trim())
      .filter(Boolean)
  );
}

/** A name as an id, which is empty if none of its letters can be in one. */
export function slug(name: string): string {
  const bare = name
    .normalize("NFKD")
    .replace(/\p{M}|['’]/gu, "")
    .toLowerCase();
  return (bare.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 60).replace(/-$/, "");
}

export const nameFor = (id: string): string => id.replace(/[-_]/g, " ").replace(/^./, (letter) => letter.toUpperCase());

export function unused(wanted: string, taken: string[]): string {
  let key = wanted;
  for (let number = 2; taken.includes(key); number++) key = `${wanted}-${number}`;
  return key;
}

export function moved<T>(members: T[], from: number, to: number): T[] {
  return members.toSpliced(from, 1).toSpliced(Math.max(0, to), 0, members[from]);
}

/** Null takes the key or the member away. */
export function withValue(outer: Value, [step, ...rest]: KeyPath, value: Value): Value {
  if (step === undefined) return value;
  if (typeof step === "number") {
    const members = [...(membersOf(outer) ?? [])];
    const inner = withValue(members[step] ?? null, rest, value);
    members.splice(step, 1, ...(inner === null ? [] : [inner]));
    return { members };
  }
  const pairs = [...(pairsOf(outer) ?? [])];
  const at = pairs.findIndex(([key]) => key === step);
  const inner = withValue(under(outer, step), rest, value);
  pairs.splice(at < 0 ? pairs.length : at, 1, ...(inner === null ? [] : [[step, inner] as Pairs[number]]));
  return { pairs };
}

const PROSE = ["name", "text", "note", "label", "help", "say", "offer", "unit", "items", "rows"];

/** With a name changed wherever a formula or a list has it, and in the marks of a text. */
export function respelt(value: Yaml, old: string, now: string, isProse = false): Yaml {
  if (typeof value === "string") {
    const word = new RegExp(
      `(?<![\\w.])${old.replace(/[^\p{L}\p{N}_-]/gu, "").replace(/[-_]/g, "[-_]")}(?![\\w(])`,
      "g",
    );
    const spelt = (formula: string) => formula.replace(word, () => now.replaceAll("-", "_"));
    return isProse ? value.replace(/\[\[value:[^\]|]*/g, spelt) : spelt(value);
  }
  if ("members" in value) return { members: value.members.map((each) => respelt(each, old, now, isProse)) };
  return { pairs: value.pairs.map(([key, each]) => [key, respelt(each, old, now, isProse || PROSE.includes(key))]) };
}

export class Place {
  constructor(
    readonly value: Value,
    /** From the top of the file, for finding its faults. */
    readonly path: KeyPath,
    readonly set: (value: Value) => void,
    private readonly send: (path: KeyPath, value: Value) => void,
  ) {}

  /** With a bare value under the key that it is `short` for. */
  pairs(short?: string): Pairs {
    return pairsOf(this.value) ?? (short && this.value ? [[short, this.value]] : []);
  }

  key(key: string, short?: string): Place {
    const [pairs, path] = [this.pairs(short), [...this.path, key]];
    const set = (value: Value): void => {
      if (pairsOf(this.value)) this.send(path, value);
      else this.set(key === short ? (value ?? "") : withValue({ pairs }, [key], value));
    };
    const isBare = key === short && !pairsOf(this.value);
    return new Place(under({ pairs }, key), isBare ? this.path : path, set, this.send);
  }

  member(at: number): Place {
    const path = [...this.path, at];
    return new Place(membersOf(this.value)?.[at] ?? null, path, (value) => this.send(path, value), this.send);
  }
}
