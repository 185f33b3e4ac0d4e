/** A finished fight, as a line for the journal. */

import { counted } from "../characters/drawing/scene";
import type { Encounter } from "../characters/keeping/table-records";
import { escaped, linkTo } from "../journals/markdown";
import type { Draft } from "../journals/writing";
import { calledBy, sheetOf } from "./asking";
import { fightersOf } from "./fighters";
import { gaugesOf, inWords, isDown, isNotable } from "./views";

export const lineIdOf = ({ id }: Encounter): string => `fight-${id}`;

export function summaryOf(encounter: Encounter): Draft {
  const lines = fightersOf(encounter).map((fighter) => {
    const gauges = gaugesOf(encounter, fighter).filter((gauge) => gauge.max !== undefined || isNotable(gauge));
    const down = isDown(encounter, fighter) ? ["down"] : [];
    const words = [...down, ...gauges.map(inWords), ...fighter.conditions.map(({ name }) => name)].join(", ");
    const target = sheetOf(fighter) ? `@${fighter.character}` : fighter.foe && `${encounter.game}/${fighter.foe}`;
    const name = target ? linkTo(target, calledBy(fighter)) : escaped(calledBy(fighter));
    return `- ${name}${words && `: ${escaped(words)}`}`;
  });
  const text = [`**${escaped(encounter.name)}** ended after ${counted(encounter.round, "round")}.`, "", ...lines].join(
    "\n",
  );
  return { id: lineIdOf(encounter), kind: "fight", text, game: encounter.game };
}
