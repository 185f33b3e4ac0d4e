/** Undo, redo and going back to an earlier state. Each is a change like any other, and can be taken back in turn. */

import { applied, type Change, type Kept, type Records } from "./changes/change";
import { effectsOfMoves, type OldMove } from "./changes/format-1";
import { rebased } from "./changes/replica";
import { against, type Effects, type Heading, type Step, stacksOf } from "./changes/steps";
import { store } from "./keeping/store";

export type Move = Step | OldMove;

/** Amounts are given back whatever has happened since. Any other value is simply put back. */
function partsAgainst(steps: { effects: Effects }[]): Change["parts"] {
  return Object.fromEntries(
    Object.entries(against(steps)).flatMap(([key, effects]) => {
      const kept = store.records.get(key);
      return kept ? [[key, { effects: rebased(kept.replica, effects) }]] : [];
    }),
  );
}

function reverse(step: Step, link: Pick<Heading, "undoes" | "redoes">): Step {
  store.make(partsAgainst([step]), { label: step.label, ...link });
  return step;
}

export function isUndone(key: string, id: string): boolean {
  return store.records.get(key)?.history.some(({ undoes }) => undoes === id) ?? false;
}

/** The latest step, or the one with this id. */
export function undo({ history }: Kept, id?: string): Step | undefined {
  const step = stacksOf(history).done.findLast((step) => id === undefined || step.id === id);
  return step && reverse(step, { undoes: step.id });
}

/** For the Undo of a toast, which may be tapped after later steps. */
export function undoerOf(key: string, step: Step | undefined): () => void {
  return () => {
    const kept = store.records.get(key);
    if (kept && step) undo(kept, step.id);
  };
}

export function redo({ history }: Kept): Step | undefined {
  const step = stacksOf(history).undone.at(-1);
  return step && reverse(step, { redoes: step.id });
}

/** For a procedure, which keeps its own steps: they may be older than any that the history still has. */
export function takeBack(moves: Move[]): void {
  const old = moves.filter((move) => "kind" in move);
  if (old.length > 0) store.make(partsAgainst([{ effects: effectsOfMoves(old) }]), { label: "step back" });
  for (const step of moves.filter((move) => "effects" in move).reverse()) {
    const inForce = (key: string): boolean => {
      const history = store.records.get(key)?.history ?? [];
      // Undo, redo and undo again are a chain of steps, each taking back the one before.
      const chain = [step.id];
      for (const { id, undoes, redoes } of history) if ((undoes ?? redoes) === chain.at(-1)) chain.push(id);
      return chain.length % 2 === 1;
    };
    if (Object.keys(step.effects).every(inForce)) reverse(step, { undoes: step.id });
  }
}

function partsBefore({ history }: Kept, id: string): Change["parts"] {
  const at = history.findIndex((step) => step.id === id);
  return partsAgainst(at < 0 ? [] : history.slice(at));
}

/** The records that would change, as they would be if this step and all later ones were taken back. */
export function stateBefore(kept: Kept, id: string): Records {
  return applied(store.records, [{ id: "looking", at: "", parts: partsBefore(kept, id) }]);
}

export function bringBack(kept: Kept, id: string): Step | undefined {
  return store.make(partsBefore(kept, id), { label: "bring back an earlier state" });
}
