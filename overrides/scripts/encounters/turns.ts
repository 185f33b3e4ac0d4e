/** Passing turns and rounds. The core is asked only where the game has a rule to run. */

import type { Effect } from "../characters/changes/effects";
import type { Encounter } from "../characters/keeping/table-records";
import type { Ending, Face, Moment, Passing, Trace } from "../core";
import { inTurn, moveCards, pilesFor } from "../dice/piles";
import { ask } from "../engine";
import { withOptions } from "../forms";
import { calledBy, changesIn, logTrace, sent, withDice } from "./asking";
import { change, latest } from "./encounters";
import { currentIn, type Fighter, fighterIn, fightersOf, nextTurn, put } from "./fighters";
import { hasTurns } from "./gauges";
import { hasOrder, placed } from "./order";
import { rulesOf } from "./rules";
import { views } from "./views";

/** What the rules had to say as the last turn passed. */
export const news: { of?: string; trace: Trace[] } = { trace: [] };

export const momentIn = ({ id, round, turn, ended }: Encounter): string =>
  `${id}/${round}/${turn}${ended ? "/ended" : ""}`;

function tell(encounter: Encounter, trace: Trace[]): void {
  Object.assign(news, { of: momentIn(latest(encounter)), trace });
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

/** From one turn to the next, or to the end of the fight. */
interface Handover {
  label: string;
  moments: [Moment, Fighter[]][];
  reorder: boolean;
  /** What else it changes. `first` are those whose turn starts, if a new order has decided that. */
  finish: (now: Encounter, first: Fighter[] | undefined) => Effect[];
  onPassed: () => void;
}

const titleOf = ({ label }: Handover): string => label.charAt(0).toUpperCase() + label.slice(1);

const passingsOf = ({ moments }: Handover): Passing[] =>
  moments.map(([moment, fighters]) => ({
    moment,
    fighters: fighters.map(({ id }) => id),
    endings: timeUp(moment, fighters),
  }));

const countsOf = (encounter: Encounter, { moments }: Handover): Effect[] =>
  moments.flatMap(([moment, fighters]) => countedDown(encounter, moment, fighters));

function needsTheCore({ game }: Encounter, handover: Handover): boolean {
  const fight = rulesOf(game)?.fight;
  const isTested = ({ condition }: Ending): boolean => !!fight?.conditions.find(({ name }) => name === condition)?.when;
  const hasRule = ({ moment, endings }: Passing): boolean =>
    endings.some(isTested) ||
    (moment === "start of turn" && !!fight?.each_turn.length) ||
    (moment === "end of round" && !!fight?.each_round.length);
  return handover.reorder || passingsOf(handover).some(hasRule);
}

function passHere(encounter: Encounter, handover: Handover): void {
  const { label, finish, onPassed } = handover;
  const ended = passingsOf(handover).flatMap(({ endings }) => endings);
  const gone = ended.map(({ fighter, condition }) => put(encounter, `conditions/${fighter}/${condition}`, undefined));
  const said = ({ fighter, condition }: Ending): Trace => {
    const text = `${calledBy(fighterIn(encounter, fighter) as Fighter)}: no longer ${condition}.`;
    return { type: "passage", text, slots: [] };
  };
  change(encounter, label, [...countsOf(encounter, handover), ...gone, ...finish(encounter, undefined)]);
  tell(encounter, ended.map(said));
  onPassed();
}

async function passInTheCore(encounter: Encounter, handover: Handover, dice: Face[] | undefined): Promise<void> {
  const { label, reorder, finish, onPassed } = handover;
  const [from, moments] = [latest(encounter), passingsOf(handover)];
  const concerned = fightersOf(from).filter(({ id, out }) =>
    reorder ? !out : moments.some(({ fighters }) => fighters.includes(id)),
  );
  const fighters = concerned.map((one) => sent(from, one));
  const [waiting, piles] = [timeUp("start of turn", concerned), await pilesFor(undefined)];
  const about = { game: encounter.game, round: encounter.round || 1, fighters, dice, piles };
  const passed = await ask(withOptions({ do: "fight.pass", ...about, moments, reorder, waiting }));
  const now = latest(encounter);
  // Another tab, or Undo, got there first.
  if (momentIn(now) !== momentIn(encounter)) return;
  const first = passed.first && fightersOf(now).filter(({ id }) => passed.first?.includes(id));
  const { effects, others } = changesIn(now, fighters, passed.changed);
  const out = fightersOf(now).flatMap(({ id, out }) => (out ? { id } : []));
  const order = passed.ordered ? placed(now, { ...passed.ordered, places: [...passed.ordered.places, ...out] }) : [];
  const counts = [...countsOf(now, handover), ...countedDown(now, "start of turn", first ?? [])];
  change(now, label, [...counts, ...effects, ...order, ...finish(now, first)], { others });
  moveCards(undefined, passed.moved, { label });
  logTrace(titleOf(handover), passed.trace, now.name);
  tell(encounter, passed.trace);
  onPassed();
}

async function pass(encounter: Encounter, handover: Handover): Promise<void> {
  if (!needsTheCore(encounter, handover)) return passHere(encounter, handover);
  await withDice(titleOf(handover), `pass/${momentIn(encounter)}`, (dice) =>
    inTurn(() => passInTheCore(encounter, handover, dice)),
  );
}

/** False if it has stopped for real dice or a fault, or if something else has moved the fight on meanwhile. */
async function passOneTurn(seen: Encounter): Promise<boolean> {
  const rules = rulesOf(seen.game);
  // Who is down must be known first, or a fallen foe would get a turn.
  if (rules?.fight?.down) {
    views.catchUp(seen, fightersOf(seen));
    await views.settled;
  }
  const encounter = latest(seen);
  const acts = (fighter: Fighter): boolean => hasTurns(encounter, fighter);
  const { next, wraps } = nextTurn(encounter, acts);
  if (!rules || encounter.ended || momentIn(encounter) !== momentIn(seen) || next.length === 0) return false;
  const begun = encounter.round > 0;
  const reorder = wraps && hasOrder(encounter) && (begun ? !!rules.fight?.order.each_round : !encounter.ordered);
  const moments: Handover["moments"] = [["end of turn", currentIn(encounter)]];
  if (begun && wraps) moments.push(["end of round", fightersOf(encounter).filter(acts)]);
  if (!reorder) moments.push(["start of turn", next]);
  const round = encounter.round + Number(wraps);
  let hasPassed = false;
  const handover: Handover = {
    label: wraps ? `round ${round}` : "next turn",
    moments,
    reorder,
    finish: (now, first) => [put(now, "/round", round), put(now, "/turn", (first?.[0] ?? next[0])?.id ?? "")],
    onPassed: () => (hasPassed = true),
  };
  // While Python starts, the throw would open a dialog over Next turn.
  if (needsTheCore(encounter, handover)) await views.settled;
  await pass(encounter, handover);
  return hasPassed;
}

const tapsWaiting = new Map<string, number>();

export const turnsWaitingIn = ({ id }: Encounter): number => tapsWaiting.get(id) ?? 0;

/** Starts the fight, or passes the turn. Taps on Next turn wait for each other, but Start counts only once. */
export async function advance(seen: Encounter): Promise<void> {
  const waiting = turnsWaitingIn(seen);
  if (seen.round === 0 && (waiting > 0 || latest(seen).round > 0)) return;
  tapsWaiting.set(seen.id, waiting + 1);
  if (waiting > 0) return;
  try {
    while (turnsWaitingIn(seen) > 0 && (await passOneTurn(latest(seen)))) {
      tapsWaiting.set(seen.id, turnsWaitingIn(seen) - 1);
    }
  } finally {
    tapsWaiting.delete(seen.id);
  }
}

export function end(encounter: Encounter, onPassed: () => void): void {
  const finish = (now: Encounter): Effect[] => [put(now, "/ended", new Date().toISOString())];
  const moments: Handover["moments"] = [["end of fight", fightersOf(encounter)]];
  void pass(encounter, { label: "end the fight", moments, reorder: false, finish, onPassed });
}
