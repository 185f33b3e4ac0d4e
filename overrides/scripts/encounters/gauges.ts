/** A fighter's tracked values and state, from what is saved and from what the core has said. */

import type { Encounter } from "../characters/keeping/table-records";
import { type Json, member } from "../common/json";
import type { Input, Tracked, TrackedView } from "../core";
import { resultText } from "../dice";
import { sheetOf } from "./asking";
import { COUNTER, type Fighter } from "./fighters";
import { nameIn, rulesOf } from "./rules";
import { views } from "./views";

const NUMBERS_IN_A_ROW = 2;

/** One tracked value of one fighter. `value` is undefined until the core has said. */
export interface Gauge extends Partial<TrackedView> {
  name: string;
  input: Input;
  shown: string;
  isNumber: boolean;
  /** It stands beside the name, in the order of turns. */
  isInRow: boolean;
  harmAdds: boolean;
}

const PLAIN_COUNTER: Tracked = { input: { id: COUNTER, label: "Counter", type: "number" } };

/** What is saved is never behind the core's view, and is often ahead of it. */
export function gaugesOf(encounter: Encounter, fighter: Fighter): Gauge[] {
  const track = rulesOf(encounter.game)?.fight?.track ?? [];
  const view = views.of(encounter, fighter);
  const hasCounter = track.length === 0 || COUNTER in fighter.tracked;
  return [...track, ...(hasCounter ? [PLAIN_COUNTER] : [])].map(({ input, starts_full }, at) => {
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
    const isInRow = isNumber && at < NUMBERS_IN_A_ROW;
    return { ...seen, ...bounds, name, input, value, shown, isNumber, isInRow, harmAdds: !starts_full };
  });
}

export const isDown = (encounter: Encounter, fighter: Fighter): boolean =>
  fighter.out === true || views.of(encounter, fighter)?.down === true;

/** A character who is down may still have something to roll, such as a save against death. */
export const hasTurns = (encounter: Encounter, fighter: Fighter): boolean =>
  !fighter.out && (fighter.character !== undefined || !isDown(encounter, fighter));

export const fallenInWords = (encounter: Encounter, fighter: Fighter): string[] =>
  fighter.out ? ["Out of the fight"] : isDown(encounter, fighter) ? ["Down"] : [];

/** Whether it is worth a word beside the fighter's name. */
export function isNotable({ value, input }: Gauge): boolean {
  const start = input.default ?? (input.type === "choice" && !input.optional ? input.options?.[0]?.name : undefined);
  return Array.isArray(value) ? value.length > 0 : Boolean(value) && value !== start;
}

export function inWords({ input, shown, max, isNumber }: Gauge): string {
  if (isNumber) return `${input.label} ${shown}${max === undefined ? "" : ` of ${max}`}`;
  return input.type === "yes-no" ? input.label : shown;
}

export const conditionText = ({ name, left = 1 }: Fighter["conditions"][number]): string =>
  left > 1 ? `${name} (${left})` : name;

/** How it stands, for those who cannot see the GM's screen. */
export function stateInWords(encounter: Encounter, fighter: Fighter): string[] {
  const gauges = gaugesOf(encounter, fighter).filter((gauge) => gauge.max !== undefined || isNotable(gauge));
  return [...fallenInWords(encounter, fighter), ...gauges.map(inWords), ...fighter.conditions.map(conditionText)];
}
