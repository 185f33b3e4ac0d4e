/** What the core makes of each fighter. It is asked again only about those that have changed. */

import { member } from "../characters/keeping/json";
import { store } from "../characters/keeping/store";
import type { Encounter } from "../characters/keeping/table-records";
import type { Json } from "../common/json";
import { Watched } from "../common/watched";
import type { FighterView, Input, Tracked, TrackedView } from "../core";
import { faultOf, faultText, resultText } from "../dice";
import { ask, onEngine } from "../engine";
import { gameOptions, withOptions } from "../forms";
import { onNewRules } from "../site";
import { sent, sheetOf } from "./asking";
import { COUNTER, type Fighter } from "./fighters";
import { nameIn, rulesOf } from "./rules";

class Views extends Watched {
  /** Why the core could not say. */
  fault = "";
  difficulty: { of: string; says: string | undefined } | undefined;
  /** Resolves when all that has been asked is answered. */
  settled: Promise<unknown> = Promise.resolve();
  readonly #known = new Map<string, FighterView>();
  readonly #asked = new Map<string, string>();

  constructor() {
    super();
    onNewRules(() => this.#asked.clear());
    onEngine((state) => {
      if (state !== "ready" || !this.fault) return;
      this.#asked.clear();
      this.changed();
    });
  }

  /** A copy of an encounter has the same ids for its fighters. */
  of(encounter: Encounter, { id }: Fighter): FighterView | undefined {
    return rulesOf(encounter.game)?.fight && this.#known.get(`${encounter.id}/${id}`);
  }

  /** Until then a fighter has no wounds and no actions to show, which must not pass for having none. */
  isAwaited(encounter: Encounter, fighters: Fighter[]): boolean {
    const rules = rulesOf(encounter.game);
    return !rules || (!!rules.fight && !this.fault && fighters.some((one) => !this.of(encounter, one)));
  }

  catchUp(encounter: Encounter, fighters: Fighter[]): void {
    const { game } = encounter;
    const fight = rulesOf(game)?.fight;
    if (!fight) return;
    const options = JSON.stringify([game, gameOptions(game).value]);
    const isNew = (key: string, basis: string): boolean =>
      this.#asked.get(key) !== basis && this.#asked.set(key, basis).size > 0;
    let stale = fighters.filter((fighter) => {
      const { side, tracked, limits, conditions, character } = fighter;
      const sheet = store.find("character", character)?.stamps.at(-1);
      return isNew(
        `${encounter.id}/${fighter.id}`,
        options + JSON.stringify([side, tracked, limits, conditions, sheet]),
      );
    });
    // Difficulty is of them all, and matters only before the fight.
    const measures = "difficulty" in fight && encounter.round === 0;
    if (measures && (isNew(encounter.id, fighters.map(({ id }) => id).join()) || stale.length > 0)) stale = fighters;
    else if (stale.length === 0) return;
    const request = { do: "fight.look", game, fighters: stale.map((one) => sent(encounter, one)) } as const;
    this.settled = ask(withOptions(request))
      .then((view) => {
        for (const [id, one] of Object.entries(view.fighters)) this.#known.set(`${encounter.id}/${id}`, one);
        if (measures) this.difficulty = { of: encounter.id, says: view.difficulty };
        this.fault = "";
      })
      .catch((error) => {
        this.fault = faultText(faultOf(error));
      })
      .then(() => this.changed());
  }
}

export const views = new Views();

/** One tracked value of one fighter. `value` is undefined until the core has said. */
export interface Gauge extends Partial<TrackedView> {
  name: string;
  input: Input;
  shown: string;
  isNumber: boolean;
  harmAdds: boolean;
}

const PLAIN_COUNTER: Tracked = { input: { id: COUNTER, label: "Counter", type: "number" } };

/** What is saved is never behind the core's view, and is often ahead of it. */
export function gaugesOf(encounter: Encounter, fighter: Fighter): Gauge[] {
  const track = rulesOf(encounter.game)?.fight?.track ?? [];
  const view = views.of(encounter, fighter);
  const hasCounter = track.length === 0 || COUNTER in fighter.tracked;
  return [...track, ...(hasCounter ? [PLAIN_COUNTER] : [])].map(({ input, starts_full }) => {
    const name = nameIn(input.id);
    const seen = member(view?.tracked, name) as TrackedView | undefined;
    const isNumber = input.type === "number" && !input.many;
    const limit = member(fighter.limits, name) as number | undefined;
    let saved: Json | undefined = name === COUNTER ? (member(fighter.tracked, name) ?? 0) : undefined;
    if (seen?.path) saved = member(sheetOf(fighter)?.play, seen.path);
    else if (seen ? !seen.on_sheet : !fighter.character) {
      saved = member(fighter.tracked, name) ?? saved ?? (limit === undefined ? undefined : starts_full ? limit : 0);
    }
    const value = (isNumber ? typeof saved === "number" : saved !== undefined) ? saved : seen?.value;
    const shown =
      isNumber && value !== undefined
        ? resultText(value)
        : (seen?.shown ?? (value === undefined ? "…" : resultText(value)));
    const bounds = limit === undefined || seen?.on_sheet ? {} : { min: seen?.min ?? 0, max: limit };
    return { ...seen, ...bounds, name, input, value, shown, isNumber, harmAdds: !starts_full };
  });
}

export const isDown = (encounter: Encounter, fighter: Fighter): boolean =>
  fighter.out === true || views.of(encounter, fighter)?.down === true;

/** Whether it is worth a word beside the fighter's name. */
export function isNotable({ value, input }: Gauge): boolean {
  const start = input.default ?? (input.type === "choice" && !input.optional ? input.options?.[0]?.name : undefined);
  return Array.isArray(value) ? value.length > 0 : Boolean(value) && value !== start;
}

export function inWords({ input, shown, max, isNumber }: Gauge): string {
  if (isNumber) return `${input.label} ${shown}${max === undefined ? "" : ` of ${max}`}`;
  return input.type === "yes-no" ? input.label : shown;
}
