/** What the GM should know before going on with a fight, each with what can be done about it. */

import { html, nothing, type TemplateResult } from "lit";
import { games } from "../characters/games";
import type { Encounter } from "../characters/keeping/table-records";
import { counted } from "../common/counts";
import { isWritten, write } from "../journals/writing";
import { unfinishedIn } from "./actions";
import { runAgain } from "./adding";
import { openAction } from "./aiming";
import { calledBy } from "./asking";
import { change, latest } from "./encounters";
import { currentIn, type Fighter, fightersOf, marked, put } from "./fighters";
import { hasTurns, isDown } from "./gauges";
import { lineIdOf, summaryOf } from "./summary";
import { advance, turnsWaitingIn } from "./turns";
import { views } from "./views";

const button = (label: string, act: () => unknown, disabled = false): TemplateResult =>
  html`<button type="button" class="rb-button" ?disabled=${disabled} @click=${act}>${label}</button>`;

const notice = (text: string, ...buttons: TemplateResult[]): TemplateResult =>
  html`<div class="rb-fight-notice rb-panel rb-wrap"><p role="status">${text}</p>${buttons}</div>`;

function renderQueued(encounter: Encounter): unknown {
  const count = turnsWaitingIn(encounter);
  if (count === 0 || !views.isAwaited(encounter, fightersOf(encounter))) return nothing;
  const what = encounter.round > 0 ? `${counted(count, "turn")} will pass` : "the fight will start";
  return notice(`Queued: ${what} in a moment.`);
}

function renderUnfinished(encounter: Encounter): unknown {
  const aim = unfinishedIn(encounter);
  if (!aim) return nothing;
  const carryOn = button("Carry on", () => openAction(encounter, aim.actor, aim));
  return notice(`“${aim.label}” is unfinished, and has changed nothing yet.`, carryOn);
}

/** Only the GM knows whether the game gives the fallen anything to do. */
function renderDown(encounter: Encounter, fighter: Fighter): unknown {
  if (!isDown(encounter, fighter) || !hasTurns(encounter, fighter)) return nothing;
  const takeOut = (): void => {
    change(encounter, `take out ${calledBy(fighter)}`, marked(latest(encounter), fighter.id, { out: true }));
    const now = latest(encounter);
    if (!currentIn(now).some((one) => hasTurns(now, one))) void advance(now);
  };
  const text = `${calledBy(fighter)} is down, and keeps a turn in case there is something to roll.`;
  return notice(text, button("Take out of the fight", takeOut));
}

function renderEnded(encounter: Encounter): unknown {
  if (!encounter.ended) return nothing;
  const isInJournal = isWritten(lineIdOf(encounter));
  const label = isInJournal ? "It is in the journal" : "Write it in the journal";
  return notice(
    "The fight is over.",
    button(label, () => write(summaryOf(encounter), true), isInJournal),
    button("Run again", () => runAgain(encounter)),
    button("Fight on", () => change(encounter, "fight on", [put(encounter, "/ended", undefined)])),
  );
}

export function renderNotices(encounter: Encounter): TemplateResult {
  const lacksGame = encounter.game && games.lacks(encounter.game);
  return html`${views.fault ? notice(views.fault) : nothing}
    ${lacksGame ? notice("This site does not have this encounter’s game, so it runs by hand.") : nothing}
    ${renderQueued(encounter)} ${renderUnfinished(encounter)}
    ${currentIn(encounter).map((fighter) => renderDown(encounter, fighter))} ${renderEnded(encounter)}`;
}
