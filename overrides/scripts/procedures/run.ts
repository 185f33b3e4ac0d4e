/** One run of a procedure: the turns taken so far, kept across pages and reloads. */

import { clearedFrom } from "../common/cleared";
import type { Json } from "../common/json";
import { type Stored, stored } from "../common/stored";
import type { Face, ProcedureRequest, Progress, Rolled, Trace } from "../core";
import { Roll, type RollLabels, Throw } from "../dice";
import { movedBack } from "../dice/moving";
import { inTurn, moveCards, pilesFor } from "../dice/piles";
import { newRollId } from "../dice/roll";
import type { Pending } from "../dice/throw";
import { partsOf } from "../dice/trace";
import { ask } from "../engine";
import { withOptions } from "../forms/game-options";
import type { Values } from "../forms/input";
import { rollLog } from "../tray/log";

export type Step = Pick<ProcedureRequest, "inputs" | "state" | "answer" | "dice" | "piles">;

/** The start of a run, or an answer. `id` names its entry in the log. */
interface Move {
  id: string;
  labels: RollLabels;
  answer?: Json;
}

/**
 * What one move led to. `undo` is the driver's own note of how to take it back, `step` is its step in a sheet's
 * history, and `byHand` says that the player entered its last face. A turn that was stored without its move and its
 * faces can only be taken back whole.
 */
export type Turn = Omit<Progress, "faces" | "rolls"> &
  Partial<Pick<Progress, "faces" | "rolls">> & {
    undo?: Json;
    step?: string | undefined;
    move?: Move;
    byHand?: boolean;
  };

export interface Driver {
  /** Names the saved run. */
  key: string;
  /** The character whose decks it draws from. */
  sheet?: string | undefined;
  advance: (step: Step) => Promise<Turn>;
  undo?: (token: Json) => unknown;
}

interface Saved {
  inputs?: Values;
  turns?: Turn[];
  pending?: Pending<Move> | undefined;
}

export function savedRun(key: string): Stored<Saved> {
  return stored<Saved>(`run/${key}`, {});
}

const hasDice = (traces: Trace[]): boolean => partsOf(traces).some(({ type }) => type === "dice" || type === "table");

/** Something has been answered or thrown, and there is more to come. */
export function isUnfinished({ turns = [], pending }: Saved): boolean {
  const last = turns.at(-1);
  if (pending) return last !== undefined || pending.faces.length > 0;
  return last?.done === false && (turns.length > 1 || hasDice([...last.trace, ...(last.question?.preview ?? [])]));
}

export function rulesDriver(game: string, what: string): Driver {
  return {
    key: `${game}/${what}`,
    advance: (step) => ask(withOptions({ do: "procedure", game, what, ...step })),
  };
}

const runs = new Map<string, Run>();

/** One for each key, so that a second copy of a procedure cannot move while the first is waiting for the core. */
export function runFor(driver: Driver): Run {
  const run = runs.get(driver.key) ?? new Run(driver);
  runs.set(driver.key, run);
  run.driver = driver;
  return run;
}

export class Run extends Throw<Move> {
  readonly saved: Stored<Saved>;

  constructor(public driver: Driver) {
    super();
    this.saved = savedRun(driver.key);
  }

  get turns(): Turn[] {
    return this.saved.value.turns ?? [];
  }

  get pending(): Pending<Move> | undefined {
    return this.saved.value.pending;
  }

  set pending(pending: Pending<Move> | undefined) {
    const { prompt } = pending ?? {};
    if (pending && prompt && prompt !== this.pending?.prompt) this.#log(pending.move, prompt.story);
    if (!pending && this.turns.length === 0) this.saved.empty();
    else if (pending !== this.pending) this.saved.value = { ...this.saved.value, pending };
  }

  get begun(): boolean {
    return this.turns.length > 0 || this.needs;
  }

  /** The roll that is on show while the player is asked whether to keep it. */
  get undecided(): Turn | undefined {
    const last = this.turns.at(-1);
    return last?.question?.preview && !this.needs ? last : undefined;
  }

  start(inputs: Values, labels: RollLabels): void {
    if (this.waiting || this.begun) return;
    this.saved.value = { inputs };
    void this.make({ id: newRollId(), labels });
  }

  /** `asked` is the turn that the player was looking at. A tap that was aimed at an earlier question does nothing. */
  answer(asked: Turn, answer: Json, labels: RollLabels): void {
    if (this.waiting || this.needs || asked !== this.turns.at(-1)) return;
    void this.make({ id: newRollId(), labels, answer });
  }

  /** Takes back the last roll or, if there has been none since, the last answer. */
  back(): void {
    if (this.waiting) return;
    const { pending } = this;
    const undone = pending ? { rolls: pending.prompt?.rolls, ...pending } : this.#dropTurn();
    const { move, faces = [], rolls = [] } = undone ?? {};
    const begins = rolls.findLast((at) => at < faces.length);
    if (move && begins !== undefined) this.resume(move, faces.slice(0, begins));
    else {
      if (move) this.#log(move, []);
      this.abandon();
    }
  }

  takeBackFace(seen: Turn): void {
    if (this.waiting || this.needs || seen !== this.turns.at(-1) || !seen.move || !seen.faces) return;
    this.#dropTurn();
    this.resume(seen.move, seen.faces.slice(0, -1));
  }

  /** What the run has done to a sheet stands. */
  close(): void {
    if (this.waiting) return;
    this.saved.empty();
    this.abandon();
  }

  /** Closes it so that it can be reopened: a slip of the thumb must not lose an evening's reading. */
  putAside(): void {
    const worthKeeping = isUnfinished(this.saved.value) || this.turns.length > 1;
    if (!this.waiting && worthKeeping && this.fault?.code !== "outdated") clearedFrom(this.saved).clear();
    this.close();
  }

  #dropTurn(): Turn | undefined {
    const last = this.turns.at(-1);
    this.saved.value = { ...this.saved.value, turns: this.turns.slice(0, -1) };
    if (last?.undo !== undefined) this.driver.undo?.(last.undo);
    moveCards(this.driver.sheet, movedBack(last?.moved ?? []), { label: "step back" });
    return last;
  }

  protected override async send(move: Move, dice: Face[] | undefined): Promise<void> {
    const { inputs = {}, turns = [] } = this.saved.value;
    const { sheet } = this.driver;
    const progress = await inTurn(async () => {
      const piles = await pilesFor(sheet);
      const made = await this.driver.advance({ inputs, state: turns.at(-1)?.state, answer: move.answer, dice, piles });
      moveCards(sheet, made.moved ?? [], { label: move.labels.title ?? "cards", id: made.step });
      return made;
    });
    const turn = { ...progress, move, byHand: typeof dice?.at(-1) === "number" };
    this.saved.value = { inputs, turns: [...turns, turn] };
    this.#log(move, [...turn.trace, ...(turn.question?.preview ?? [])], turn.done ? turn : undefined);
  }

  /** A move has one entry in the log, which follows it as it goes on and as it is taken back. */
  #log({ id, labels }: Move, trace: Trace[], ending?: Turn): void {
    if (!ending && !hasDice(trace)) {
      rollLog().find(id)?.withdraw();
      return;
    }
    const name = labels.title ?? "";
    const rolled: Rolled = {
      kind: "procedure",
      what: name,
      name,
      result: ending?.result ?? null,
      yes_or_no: ending?.yes_or_no,
      unit: ending?.unit,
      trace,
    };
    rollLog().add(Object.assign(new Roll(undefined, labels), { id, rolled }));
  }
}
