/** What the core makes of each fighter. It is asked again only about those that have changed. */

import { store } from "../characters/keeping/store";
import type { Encounter } from "../characters/keeping/table-records";
import { Watched } from "../common/watched";
import type { Fight, FighterView } from "../core";
import { faultOf, faultText } from "../dice";
import { ask, onEngine } from "../engine";
import { gameOptions, withOptions } from "../forms";
import { onNewRules } from "../site";
import { sent } from "./asking";
import type { Fighter } from "./fighters";
import { rulesOf } from "./rules";

/** Where it does not, a new round need not wait for the core to look at everyone again. */
function readsTheRound({ down, track, defaults, actions }: Fight): boolean {
  return /\bround\b/.test(JSON.stringify([down, track, defaults, actions.map(({ when }) => when)]));
}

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
    const { game, round } = encounter;
    const fight = rulesOf(game)?.fight;
    if (!fight) return;
    const options = JSON.stringify([game, gameOptions(game).value, readsTheRound(fight) && round]);
    const isNew = (key: string, basis: string): boolean =>
      this.#asked.get(key) !== basis && this.#asked.set(key, basis).size > 0;
    let stale = fighters.filter((fighter) => {
      const { name, side, tracked, limits, conditions, character } = fighter;
      const sheet = store.find("character", character)?.stamps.at(-1);
      return isNew(
        `${encounter.id}/${fighter.id}`,
        options + JSON.stringify([name, side, tracked, limits, conditions, sheet]),
      );
    });
    // Difficulty is of them all, and matters only before the fight.
    const measures = "difficulty" in fight && round === 0;
    if (measures && (isNew(encounter.id, fighters.map(({ id }) => id).join()) || stale.length > 0)) stale = fighters;
    else if (stale.length === 0) return;
    const request = { do: "fight.look", game, round, fighters: stale.map((one) => sent(encounter, one)) } as const;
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
