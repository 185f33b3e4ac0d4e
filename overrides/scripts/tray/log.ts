/** The log of rolls, oldest first, kept across pages, reloads and tabs. */

import { clearedFrom } from "../common/cleared";
import { stored } from "../common/stored";
import { Watched } from "../common/watched";
import type { Rolled } from "../core";
import type { RollSource } from "../dice/makers";
import { isSavedRoll, Roll, type RollLabels, type SavedRoll } from "../dice/roll";

const MOST_ROLLS = 60;
// Local storage is a few megabytes for every site on the host together.
const MOST_SAVED_LETTERS = 300_000;
const SAVE_DELAY_MS = 150;

/** A mistake, or a call for dice that got none, has done its job once the next roll is made in the same place. */
function givesWay({ rolled, waiting, pending, labels: { home } }: Roll, next: Roll): boolean {
  return !rolled && !waiting && !pending?.faces.length && (!home || home === next.labels.home);
}

/** Each hears of every change to a roll that this tab makes. */
export const rollFollowers = new Set<(roll: Roll) => void>();

class Log extends Watched {
  rolls: Roll[] = [];
  /** The roll that has no other place on the page, which the closed tray therefore shows. */
  peeking: Roll | undefined;

  readonly #saved = stored<SavedRoll[]>("log", []);
  readonly cleared = clearedFrom(this.#saved);
  #unsaved = new Set<Roll>();
  #lastWritten: SavedRoll[] | undefined;
  #timer: number | undefined;

  constructor() {
    super();
    this.#adopt();
    const last = this.rolls.at(-1);
    if (last?.needs && !last.labels.home) this.peeking = last;
    this.#saved.watch(() => this.#adopt());
    addEventListener("pagehide", () => this.#save());
  }

  find(id: string): Roll | undefined {
    return this.rolls.find((roll) => roll.id === id);
  }

  /** It takes the place of any with the same id. */
  add(roll: Roll): void {
    const kept = this.rolls.filter((earlier) => earlier.id !== roll.id && !givesWay(earlier, roll));
    this.rolls = [...kept, roll].slice(-MOST_ROLLS);
    this.#follow(roll);
    // One that is on its way speaks up by itself.
    if (roll.waiting !== "rolling") this.#touch(roll);
  }

  peek(roll: Roll | undefined): void {
    if (roll === this.peeking) return;
    this.peeking = roll;
    if (roll?.waiting !== "rolling") this.changed();
  }

  clear(): void {
    this.#save();
    this.rolls = [];
    this.peeking = undefined;
    this.cleared.clear();
    this.changed();
  }

  /** What was cleared goes back in front of the rolls made since. */
  bringBack(): void {
    this.#save();
    this.cleared.bringBack((cleared, since) => [...cleared, ...since].slice(-MOST_ROLLS));
  }

  #follow(roll: Roll): Roll {
    roll.watch(() => this.#touch(roll));
    return roll;
  }

  #touch(roll: Roll): void {
    if (!roll.rolled && !roll.needs && !roll.waiting && !roll.fault) {
      this.rolls = this.rolls.filter((other) => other !== roll);
      if (this.peeking === roll) this.peeking = undefined;
    } else if (!this.find(roll.id)) {
      // A roll that was dropped while it waited for real dice comes back when it gets them.
      this.rolls = [...this.rolls, roll];
    }
    this.#unsaved.add(roll);
    for (const follow of rollFollowers) follow(roll);
    // Saving waits until the result has been painted.
    this.#timer ??= window.setTimeout(() => this.#save(), SAVE_DELAY_MS);
    this.changed();
  }

  #save(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#unsaved.size === 0) return;
    this.#unsaved.clear();
    let room = MOST_SAVED_LETTERS;
    const newestFirst = this.rolls.flatMap((roll) => roll.saved() ?? []).reverse();
    const fitting = newestFirst.filter((saved) => {
      const size = JSON.stringify(saved).length;
      if (size > room) return false;
      room -= size;
      return true;
    });
    this.#lastWritten = fitting.reverse();
    this.#saved.value = this.#lastWritten;
  }

  /** Takes over what an earlier page or another tab saved. */
  #adopt(): void {
    if (this.#saved.value === this.#lastWritten) return;
    const saved = this.#saved.value.filter(isSavedRoll);
    const texts = new Set(saved.map((roll) => JSON.stringify(roll)));
    const own = this.rolls.filter(
      (roll) => roll.waiting || this.#unsaved.has(roll) || !roll.saved() || texts.has(JSON.stringify(roll.saved())),
    );
    const others = saved.filter(({ id }) => !own.some((roll) => roll.id === id));
    const restored = others.map((roll) => this.#follow(Roll.restore(roll)));
    this.rolls = [...own, ...restored].sort((a, b) => a.at - b.at).slice(-MOST_ROLLS);
    this.changed();
  }
}

let log: Log | undefined;

export function rollLog(): Log {
  log ??= new Log();
  return log;
}

export function startLogged(roll: Roll): Roll {
  void roll.start();
  rollLog().add(roll);
  return roll;
}

/** Rolls, announces and logs. The caller shows the result, with `<rb-roll .roll>`. */
export function rollInPlace(source: RollSource, labels?: RollLabels): Roll {
  rollLog().peek(undefined);
  return startLogged(new Roll(source, labels));
}

/** Rolls, announces and logs, and shows the result at the foot of the screen. */
export function rollToTray(source: RollSource, labels?: RollLabels): Roll {
  const roll = startLogged(new Roll(source, labels));
  rollLog().peek(roll);
  return roll;
}

/** Logs dice that have already fallen, such as those of a procedure's step. */
export function logRolled(rolled: Rolled, labels?: RollLabels): void {
  rollLog().add(Object.assign(new Roll(undefined, labels), { rolled }));
}
