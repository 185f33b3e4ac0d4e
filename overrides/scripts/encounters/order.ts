/** The order of turns: found by the game's rule, or set by hand. */

import type { Effect } from "../characters/changes/effects";
import type { Encounter } from "../characters/keeping/table-records";
import { toast } from "../common/toast";
import type { Face, Ordered, Placing } from "../core";
import { ask } from "../engine";
import { withOptions } from "../forms";
import { calledBy, logTrace, sent, withDice } from "./asking";
import { change, latest } from "./encounters";
import { type Fighter, fighterIn, fightersOf, inOrder, marked, moved, put, teamOf } from "./fighters";
import { rulesOf } from "./rules";

export const hasOrder = ({ game }: Encounter): boolean => Object.keys(rulesOf(game)?.fight?.order ?? {}).length > 0;

function scored(encounter: Encounter, { id, score, rank, phase }: Placing): Effect[] {
  return Object.hasOwn(encounter.fighters, id) ? marked(encounter, id, { score, rank, phase }) : [];
}

export function placed(encounter: Encounter, { places, unplaced, trace }: Ordered): Effect[] {
  logTrace("Order of turns", trace, encounter.name);
  if (unplaced.length > 0)
    toast(`${unplaced.slice(0, 3).join(" ")} Tap a name to give a score, or drag it into place.`);
  const ids = places.map(({ id }) => id).filter((id) => Object.hasOwn(encounter.fighters, id));
  const scores = places.flatMap((place) => scored(encounter, place));
  return [...scores, ...inOrder(encounter, ids), put(encounter, "/ordered", true)];
}

function askOrder(encounter: Encounter, fighters: Fighter[], dice: Face[] | undefined): Promise<Ordered> {
  const { game, round } = encounter;
  return ask(
    withOptions({ do: "fight.order", game, round, dice, fighters: fighters.map((one) => sent(encounter, one)) }),
  );
}

export function rollOrder(encounter: Encounter): void {
  void withDice("Order of turns", `order/${encounter.id}`, async (dice) => {
    const ordered = await askOrder(latest(encounter), fightersOf(latest(encounter)), dice);
    change(encounter, "find the order", placed(latest(encounter), ordered));
  });
}

/** The ids in order, with these fighters put where their new places belong and the rest left as they stand. */
function slottedIn(encounter: Encounter, places: Placing[]): string[] {
  const phases = rulesOf(encounter.game)?.fight?.order.phases?.map(({ name }) => name) ?? [];
  const phaseOf = ({ phase = "" }: Placing): number => (phases.includes(phase) ? phases.indexOf(phase) : phases.length);
  const isAfter = (a: Placing, b: Placing): boolean =>
    phaseOf(a) === phaseOf(b) ? (a.rank ?? -Infinity) < (b.rank ?? -Infinity) : phaseOf(a) > phaseOf(b);
  const all: Placing[] = fightersOf(encounter).filter(({ id }) => !places.some((place) => place.id === id));
  for (const place of places) {
    const side = phases.length === 0 && place.phase ? all.findLastIndex(({ phase }) => phase === place.phase) : -1;
    const at = side >= 0 ? side + 1 : all.findIndex((other) => isAfter(other, place));
    all.splice(at < 0 ? all.length : at, 0, place);
  }
  return all.map(({ id }) => id).filter((id) => Object.hasOwn(encounter.fighters, id));
}

export function placeNewcomers(encounter: Encounter, ids: string[], step: string | undefined): void {
  if (!hasOrder(encounter)) return;
  void withDice("Order of turns", `order/${ids[0]}`, async (dice) => {
    const newcomers = fightersOf(latest(encounter)).filter(({ id }) => ids.includes(id));
    const { places, trace } = await askOrder(latest(encounter), newcomers, dice);
    const now = latest(encounter);
    logTrace("Order of turns", trace, now.name);
    const effects = [...places.flatMap((place) => scored(now, place)), ...inOrder(now, slottedIn(now, places))];
    change(now, "add fighters", effects, { id: step });
  });
}

/** It joins the phase that it is dropped into. */
export function moveBefore(encounter: Encounter, id: string, before: string | undefined): void {
  const fighters = fightersOf(encounter);
  const [mover, other] = [fighterIn(encounter, id), fighterIn(encounter, before)];
  if (!mover) return;
  const ids = moved(fighters, mover, other);
  const team = fighters.filter((one) => teamOf(one) === teamOf(mover));
  const around = [ids.indexOf(team[0]?.id ?? "") - 1, ids.indexOf(team.at(-1)?.id ?? "") + 1];
  const phases = around.map((at) => fighterIn(encounter, ids[at])?.phase);
  const joins = phases[0] === phases[1] && phases[0] !== undefined && rulesOf(encounter.game)?.fight?.order.phases;
  const marks = joins ? team.flatMap((one) => marked(encounter, one.id, { phase: phases[0] })) : [];
  change(encounter, `move ${calledBy(mover)}`, [...inOrder(encounter, ids), ...marks]);
}

/** One place up or down, past a whole group. */
export function nudge(encounter: Encounter, fighter: Fighter, by: 1 | -1): void {
  const firsts = fightersOf(encounter).filter(
    (one, at, all) => all.findIndex((it) => teamOf(it) === teamOf(one)) === at,
  );
  const at = firsts.findIndex((one) => teamOf(one) === teamOf(fighter));
  if (firsts[at + by]) moveBefore(encounter, fighter.id, firsts[by < 0 ? at - 1 : at + 2]?.id);
}

/** A number puts it, and its group, in its place among the others. */
export function giveScore(encounter: Encounter, fighter: Fighter, score: string): void {
  const sign = rulesOf(encounter.game)?.fight?.order.lowest_first ? -1 : 1;
  const rank = score && Number.isFinite(Number(score)) ? sign * Number(score) : undefined;
  const team = fightersOf(encounter).filter((one) => teamOf(one) === teamOf(fighter));
  const marks = team.flatMap(({ id }) => marked(encounter, id, { score: score || undefined, rank }));
  const places = team.map(({ id, phase }) => ({ id, phase, rank }));
  const order = rank === undefined ? [] : inOrder(encounter, slottedIn(encounter, places));
  change(encounter, `score of ${calledBy(fighter)}`, [...marks, ...order]);
}

export function joinGroup(encounter: Encounter, fighter: Fighter, leader: Fighter | undefined): void {
  const rest = fightersOf(encounter).filter(({ id }) => id !== fighter.id);
  const group = leader && (leader.group ?? `with-${leader.id}-${fighter.id}`);
  const after = rest.findLastIndex((one) => teamOf(one) === teamOf(leader ?? fighter));
  const ids = rest.map(({ id }) => id);
  const order = after < 0 ? [] : inOrder(encounter, [...ids.slice(0, after + 1), fighter.id, ...ids.slice(after + 1)]);
  const { score, rank, phase } = leader ?? fighter;
  const marks = [
    ...marked(encounter, fighter.id, { group, score, rank, phase }),
    ...(leader ? marked(encounter, leader.id, { group }) : []),
  ];
  change(encounter, `group of ${calledBy(fighter)}`, [...marks, ...order]);
}
