/** A project's files, and the differences between two versions of a text. */

export type Content = string | Uint8Array;
export type Files = Map<string, Content>;
/** Null takes a file away. */
export type Changes = Map<string, Content | null>;
export type Splice = [from: number, to: number, insert: string];

const TEXT = /\.(ya?ml|md|txt|json)$|(^|\/)\.gitignore$/i;

/** What is not UTF-8 stays as it is, and the loader says so. */
export function contentOf(path: string, bytes: Uint8Array): Content {
  try {
    return TEXT.test(path) ? new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes) : bytes;
  } catch {
    return bytes;
  }
}

export function contentsOf(files: Iterable<[string, Uint8Array]>): Files {
  return new Map([...files].map(([path, bytes]) => [path, contentOf(path, bytes)]));
}

export function isSame(one: Content | null | undefined, other: Content | null | undefined): boolean {
  if (!one || !other || typeof one === "string" || typeof other === "string") return (one ?? null) === (other ?? null);
  return one.length === other.length && one.every((byte, at) => byte === other[at]);
}

export function spliceBetween(old: string, now: string): Splice {
  const most = Math.min(old.length, now.length);
  let start = 0;
  let end = 0;
  while (start < most && old.charCodeAt(start) === now.charCodeAt(start)) start++;
  while (end < most - start && old.charCodeAt(old.length - 1 - end) === now.charCodeAt(now.length - 1 - end)) end++;
  return [start, old.length - end, now.slice(start, now.length - end)];
}

export function spliced(text: string, [from, to, insert]: Splice): string {
  return text.slice(0, from) + insert + text.slice(to);
}

/** Both changes, if a line break lies between them. */
export function merged(base: string, ours: string, theirs: string): string | undefined {
  const [first, second] = [spliceBetween(base, ours), spliceBetween(base, theirs)].sort((a, b) => a[0] - b[0]);
  const isApart = first[1] <= second[0] && base.slice(first[1], second[0]).includes("\n");
  return isApart ? spliced(spliced(base, second), first) : undefined;
}
