/** Bringing fighters into an encounter: foes from the rules, characters, and those that are typed in. */

import { nameOf } from "../characters/keeping/records";
import { type Encounter, MOST_FIGHTERS, MOST_NAME_LETTERS } from "../characters/keeping/table-records";
import { newId } from "../common/ids";
import { type Stored, stored } from "../common/stored";
import { toast } from "../common/toast";
import type { Character, Entered, Face, WrittenEncounter } from "../core";
import { ask } from "../engine";
import { withOptions } from "../forms";
import { logTrace, sent, withDice } from "./asking";
import { change, latest, newEncounter } from "./encounters";
import { fightersOf, type Marks, marked, numbered, put } from "./fighters";
import { placeNewcomers } from "./order";
import { fetchRules, rulesOf } from "./rules";

export interface Arrival {
  name: string;
  foe?: string | undefined;
  character?: string | undefined;
  count?: number;
  together?: boolean | undefined;
  marks?: Marks;
  limits?: Record<string, number>;
}

export const rollsNumbers = (): Stored<boolean> => stored("roll-foes", false);

export const arrivalOf = (character: Character): Arrival => ({ name: nameOf(character), character: character.id });

/** They are in the record at once, and the core fills in their numbers as the rest of the same step. Gives their names. */
export function add(given: Encounter, arrivals: Arrival[]): string[] {
  const encounter = latest(given);
  const there = fightersOf(encounter);
  const coming = arrivals.filter(({ character }) => !character || !there.some((one) => one.character === character));
  if (coming.reduce((sum, { count = 1 }) => sum + count, there.length) > MOST_FIGHTERS) {
    toast(`An encounter may have at most ${MOST_FIGHTERS} fighters. Nobody was added.`);
    return [];
  }
  const saved = new Map(there.map(({ id, name, foe, character }) => [id, { name, foe, character }]));
  const ids: string[] = [];
  let place = Math.max(-1, ...there.map((one) => one.place ?? 0));
  const effects = coming.flatMap(({ name, foe, character, count = 1, together, marks, limits = {} }) => {
    const taken = [...saved.values()].map((one) => one.name);
    const { names, first } = character ? { names: [name.slice(0, MOST_NAME_LETTERS)] } : numbered(taken, name, count);
    for (const [id, one] of first && count > 0 ? saved : []) {
      if (`${one.name} 1` === first && !one.character) saved.set(id, { ...one, name: first });
    }
    const group = together && count > 1 ? newId() : undefined;
    return names.flatMap((called) => {
      const id = newId();
      ids.push(id);
      saved.set(id, { name: called, foe, character });
      return [
        ...marked(encounter, id, { seen: character ? "all" : "hidden", group, ...marks, place: ++place }),
        ...Object.entries(limits).map(([name, limit]) => put(encounter, `limits/${id}/${name}`, limit)),
      ];
    });
  });
  if (ids.length === 0) return [];
  // JSON drops the keys that have no value.
  const heads = [...saved].map(([id, one]) => put(encounter, `fighters/${id}`, JSON.parse(JSON.stringify(one))));
  const names = ids.map((id) => saved.get(id)?.name ?? "");
  const step = change(encounter, `add ${listed(names)}`, [...heads, ...effects]);
  void fetchRules(encounter.game).then(() => fillIn(encounter, ids, step?.id));
  return names;
}

export const listed = (names: string[]): string => (names.length > 3 ? `${names.length} fighters` : names.join(", "));

function fillIn(encounter: Encounter, ids: string[], step: string | undefined): void {
  const still = () => fightersOf(latest(encounter)).filter(({ id }) => ids.includes(id));
  const rolled = rollsNumbers().value;
  const request = async (dice: Face[] | undefined): Promise<void> => {
    const fighters = still().flatMap((one) => (one.foe ? sent(encounter, one) : []));
    const none: Entered = { limits: {}, copies: {}, trace: [] };
    const question = withOptions({ do: "fight.enter", game: encounter.game, fighters, rolled, dice });
    const { limits, copies, trace } = fighters.length > 0 ? await ask(question) : none;
    const [now, left] = [latest(encounter), still()];
    // They may have been taken back while the core was starting.
    if (left.length === 0) return;
    const numbers = left.flatMap(({ id }) =>
      Object.entries(limits[id] ?? {}).map(([name, limit]) => put(now, `limits/${id}/${name}`, limit)),
    );
    const blocks = Object.entries(copies).map(([foe, copy]) => put(now, `foes/${foe}`, copy as never));
    if (numbers.length + blocks.length > 0) change(now, "add fighters", [...numbers, ...blocks], { id: step });
    logTrace("New fighters", trace, now.name);
    if (now.ordered) placeNewcomers(now, ids, step);
  };
  if (rolled) void withDice("New fighters", `enter/${ids[0]}`, request);
  // Without the core they still have their names, and their numbers come with the next view.
  else request(undefined).catch(() => {});
}

/** `counts` are numbers or dice, one for each arrival. */
export function muster(game: string, title: string, counts: string[], then: (counts: number[]) => void): void {
  if (counts.every((count) => /^\d+$/.test(count))) then(counts.map(Number));
  else {
    void withDice(title, `muster/${game}/${title}`, async (dice) => {
      const mustered = await ask(withOptions({ do: "fight.muster", game, counts, dice }));
      logTrace(title, mustered.trace, "How many");
      then(mustered.counts);
    });
  }
}

/** Each time it is a new encounter, so one that was half played is still there. */
export function setUp(game: string, { name, bands }: WrittenEncounter, then: () => void): void {
  const items = (rulesOf(game)?.entries ?? []).filter((entry) => entry.kind === "catalogue");
  const nameOfFoe = (foe: string): string | undefined =>
    items.flatMap(({ id, items }) => items.filter((item) => `${id}.${item.id}` === foe))[0]?.name;
  const counts = bands.map(({ times }) => times);
  muster(game, name, counts, (rolled) => {
    const arrivals = bands.map(({ foe, name = nameOfFoe(foe) ?? foe, side, together }, at) => {
      return { name, foe, together, count: rolled[at], marks: { side } };
    });
    add(newEncounter(game, name), arrivals);
    then();
  });
}

/** The same fighters in a new encounter, with the foes unhurt and unseen. */
export function runAgain(encounter: Encounter): void {
  const arrivals = fightersOf(encounter).map(({ name, foe, character, side, group, note, limits }) => {
    return { name, foe, character, marks: { side, group, note }, limits: foe && rollsNumbers().value ? {} : limits };
  });
  const copy = newEncounter(encounter.game, `${encounter.name.replace(/ \(again\)$/, "").slice(0, 180)} (again)`);
  const blocks = Object.entries(encounter.foes).map(([foe, block]) => put(copy, `foes/${foe}`, block));
  change(copy, "", blocks);
  add(copy, arrivals);
}
