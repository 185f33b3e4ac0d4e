/** The players' view. It is drawn from the revealed fighters alone, so nothing else is in its page. */

import { html, nothing, type TemplateResult } from "lit";
import type { Encounter } from "../characters/keeping/table-records";
import { calledBy } from "./asking";
import { change, latest } from "./encounters";
import { currentIn, type Fighter, fightersOf, isSeen, marked } from "./fighters";
import { stateInWords } from "./gauges";
import { views } from "./views";

export const revealedIn = (encounter: Encounter): Fighter[] => fightersOf(encounter).filter(isSeen);

export const hiddenIn = (encounter: Encounter): Fighter[] => fightersOf(encounter).filter((one) => !isSeen(one));

export function revealEveryone(encounter: Encounter): void {
  const now = latest(encounter);
  const effects = hiddenIn(now).flatMap(({ id }) => marked(now, id, { seen: "name" }));
  change(now, "reveal everyone", effects);
}

function wordsOn(encounter: Encounter, fighter: Fighter): string {
  if (fighter.seen !== "all") return "";
  if (views.isAwaited(encounter, [fighter])) return "…";
  return stateInWords(encounter, fighter).join(" · ");
}

export function renderPlayersView(encounter: Encounter | undefined, leave: () => void): TemplateResult {
  const [fighters, current] = encounter ? [revealedIn(encounter), currentIn(encounter)] : [[], []];
  const title = encounter?.ended ? "The fight is over" : encounter?.round ? `Round ${encounter.round}` : "Get ready";
  return html`<section class="rb-players" aria-label="Players’ view">
    <h2 aria-live="polite">${title}</h2>
    <ol class="rb-bare-list">${fighters.map(
      (fighter, at) => html`<li aria-current=${current.includes(fighter) ? "step" : nothing}
        data-phase=${(fighters[at - 1]?.phase !== fighter.phase && fighter.phase) || nothing}>
        <div><strong>${calledBy(fighter)}</strong> <span>${encounter && wordsOn(encounter, fighter)}</span></div>
      </li>`,
    )}</ol>
    <button type="button" class="rb-button rb-button--quiet" @click=${leave}>Back to the GM’s view</button>
  </section>`;
}
