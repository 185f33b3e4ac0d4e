/** Where each deck's cards lie. They go to the core with every roll, which says what it moved. */

import { Stored, storedNames } from "../common/stored";
import type { Watched } from "../common/watched";
import type { Moved, SavedPile, SavedPiles } from "../core";
import { movedBack, withMove } from "./moving";

const PREFIX = "deck/";

export interface Step {
  label: string;
  /** Of a step in the sheet's history that this is part of. */
  id?: string | undefined;
}

/** The characters' code puts this here, since it is built on dice. */
export const records: {
  read?: (sheet: string) => Promise<SavedPiles>;
  write?: (sheet: string, moves: Moved[], step: Step) => void;
  device?: {
    changes: Watched;
    open: () => Promise<void>;
    names: () => string[];
    read: (deck: string) => SavedPile | undefined;
    write: (deck: string, pile: SavedPile) => void;
  };
} = {};

/** The record of a deck is the truth. Until the records have been read, local storage's copy stands in for it. */
class DevicePile extends Stored<SavedPile> {
  #seen: SavedPile | undefined;

  constructor(readonly deck: string) {
    super(PREFIX + deck, {});
    records.device?.changes.watch(() => {
      const kept = records.device?.read(deck);
      if (kept === this.#seen) return;
      this.#seen = kept;
      this.changed();
    });
  }

  override get value(): SavedPile {
    return records.device?.read(this.deck) ?? super.value;
  }

  override set value(pile: SavedPile) {
    records.device?.write(this.deck, pile);
    super.value = pile;
  }
}

const onDevice = new Map<string, DevicePile>();

export function pileOnDevice(deck: string): Stored<SavedPile> {
  const pile = onDevice.get(deck) ?? new DevicePile(deck);
  if (!onDevice.has(deck) && !pile.isEmpty) void records.device?.open();
  onDevice.set(deck, pile);
  return pile;
}

function decksOnDevice(): string[] {
  return [...new Set([...onDevice.keys(), ...storedNames(PREFIX), ...(records.device?.names() ?? [])])];
}

/** Gives each deck both a record and a copy. An earlier release left only the copy, and an import brings only the record. */
export function keepDecks(): void {
  for (const pile of decksOnDevice().map(pileOnDevice)) {
    const { value, isEmpty } = pile;
    if (!isEmpty) pile.value = value;
  }
}

/** As they would lie with `undone` taken back. */
export async function pilesFor(sheet: string | undefined, undone: Moved[] = []): Promise<SavedPiles> {
  // Most players have drawn no card, and their rolls need not wait for the records.
  if (storedNames(PREFIX).length > 0) await records.device?.open();
  const kept = sheet ? await records.read?.(sheet) : undefined;
  const piles = {
    ...kept,
    device: Object.fromEntries(decksOnDevice().map((deck) => [deck, pileOnDevice(deck).value])),
  };
  for (const move of movedBack(undone)) {
    piles[move.keeper] = { ...piles[move.keeper], [move.deck]: withMove(piles[move.keeper]?.[move.deck], move) };
  }
  return piles;
}

export function moveCards(sheet: string | undefined, moves: Moved[], step: Step): void {
  for (const move of moves.filter(({ keeper }) => keeper === "device")) {
    const pile = pileOnDevice(move.deck);
    pile.value = withMove(pile.value, move);
  }
  const kept = moves.filter(({ keeper }) => keeper !== "device");
  if (sheet && kept.length > 0) records.write?.(sheet, kept, step);
}

let last: Promise<unknown> = Promise.resolve();

/** Each roll waits for the one before, or two quick taps could both get the same card. */
export function inTurn<T>(roll: () => Promise<T>): Promise<T> {
  const rolling = last.then(roll);
  last = rolling.catch(() => {});
  return rolling;
}
