/** An action with targets, run as a procedure. One step writes all that it has done. */

import { type Move, takeBack } from "../characters/history";
import type { Encounter } from "../characters/keeping/table-records";
import type { Json } from "../common/json";
import { type Stored, stored } from "../common/stored";
import type { FighterAfter, Offered, SentFighter } from "../core";
import { ask } from "../engine";
import { withOptions } from "../forms";
import { type Driver, savedRun } from "../procedures/run";
import { calledBy, changesIn, sent } from "./asking";
import { change, latest } from "./encounters";
import { type Fighter, fighterIn } from "./fighters";

export type Aim = Offered & { actor: string; at: string[] };

/** Nothing is written until the run ends, so it carries the fighters as they were and as it has left them. */
type Carried = { core: Json; sentAs: SentFighter[]; changed: FighterAfter[] };

const runKeyOf = ({ id }: Encounter): string => `fight/${id}`;
export const savedAim = ({ id }: Encounter): Stored<Partial<Aim>> => stored(`aim/${id}`, {});
export const named = (encounter: Encounter, ids: string[]): Fighter[] =>
  [...new Set(ids)].flatMap((id) => fighterIn(encounter, id) ?? []);

export function labelsOf(encounter: Encounter, { actor, at, label }: Aim): { title: string; detail: string } {
  const [who, whom] = [[actor], at].map((ids) => named(encounter, ids).map(calledBy).join(", "));
  return { title: label, detail: whom ? `${who} → ${whom}` : (who ?? "") };
}

export function about(encounter: Encounter, { actor, action }: Aim, targets: string[]) {
  const fighters = named(encounter, [actor, ...targets]).map((one) => sent(encounter, one));
  if (fighters[0]?.id !== actor) throw new Error("This fighter has left the encounter");
  return { game: encounter.game, round: encounter.round, fighters, action, targets };
}

/** An amount counts from the first value that it had. */
function joined(earlier: FighterAfter[], later: FighterAfter[]): FighterAfter[] {
  const all = new Map(earlier.map((one) => [one.fighter.id, one]));
  for (const { fighter, was, amounts } of later) {
    const first = all.get(fighter.id);
    const sheets = Object.entries({ ...first?.amounts, ...amounts }).map(([id, { play, values }]) => {
      const old = first?.amounts[id];
      return [id, { play: { ...play, ...old?.play }, values: { ...values, ...old?.values } }];
    });
    all.set(fighter.id, { fighter, was: { ...was, ...first?.was }, amounts: Object.fromEntries(sheets) });
  }
  return [...all.values()];
}

export function driverOf(encounter: Encounter, aim: Aim): Driver {
  return {
    key: runKeyOf(encounter),
    sheet: named(encounter, [aim.actor])[0]?.character,
    async advance({ state, ...step }) {
      const subject = about(latest(encounter), aim, aim.at);
      const { core, sentAs = subject.fighters, changed = [] } = (state ?? {}) as Partial<Carried>;
      const fighters = sentAs.map((one) => changed.find(({ fighter }) => fighter.id === one.id)?.fighter ?? one);
      const acted = await ask(withOptions({ do: "fight.act", ...subject, ...step, fighters, state: core }));
      const { progress } = acted;
      const carried: Carried = { core: progress.state, sentAs, changed: joined(changed, acted.changed) };
      if (!progress.done) return { ...progress, state: carried as Json };
      const { effects, others } = changesIn(latest(encounter), sentAs, carried.changed);
      const { title, detail } = labelsOf(latest(encounter), aim);
      const made = change(encounter, `${title} (${detail})`, effects, { others });
      return { ...progress, undo: (made ? [made] : []) as Json, step: made?.id };
    },
    undo: (moves) => takeBack(moves as Move[]),
  };
}

/** An action that has rolled, and has yet to write anything. */
export function unfinishedIn(encounter: Encounter): Aim | undefined {
  const { turns = [], pending } = savedRun(runKeyOf(encounter)).value;
  const aim = savedAim(encounter).value;
  return aim.actor && (pending ? turns.length + pending.faces.length > 0 : turns.at(-1)?.done === false)
    ? (aim as Aim)
    : undefined;
}

export const runChanges = (encounter: Encounter) => savedRun(runKeyOf(encounter));
