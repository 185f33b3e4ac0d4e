/** Finds foes in the words of a result, such as "3 wolves" or "2d4 wolves". It needs no page. */

import type { Foe } from "./rules";

/** A stretch of a result. `entry` is the item that it links to. */
export interface Words {
  text: string;
  entry?: string | undefined;
}

export interface Spotted {
  foe: Foe;
  /** A number, or dice that have yet to be rolled. */
  count: string;
}

const COUNT = String.raw`(?<![\w.,])(\d{0,3}d\d{1,3}(?: ?[-+] ?\d{1,3})?|\d{1,4})`;
/** Only a few words may stand between a number and what it counts, and none that makes it a count of something else. */
const COUNT_BEFORE = new RegExp(String.raw`${COUNT} *[x×]? +((?:\p{L}+ +){0,2})$`, "u");
const COUNTS_ANOTHER = /\b(an?|and|or|with|by|on|in|from|to|for|at)\b/;
const COUNT_AND_WORDS = new RegExp(String.raw`${COUNT} *[x×]? +(?=([\p{L}'’ -]{1,80}))`, "gu");
const MOST_SPOTTED = 8;

function formsOf(given: string): string[] {
  const name = given.toLowerCase();
  const odd = name.replace(/fe?$/, "ves").replace(/y$/, "ies").replace(/man$/, "men").replace(/ouse$/, "ice");
  return [name, `${name}s`, `${name}es`, odd];
}

function namedAtStart(words: string, byName: Map<string, Foe>): Foe | undefined {
  const parts = words.toLowerCase().trim().split(/ +/).slice(0, 6);
  return parts.map((_, cut) => byName.get(parts.slice(0, parts.length - cut).join(" "))).find(Boolean);
}

const byNames = new WeakMap<Foe[], Map<string, Foe>>();

/** A link to a foe always counts. A name in plain words counts only just after a number. */
export function spot(words: Words[], foes: Foe[]): Spotted[] {
  const byName = byNames.get(foes) ?? new Map(foes.flatMap((foe) => formsOf(foe.name).map((form) => [form, foe])));
  byNames.set(foes, byName);
  const found = words.flatMap(({ text, entry }, at): Spotted[] => {
    if (entry) {
      const [foe, before] = [foes.find(({ id }) => id === entry), words[at - 1]];
      const [, count = "1", between = ""] =
        COUNT_BEFORE.exec(before && !before.entry ? before.text.slice(-80) : "") ?? [];
      return foe ? [{ foe, count: COUNTS_ANOTHER.test(between) ? "1" : count }] : [];
    }
    return [...text.matchAll(COUNT_AND_WORDS)].flatMap(([, count = "", rest = ""]) => {
      const foe = namedAtStart(rest, byName);
      return foe ? { foe, count } : [];
    });
  });
  const once = new Map(found.filter(({ count }) => count !== "0").map((one) => [`${one.count} ${one.foe.id}`, one]));
  return [...once.values()].slice(0, MOST_SPOTTED);
}
