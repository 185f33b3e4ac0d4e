/** A journal's lines, which are spread over its pages. It needs no page of the site. */

import type { JournalPage, Line } from "../characters/keeping/table-records";

export type Placed = { line: Line; page: string };

const newest = new WeakMap<JournalPage, string>();

function newestOn(page: JournalPage): string {
  const at =
    newest.get(page) ??
    page.lines
      .map(({ at }) => at)
      .sort()
      .at(-1) ??
    "";
  newest.set(page, at);
  return at;
}

export const newestFirst = (pages: JournalPage[]): JournalPage[] =>
  [...pages].sort((a, b) =>
    newestOn(a) === newestOn(b) ? (a.id < b.id ? 1 : -1) : newestOn(a) < newestOn(b) ? 1 : -1,
  );

/**
 * The latest `count` that pass, newest first. It reads only the pages that could hold them, although two devices'
 * pages may overlap in time.
 */
export function latestLines(
  pages: JournalPage[],
  count: number,
  passes: (line: Line) => boolean = () => true,
): Placed[] {
  const byTime = (a: Placed, b: Placed): number => (a.line.at === b.line.at ? 0 : a.line.at < b.line.at ? 1 : -1);
  let found: Placed[] = [];
  for (const page of newestFirst(pages)) {
    if (found.length >= count) {
      found = found.sort(byTime).slice(0, count);
      if (newestOn(page) <= (found.at(-1)?.line.at ?? "")) break;
    }
    for (const line of [...page.lines].reverse()) if (passes(line)) found.push({ line, page: page.id });
  }
  return found.sort(byTime).slice(0, count);
}

/** By the device's own calendar: "2031-04-09". */
export function dayOf(at: string): string {
  const date = new Date(at);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()]
    .map((part) => String(part).padStart(2, "0"))
    .join("-");
}
