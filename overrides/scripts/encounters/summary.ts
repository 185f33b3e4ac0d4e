/** A finished fight, as a line for the journal. */

import type { Encounter } from "../characters/keeping/table-records";
import { counted } from "../common/counts";
import { escaped, linkTo } from "../journals/markdown";
import type { Draft } from "../journals/writing";
import { calledBy, sheetOf } from "./asking";
import { fightersOf } from "./fighters";
import { stateInWords } from "./gauges";

export const lineIdOf = ({ id }: Encounter): string => `fight-${id}`;

export function summaryOf(encounter: Encounter): Draft {
  const lines = fightersOf(encounter).map((fighter) => {
    const words = stateInWords(encounter, fighter).join(", ");
    const target = sheetOf(fighter) ? `@${fighter.character}` : fighter.foe && `${encounter.game}/${fighter.foe}`;
    const name = target ? linkTo(target, calledBy(fighter)) : escaped(calledBy(fighter));
    return `- ${name}${words && `: ${escaped(words)}`}`;
  });
  const head = `**${escaped(encounter.name)}** ended after ${counted(encounter.round, "round")}.`;
  const text = [head, "", ...lines].join("\n");
  return { id: lineIdOf(encounter), kind: "fight", text, game: encounter.game };
}
