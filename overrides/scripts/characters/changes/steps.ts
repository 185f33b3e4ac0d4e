/** A record's history: its latest steps in the order that they were made. Undo and redo are steps too. */

import { same } from "../../common/json";
import { type Effect, joined, reversed } from "./effects";

export const MOST_STEPS = 200;
export const MOST_LETTERS = 200_000;

/** Each record's effects, by its key. */
export type Effects = Record<string, Effect[]>;

/** One with no label was not the player's doing, as when the rules rename a field, and Undo passes over it. */
export type Heading = { id: string; label: string; undoes?: string; redoes?: string };

/** Every record that it touched has all of it, so that it is taken back whole from any of them. */
export type Step = Heading & { at: string; effects: Effects; letters: number };

export function together(all: Effects[]): Effects {
  const keys = new Set(all.flatMap(Object.keys));
  return Object.fromEntries([...keys].map((key) => [key, joined(all.flatMap((effects) => effects[key] ?? []))]));
}

/** What takes back these steps. */
export function against(steps: Pick<Step, "effects">[]): Effects {
  const all = Object.entries(together(steps.map(({ effects }) => effects)));
  return Object.fromEntries(all.map(([key, effects]) => [key, reversed(effects)]));
}

export function stepOf(heading: Heading & { at: string }, ...parts: Effects[]): Step {
  const effects = together(parts);
  return { ...heading, effects, letters: JSON.stringify(effects).length };
}

const placesOf = ({ effects }: Step): string[] => Object.values(effects).flatMap((all) => all.map((it) => it.place));

/** A run of edits to one value is worth less than what came before it, so it is made one step first. */
function shortened(history: Step[]): Step[] {
  const taken = new Set(history.flatMap(({ id, undoes, redoes }) => ((undoes ?? redoes) ? [id, undoes, redoes] : [])));
  const at = history.findIndex((step, at) => {
    const next = history[at + 1];
    if (!next || !next.label !== !step.label || taken.has(step.id) || taken.has(next.id)) return false;
    return placesOf(step).length === 1 && same(placesOf(step), placesOf(next));
  });
  const [first, second] = [history[at], history[at + 1]];
  if (!first || !second) return history.slice(1);
  return [...history.slice(0, at), stepOf(second, first.effects, second.effects), ...history.slice(at + 2)];
}

/** A step with the id of one that is there already is the rest of it. */
export function withStep(history: Step[], step: Step): Step[] {
  const begun = history.findLast(({ id }) => id === step.id);
  let next = begun
    ? history.map((other) => (other === begun ? stepOf(begun, begun.effects, step.effects) : other))
    : [...history, step];
  const isTooLong = (): boolean =>
    next.length > MOST_STEPS || (next.length > 1 && next.reduce((sum, it) => sum + it.letters, 0) > MOST_LETTERS);
  while (isTooLong()) next = shortened(next);
  return next;
}

/** What Undo and Redo would each take back, the next one last. */
export function stacksOf(history: Step[]): { done: Step[]; undone: Step[] } {
  let [done, undone]: [Step[], Step[]] = [[], []];
  for (const step of history.filter(({ label }) => label)) {
    if (step.undoes) {
      done = done.filter(({ id }) => id !== step.undoes);
      undone.push(step);
    } else {
      undone = step.redoes ? undone.filter(({ id }) => id !== step.redoes) : [];
      done.push(step);
    }
  }
  return { done, undone };
}
