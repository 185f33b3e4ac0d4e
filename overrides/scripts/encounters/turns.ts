/** Finding the order, and passing turns and rounds. The core is asked only where the game has a rule to run. */

import type { Effect } from "../characters/changes/effects";
import type { Encounter } from "../characters/keeping/table-records";
import { toast } from "../common/toast";
import type { Ending, Face, Moment, Ordered, Passing, Placing, Trace } from "../core";
import { inTurn, moveCards, pilesFor } from "../dice/piles";
import { ask } from "../engine";
import { withOptions } from "../forms";
import { calledBy, changesIn, logTrace, sent, withDice } from "./asking";
import { change, latest } from "./encounters";
import { currentIn, type Fighter, fightersOf, inOrder, marked, nextTurn, put } from "./fighters";
import { rulesOf } from "./rules";
import { isDown, views } from "./views";

/** What the rules had to say as the last turn passed. */
export const news: { of?: string; trace: Trace[] } = { trace: [] };
export const momentIn = ({ id, round, turn }: Encounter): string => `${id}/${round}/${turn}`;

export const hasOrder = ({ game }: Encounter): boolean => Object.keys(rulesOf(game)?.fight?.order ?? {}).length > 0;

/** A character who is down may still have something to roll. */
const acts = (encounter: Encounter) => (fighter: Fighter) =>
  !fighter.out && (fighter.character !== undefined || !isDown(encounter, fighter));

function scored(encounter: Encounter, { id, score, rank, phase }: Placing): Effect[] {
  return Object.hasOwn(encounter.fighters, id) ? marked(encounter, id, { score, rank, phase }) : [];
}

function placed(encounter: Encounter, { places, unplaced, trace }: Ordered): Effect[] {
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
  withDice("Order of turns", `order/${encounter.id}`, async (dice) => {
    const ordered = await askOrder(latest(encounter), fightersOf(latest(encounter)), dice);
    change(encounter, "find the order", placed(latest(encounter), ordered));
  });
}

/** The ids in order, with these fighters put where their new places belong and the rest left as they stand. */
export function slottedIn(encounter: Encounter, places: Placing[]): string[] {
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
  withDice("Order of turns", `order/${ids[0]}`, async (dice) => {
    const newcomers = fightersOf(latest(encounter)).filter(({ id }) => ids.includes(id));
    const { places, trace } = await askOrder(latest(encounter), newcomers, dice);
    const now = latest(encounter);
    logTrace("Order of turns", trace, now.name);
    const effects = [...places.flatMap((place) => scored(now, place)), ...inOrder(now, slottedIn(now, places))];
    change(now, "add fighters", effects, { id: step });
  });
}

function timeUp(moment: Moment, fighters: Fighter[]): Ending[] {
  return fighters.flatMap(({ id, conditions }) =>
    conditions.flatMap(({ name, ends, left = 1 }) =>
      ends === moment && left <= 1 ? { fighter: id, condition: name } : [],
    ),
  );
}

function countedDown(encounter: Encounter, moment: Moment, fighters: Fighter[]): Effect[] {
  return fighters.flatMap(({ id, conditions }) =>
    conditions.flatMap(({ name, ends, left = 1 }) =>
      ends === moment && left > 1 ? put(encounter, `conditions/${id}/${name}`, { ends, left: left - 1 }) : [],
    ),
  );
}

interface Passage {
  label: string;
  moments: [Moment, Fighter[]][];
  reorder: boolean;
  /** What else it changes, given those whose turn starts. */
  finish: (now: Encounter, first: Fighter[] | undefined) => Effect[];
  then?: () => void;
}

