/** Fighters as the core is sent them, and what it sends back as effects on the encounter and on the sheets. */

import type { Change } from "../characters/changes/change";
import { type Effect, effectsBetween, isWhole } from "../characters/changes/effects";
import { isNewer, keyOf, nameOf, type Saved } from "../characters/keeping/records";
import { store } from "../characters/keeping/store";
import type { Encounter, SavedCondition } from "../characters/keeping/table-records";
import { openCharacter } from "../characters/open-character";
import { type Dialog, openDialog } from "../common/dialog";
import { member, same } from "../common/json";
import type { Amounts, Character, Face, FighterAfter, FoeCopy, SentFighter, Trace } from "../core";
import { NamedThrow } from "../dice";
import { logRolled } from "../tray";
import { type Fighter, put } from "./fighters";
import { rulesOf } from "./rules";

export function sheetOf({ character }: Fighter): Character | undefined {
  const record = store.find("character", character)?.data;
  return record && !isNewer(record) ? record : undefined;
}

/** A character's name is the one on its sheet, for as long as it has one. */
export function calledBy(fighter: Fighter): string {
  const sheet = sheetOf(fighter);
  return sheet ? nameOf(sheet) : fighter.name;
}

export const copyOf = ({ foes }: Encounter, { foe }: Fighter): FoeCopy | undefined =>
  foe === undefined ? undefined : (member(foes, foe) as FoeCopy | undefined);

export function sent(encounter: Encounter, fighter: Fighter): SentFighter {
  const { id, side, group, foe, tracked, limits } = fighter;
  const [sheet, conditions] = [sheetOf(fighter), fighter.conditions.map(({ name }) => name)];
  const remembered = copyOf(encounter, fighter)?.values;
  const records = sheet && openCharacter(sheet).records;
  return { id, name: calledBy(fighter), side, group, foe, remembered, tracked, limits, conditions, ...records };
}

/** As the rules would have it start. */
export function freshCondition({ game }: Encounter, name: string): SavedCondition {
  const { ends, after } = rulesOf(game)?.fight?.conditions.find((known) => known.name === name) ?? {};
  return ends ? { ends, left: after ?? 1 } : {};
}

export interface Changes {
  effects: Effect[];
  others: Change["parts"];
}

/** Only what differs is written, so whatever another tab has done meanwhile stands. */
export function changesIn(encounter: Encounter, sentAs: SentFighter[], changed: FighterAfter[]): Changes {
  const made: Changes = { effects: [], others: {} };
  const compare = (from?: Saved | null, to?: Saved | null, amounts?: Amounts): void => {
    const effects = from && to ? effectsBetween(from, to, amounts) : [];
    if (!from || effects.length === 0) return;
    made.others[keyOf(from)] = { effects: [...(made.others[keyOf(from)]?.effects ?? []), ...effects] };
  };
  for (const { fighter: after, was, amounts } of changed) {
    const before = sentAs.find(({ id }) => id === after.id);
    if (!before || !Object.hasOwn(encounter.fighters, after.id)) continue;
    for (const [name, value] of Object.entries(after.tracked ?? {})) {
      const [old, from] = [member(before.tracked, name), member(was, name)];
      const by = isWhole(from) && isWhole(value) ? value - from : undefined;
      if (!same(old, value) && by !== 0)
        made.effects.push({ place: `tracked/${after.id}/${name}`, before: old, after: value, by });
    }
    const [had = [], has = []] = [before.conditions, after.conditions];
    for (const name of [...had, ...has].filter((name) => had.includes(name) !== has.includes(name))) {
      const value = has.includes(name) ? freshCondition(encounter, name) : undefined;
      made.effects.push(put(encounter, `conditions/${after.id}/${name}`, value));
    }
    const own = amounts[before.character?.id ?? ""];
    compare(before.character, after.character, own);
    compare(before.player, after.player, own);
    for (const [at, group] of (before.groups ?? []).entries()) compare(group, after.groups?.[at], amounts[group.id]);
  }
  return made;
}

const underWay = new Set<string>();

/**
 * A request that may roll. A dialog opens only for real dice, a wait or a fault. While it waits, a second does nothing.
 * Resolves when it has succeeded, failed, or stopped for dice.
 */
export async function withDice(
  title: string,
  key: string,
  request: (dice: Face[] | undefined) => Promise<void>,
): Promise<void> {
  if (underWay.has(key)) return;
  underWay.add(key);
  const thrown = new NamedThrow(key, request);
  let dialog: Dialog | undefined;
  thrown.watch(() => {
    if (!thrown.waiting) underWay.delete(key);
    if (thrown.needs || thrown.fault || thrown.waiting === "queued") {
      dialog ??= openDialog(title, () => thrown.render(), [thrown]);
    } else if (!thrown.waiting) dialog?.close();
  });
  thrown.begin();
  if (!thrown.waiting) underWay.delete(key);
  await thrown.settled;
}

export function logTrace(title: string, trace: Trace[], detail?: string): void {
  if (trace.length > 0)
    logRolled({ kind: "procedure", what: title, name: title, result: null, trace }, { title, detail });
}
