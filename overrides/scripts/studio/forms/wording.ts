/** What a form calls its keys, and says of those that every author meets. The rest have the reference's words. */

import type { KeyPath, KeySlot } from "../../core";
import { nameFor } from "./values";

const LABELS = new Map([
  ["inputs", "What the player sets"],
  ["let", "What is rolled and worked out"],
  ["url", "Web address"],
  ["secret", "Secret: only in the GM’s edition"],
  ["under", "Inside the entry"],
  ["aliases", "Other names"],
]);

const OF_AN_ENTRY = new Map([
  ["inputs", "A name and the value that it starts at, such as `bonus` and `0`."],
  ["let", "A name, and dice or a sum: `2d6 + bonus`, or `3d8kh2` to keep the highest two."],
  [
    "outcomes",
    "A name, and when it happens, such as `total >= 10`. The first that holds wins, so end with `otherwise`.",
  ],
  ["text", "Dice such as `2d6` become buttons. An empty line starts a paragraph."],
]);

const IN_A_BUILDER = new Map([
  ["steps", "The pages that a player goes through to make a character."],
  ["sheet", "The boxes on the finished sheet."],
  ["fields", "Each has a name, and a starting number, or `=` and a formula."],
  ["each", "The names of the scores, with commas between them."],
  ["roll", "What a tap rolls. Hand a mechanic the tapped number in brackets: `2d6 + score`, or `my_roll(score)`."],
  ["budgets", "Points to spend: how many, and what counts as spent."],
  ["show", "Which of the fields above this box shows."],
]);

export const labelOf = (key: string): string => LABELS.get(key) ?? nameFor(key);

/** `path` ends with the key. */
export function helpFor(path: KeyPath, slot: KeySlot): string | undefined {
  const key = String(path.at(-1));
  const own = path[0] === "builders" ? IN_A_BUILDER.get(key) : undefined;
  return own ?? (path.length === 3 && path[0] !== "contents" ? OF_AN_ENTRY.get(key) : undefined) ?? slot.help;
}

/** For a menu, where a bare key would say too little. */
export function described(key: string, { help = "" }: KeySlot): string {
  const about = help.replaceAll("`", "").split(/[.:;](?: |$)/)[0];
  return LABELS.get(key) ?? `${nameFor(key)}: ${about.length > 60 ? `${about.slice(0, 59)}…` : about}`;
}