function pass(encounter: Encounter, { label, moments, reorder, finish, then }: Passage): void {
  const { game, round } = encounter;
  const [fight, all] = [rulesOf(game)?.fight, fightersOf(encounter)];
  const passings = moments.map(
    ([moment, fighters]): Passing => ({
      moment,
      fighters: fighters.map(({ id }) => id),
      endings: timeUp(moment, fighters),
    }),
  );
  const counts = (now: Encounter): Effect[] =>
    moments.flatMap(([moment, fighters]) => countedDown(now, moment, fighters));
  const isTested = ({ condition }: Ending): boolean => !!fight?.conditions.find(({ name }) => name === condition)?.when;
  const hasRule = ({ moment, endings }: Passing): boolean =>
    endings.some(isTested) ||
    (moment === "start of turn" && !!fight?.each_turn.length) ||
    (moment === "end of round" && !!fight?.each_round.length);
  const tell = (trace: Trace[]): void => void Object.assign(news, { of: momentIn(latest(encounter)), trace });

  if (!reorder && !passings.some(hasRule)) {
    const ended = passings.flatMap(({ endings }) => endings);
    const gone = ended.map(({ fighter, condition }) => put(encounter, `conditions/${fighter}/${condition}`, undefined));
    change(encounter, label, [...counts(encounter), ...gone, ...finish(encounter, undefined)]);
    const who = (id: string): string => calledBy(all.find((one) => one.id === id) as Fighter);
    tell(ended.map((it) => ({ type: "passage", text: `${who(it.fighter)}: no longer ${it.condition}.`, slots: [] })));
    then?.();
    return;
  }
  withDice(label[0]?.toUpperCase() + label.slice(1), `pass/${momentIn(encounter)}`, (dice) =>
    inTurn(async () => {
      const from = latest(encounter);
      const concerned = fightersOf(from).filter(({ id, out }) =>
        reorder ? !out : passings.some(({ fighters }) => fighters.includes(id)),
      );
      const fighters = concerned.map((one) => sent(from, one));
      const [waiting, piles] = [timeUp("start of turn", concerned), await pilesFor(undefined)];
      const passed = await ask(
        withOptions({
          do: "fight.pass",
          game,
          round: round || 1,
          fighters,
          moments: passings,
          reorder,
          waiting,
          dice,
          piles,
        }),
      );
      const now = latest(encounter);
      // Another tab, or Undo, got there first.
      if (momentIn(now) !== momentIn(encounter) || now.ended) return;
      const first = passed.first && fightersOf(now).filter(({ id }) => passed.first?.includes(id));
      const { effects, others } = changesIn(now, fighters, passed.changed);
      const out = fightersOf(now).flatMap(({ id, out }) => (out ? { id } : []));
      const order = passed.ordered
        ? placed(now, { ...passed.ordered, places: [...passed.ordered.places, ...out] })
        : [];
      const started = countedDown(now, "start of turn", first ?? []);
      change(now, label, [...counts(now), ...started, ...effects, ...order, ...finish(now, first)], { others });
      moveCards(undefined, passed.moved, { label });
      logTrace(label[0]?.toUpperCase() + label.slice(1), passed.trace, now.name);
      tell(passed.trace);
      then?.();
    }),
  );
}

/** Starts the fight, or passes the turn. Who is down must be known first, or a fallen foe would get a turn. */
export async function advance(seen: Encounter): Promise<void> {
  const rules = rulesOf(seen.game);
  if (rules?.fight?.down) await views.settled;
  const encounter = latest(seen);
  const { next, wraps } = nextTurn(encounter, acts(encounter));
  if (!rules || momentIn(encounter) !== momentIn(seen) || next.length === 0) return;
  const begun = encounter.round > 0;
  const reorder = wraps && hasOrder(encounter) && (begun ? !!rules.fight?.order.each_round : !encounter.ordered);
  const moments: Passage["moments"] = [["end of turn", currentIn(encounter)]];
  if (begun && wraps) moments.push(["end of round", fightersOf(encounter).filter(acts(encounter))]);
  if (!reorder) moments.push(["start of turn", next]);
  const round = encounter.round + Number(wraps);
  pass(encounter, {
    label: wraps ? `round ${round}` : "next turn",
    moments,
    reorder,
    finish: (now, first) => [put(now, "/round", round), put(now, "/turn", (first?.[0] ?? next[0])?.id ?? "")],
  });
}

export function end(encounter: Encounter, then: () => void): void {
  const finish = (now: Encounter): Effect[] => [put(now, "/ended", new Date().toISOString())];
  const moments: Passage["moments"] = [["end of fight", fightersOf(encounter)]];
  pass(encounter, { label: "end the fight", moments, reorder: false, finish, then });
}
