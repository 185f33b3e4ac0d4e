/**
 * Changes that are under way. A transaction or a worker dies with its tab, but a write to localStorage is over before
 * the tap's handler returns; so each change waits here, and whichever tab opens next finishes what is left.
 */

import { newId } from "../../common/ids";
import { storageName } from "../../site";
import type { Change } from "../changes/change";
import { type OldChange, upgradedChange } from "../changes/format-1";
import type { Question } from "../link";

/** A change that only the core can work out. Its answer takes its place here, under the same id. */
export type Asked = {
  id: string;
  character: string;
  /** Whose values to send, if not those of the character's own player. */
  player?: string;
  label: string;
  /** With its seed and its time, so that it comes out the same whichever tab asks. */
  request: Question;
};

export type Entry = Change | Asked;

/** The first is written. Format 1 had the other two. */
const NAMES = ["changes", "unsaved", "unanswered"];

const keyOf = (id: string, name = "changes"): string => `${storageName(name)}:${id}`;

let latest = 0;

/** Ids sort in the order that they were made. */
export function newChangeId(): string {
  latest = Math.max(latest + 1, Date.now());
  return `${latest}-${newId()}`;
}

/** Whether it could be noted. With storage full or forbidden, the change is still worth trying. */
export function note(entry: Entry): boolean {
  try {
    localStorage.setItem(keyOf(entry.id), JSON.stringify(entry));
    return true;
  } catch {
    return false;
  }
}

export function strike(id: string): void {
  try {
    for (const name of NAMES) localStorage.removeItem(keyOf(id, name));
  } catch {
    // Storage is forbidden, so it was never noted.
  }
}

function read(key: string): Entry[] {
  const entry = JSON.parse(localStorage.getItem(key) ?? "null") as Entry | OldChange | (Asked & OldChange) | null;
  if (!entry || !("stamp" in entry)) return entry ? [entry] : [];
  return ["request" in entry ? { ...entry, id: entry.stamp } : upgradedChange(entry)];
}

export function leftOver(): Entry[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => NAMES.some((name) => key.startsWith(keyOf("", name))));
    return keys.flatMap(read).sort((a, b) => (a.id < b.id ? -1 : 1));
  } catch {
    return [];
  }
}
