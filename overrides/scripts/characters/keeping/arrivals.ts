/** Taking in records from a file or a code, without ever losing one that is already here. */

import { newId } from "../../common/ids";
import { same } from "../../common/json";
import { type Change, type Incoming, type Kept, mergedWith } from "../changes/change";
import { recordOf, replicaOf } from "../changes/replica";
import type { Sent } from "./files";
import { type Character, isNewer, keyOf, nameOf, type Party, type Saved } from "./records";

type Here = ReadonlyMap<string, Kept | undefined>;

export type Decision = "merge" | "both" | "replace" | "skip";
export type Arrival = {
  record: Saved;
  incoming: Incoming;
  /** `older`: all that was done to it is in the one here, and more. */
  state: "new" | "here" | "older" | "differs";
  decision: Decision;
};

function stateOf(record: Saved, incoming: Incoming, mine: Kept | undefined): Arrival["state"] {
  if (!mine || isNewer(mine.data)) return "new";
  // Two copies that look the same may each have taken a hit of their own.
  const hasNews = !same(mergedWith(mine, incoming, "").seen, mine.replica.seen);
  if (same(mine.data, record) && (incoming.plain || !hasNews)) return mine.deleted ? "new" : "here";
  return hasNews || mine.deleted ? "differs" : "older";
}

export function arrivalOf({ record, replica }: Sent, here: Here): Arrival {
  const incoming = { replica: replica ?? replicaOf(record), plain: !replica };
  const state = stateOf(record, incoming, here.get(keyOf(record)));
  return { record, incoming, state, decision: state === "here" || state === "older" ? "skip" : "merge" };
}

/** Two copies of a journal are simply put together, and a deck has one place for each card. */
const isAlwaysMerged = ({ kind }: Saved): boolean => ["journal", "journal-page", "deck"].includes(kind);

const isInQuestion = ({ state, record }: Arrival): boolean =>
  (state === "differs" || state === "older") && !isAlwaysMerged(record);

const leadersOf = ({ record }: Arrival, all: Arrival[]): Arrival[] =>
  record.kind === "player" ? all.filter((it) => it.record.kind === "character" && it.record.player === record.id) : [];

/** A player goes with their characters, so that a purchase never comes without its price. */
export function isAsked(arrival: Arrival, all: Arrival[]): boolean {
  return isInQuestion(arrival) && !leadersOf(arrival, all).some(isInQuestion);
}

export function decisionOf(arrival: Arrival, all: Arrival[]): Decision {
  if (isAsked(arrival, all) || arrival.state === "here") return arrival.decision;
  const leaders = leadersOf(arrival, all).filter((it) => it.state !== "here");
  if (leaders.length === 0) return arrival.decision;
  const taken = new Set(leaders.map(({ decision }) => decision).filter((decision) => decision !== "skip"));
  const [only = "skip"] = taken;
  if (arrival.state === "new") return taken.size === 0 ? "skip" : "merge";
  return taken.size > 1 ? "merge" : only;
}

/** A hand is kept under its character's id, so it has to follow that character to a copy. */
function withHolders<T extends Character | Party>(record: T, idOf: (holder: string) => string): T {
  if (!record.decks) return record;
  const decks = Object.entries(record.decks).map(([deck, pile]) => {
    const hands = Object.entries(pile?.hands ?? {}).map(([holder, hand]) => [idOf(holder), hand]);
    return [deck, hands.length > 0 ? { ...pile, hands: Object.fromEntries(hands) } : pile];
  });
  return { ...record, decks: Object.fromEntries(decks) };
}

export function copyOf<T extends Saved>(record: T, id: string = newId()): T {
  const name = `${nameOf(record)} (copy)`;
  if (record.kind !== "character") return { ...record, id, name };
  const layer = "name" in record.play ? "play" : "choices";
  return { ...withHolders(record as T & Character, () => id), id, [layer]: { ...record[layer], name } };
}

function relinked(record: Saved, ids: Map<string, string>): Saved {
  if (record.kind === "party") {
    const idOf = (id: string): string => ids.get(keyOf({ kind: "character", id })) ?? id;
    return { ...withHolders(record, idOf), members: record.members.map(idOf) };
  }
  if (record.kind === "encounter") {
    const fighters = Object.entries(record.fighters).map(([id, one]) => {
      const character = ids.get(`character/${one.character}`);
      return [id, character ? { ...one, character } : one];
    });
    return { ...record, fighters: Object.fromEntries(fighters) };
  }
  const player = record.kind === "character" && ids.get(`player/${record.player}`);
  return player ? ({ ...record, player } as Saved) : record;
}

/** What the decisions come to: the parts of one change for each character with its player, and of one for the rest. */
export function partsFor(arrivals: Arrival[], here: Here): Change["parts"][] {
  const decided = arrivals.map((it) => ({ ...it, decision: decisionOf(it, arrivals) }));
  const taken = decided.filter(({ decision }) => decision !== "skip");
  const needsCopy = ({ record, decision }: Arrival): boolean => {
    const mine = here.get(keyOf(record));
    return mine !== undefined && (decision === "both" || isNewer(mine.data));
  };
  const ids = new Map(taken.filter(needsCopy).map(({ record }) => [keyOf(record), newId()]));
  const groups = new Map<string, Change["parts"]>();
  for (const arrival of taken) {
    const id = ids.get(keyOf(arrival.record));
    const isFresh = id || !here.get(keyOf(arrival.record));
    const record = isFresh ? relinked(id ? copyOf(arrival.record, id) : arrival.record, ids) : arrival.record;
    const incoming = same(record, arrival.record)
      ? { ...arrival.incoming, replace: arrival.decision === "replace" }
      : { replica: replicaOf(record) };
    const [leader = arrival] = leadersOf(arrival, taken);
    const group = keyOf(leader.record);
    groups.set(group, { ...groups.get(group), [keyOf(record)]: { incoming, deleted: null } });
  }
  return [...groups.values()];
}

/** The record that will be here if it is taken as decided, where that changes one that is here now. */
export function outcomeOf(arrival: Arrival, all: Arrival[], here: Here): Saved | undefined {
  const [mine, decision] = [here.get(keyOf(arrival.record)), decisionOf(arrival, all)];
  if (decision === "replace") return arrival.record;
  if (decision !== "merge") return mine?.data;
  return mine && !isNewer(mine.data) ? recordOf(mergedWith(mine, arrival.incoming, "")) : arrival.record;
}
