/** Earlier versions. Each holds what the files were before one run of changes, so the oldest can simply be dropped. */

import { type Changes, type Content, spliceBetween } from "./content";

export interface Version {
  key: string;
  at: number;
  /** What was done. */
  label: string;
  size: number;
}

export type Before = [path: string, content: Content | null][];

export const MOST_VERSIONS = 200;
export const MOST_KEPT_BYTES = 50_000_000;
const RUN_MS = 180_000;
const FEW_LETTERS = 40;

/** Typing goes on in one version for some minutes, but never past losing more than a few words. */
export function continues(last: Version | undefined, label: string, before: Before, after: Changes): boolean {
  const losesLittle = ([path, old]: Before[number]): boolean => {
    const now = after.get(path);
    if (typeof old !== "string" || typeof now !== "string") return old === null;
    const [from, to, insert] = spliceBetween(old, now);
    return (
      to - from <= FEW_LETTERS ||
      old
        .slice(from, to)
        .split(/\s+/)
        .every((word) => insert.includes(word))
    );
  };
  return (
    last?.label === label && label.startsWith("Edited") && Date.now() - last.at < RUN_MS && before.every(losesLittle)
  );
}

export function sizeOf(before: Before): number {
  return before.reduce((sum, [, content]) => sum + (content?.length ?? 0), 0);
}

/** How many of the oldest must go. The latest never does. */
export function surplus(versions: Version[], room = MOST_KEPT_BYTES): number {
  let left = room;
  const last = versions.findLastIndex(({ size }, at) => {
    left -= size;
    return left < 0 || versions.length - at > MOST_VERSIONS;
  });
  return Math.min(last + 1, versions.length - 1);
}

/** What takes a project back past these versions, which are given oldest first. */
export function undoing(befores: Before[]): Changes {
  return new Map(befores.toReversed().flat());
}
