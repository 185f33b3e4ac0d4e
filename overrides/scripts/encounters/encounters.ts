/** The saved encounters: which one is open, and making a change to it. */

import type { Change } from "../characters/changes/change";
import type { Effect } from "../characters/changes/effects";
import type { Step } from "../characters/changes/steps";
import { FORMAT, keyOf } from "../characters/keeping/records";
import { store } from "../characters/keeping/store";
import { type Encounter, MOST_NAME_LETTERS } from "../characters/keeping/table-records";
import { newId } from "../common/ids";
import { type Stored, stored } from "../common/stored";
import { askToPersist } from "../offline/storage";

export const PAGE = "tools/encounter/";

/** Every tab has the same one open, so that the players' view follows the GM's. */
export const chosen = (): Stored<string> => stored("encounter", "");

export function currentEncounter(): Encounter | undefined {
  const all = store.list("encounter");
  return (all.find(({ data }) => data.id === chosen().value) ?? all[0])?.data;
}

/** As it is now, after whatever was awaited. */
export const latest = (encounter: Encounter): Encounter => store.find("encounter", encounter.id)?.data ?? encounter;

export function newEncounter(game: string, name = ""): Encounter {
  const taken = store.list("encounter").map(({ data }) => data.name);
  let number = taken.length + 1;
  while (taken.includes(`Encounter ${number}`)) number += 1;
  const encounter: Encounter = {
    format: FORMAT,
    kind: "encounter",
    id: newId(),
    name: name.slice(0, MOST_NAME_LETTERS) || `Encounter ${number}`,
    game,
    round: 0,
    turn: "",
    fighters: {},
    marks: {},
    tracked: {},
    limits: {},
    conditions: {},
    foes: {},
  };
  store.add(encounter);
  chosen().value = encounter.id;
  void askToPersist();
  return encounter;
}

/** The one that a fighter from this game joins. It becomes the open one. */
export function encounterFor(game: string): Encounter {
  const open = currentEncounter();
  if (open && !open.ended && open.game !== game && (!open.game || Object.keys(open.fighters).length === 0)) {
    change(open, "", [{ place: "/game", before: open.game, after: game }]);
    return latest(open);
  }
  if (open && !open.ended && open.game === game) return open;
  const running = store.list("encounter").find(({ data }) => data.game === game && data.round > 0 && !data.ended);
  if (!running) return newEncounter(game);
  chosen().value = running.data.id;
  return running.data;
}

/** One step, in the history of the encounter and of each sheet in `others`. With `id`, it is the rest of that step. */
export function change(
  encounter: Encounter,
  label: string,
  effects: Effect[],
  { others = {}, id }: { others?: Change["parts"]; id?: string | undefined } = {},
): Step | undefined {
  return store.make({ ...others, [keyOf(encounter)]: { effects } }, { label, id });
}
