/** The order of turns, as the GM sees it: one line for each fighter. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import type { Encounter } from "../characters/keeping/table-records";
import { icon } from "../common/icons";
import { calledBy, sheetOf } from "./asking";
import { drag } from "./dragging";
import { change, latest } from "./encounters";
import { currentIn, type Fighter, fightersOf, isSeen, marked, sideOf } from "./fighters";
import { conditionText, fallenInWords, type Gauge, gaugesOf, hasTurns, inWords, isDown, isNotable } from "./gauges";
import { canTap, openKeypad } from "./keypad";
import { moveBefore, nudge } from "./order";
import { rulesOf } from "./rules";
import { views } from "./views";

export function renderGauge(
  encounter: Encounter,
  fighter: Fighter,
  gauge: Gauge,
  otherwise: () => void,
): TemplateResult {
  const { input, shown, max } = gauge;
  const limit = max === undefined ? "" : `/${max}`;
  return html`<button type="button" class="rb-gauge" aria-label="${calledBy(fighter)}: ${input.label} ${shown}${limit}"
    @click=${() => (canTap(gauge) ? openKeypad(latest(encounter), fighter, gauge) : otherwise())}>
    <small>${input.label}</small> <span><b>${shown}</b>${limit}</span>
  </button>`;
}

/** Only the encounter's id and game are sure to be fresh here, since a row that has not changed is not drawn again. */
function renderRow(encounter: Encounter, fighter: Fighter, select: (id: string) => void): TemplateResult {
  const [{ id }, name, gauges] = [fighter, calledBy(fighter), gaugesOf(encounter, fighter)];
  const numbers = gauges.filter(({ isInRow }) => isInRow);
  const words = [
    ...(views.isAwaited(encounter, [fighter]) ? ["Loading…"] : []),
    ...fallenInWords(encounter, fighter),
    ...gauges.filter((gauge) => !gauge.isInRow && isNotable(gauge)).map(inWords),
    ...fighter.conditions.map(conditionText),
    ...(fighter.note ? [`“${fighter.note}”`] : []),
  ];
  const isShown = isSeen(fighter);
  const reveal = (): void => {
    const seen = isShown ? "hidden" : fighter.character ? "all" : "name";
    change(encounter, `${isShown ? "hide" : "reveal"} ${name}`, marked(latest(encounter), id, { seen }));
  };
  const byKey = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const grip = event.currentTarget as HTMLElement;
    nudge(latest(encounter), fighter, event.key === "ArrowUp" ? -1 : 1);
    requestAnimationFrame(() => grip.focus());
  };
  return html`<button type="button" class="rb-grip" aria-label="Move ${name}, by dragging or with the arrow keys" @keydown=${byKey}
      @pointerdown=${(press: PointerEvent) => drag(press, (row) => moveBefore(latest(encounter), id, row?.dataset.fighter))}>
      ${icon("grip")}</button>
    <button type="button" class="rb-fighter-name" @click=${() => select(id)}>
      <span><strong>${name}</strong> ${fighter.score ? html`<small class="rb-fighter-score">${fighter.score}</small>` : nothing}</span>
      ${words.length > 0 ? html`<small>${words.join(" · ")}</small>` : nothing}
    </button>
    ${numbers.map((gauge) => renderGauge(encounter, fighter, gauge, () => select(id)))}
    <button type="button" class="rb-icon-button" aria-label="Show ${name} to the players" aria-pressed=${isShown} @click=${reveal}>
      ${icon(isShown ? "eye" : "hidden")}</button>`;
}

export function renderRows(
  encounter: Encounter,
  selected: string | undefined,
  select: (id: string) => void,
): TemplateResult {
  const [fighters, current, rules] = [fightersOf(encounter), currentIn(encounter), rulesOf(encounter.game)];
  return html`<ol class="rb-fighters rb-bare-list" aria-label="Order of turns">${repeat(
    fighters,
    ({ id }) => `${encounter.id}/${id}`,
    (fighter, at) => {
      const above = fighters[at - 1];
      const basis = [JSON.stringify(fighter), views.of(encounter, fighter), views.fault, sheetOf(fighter), rules];
      const isFoe = sideOf(fighter, rules?.sides) === rules?.sides.at(-1);
      return html`<li data-fighter=${fighter.id} data-phase=${(above?.phase !== fighter.phase && fighter.phase) || nothing}
        aria-current=${current.includes(fighter) ? "step" : nothing} ?data-selected=${fighter.id === selected} ?data-foe=${isFoe}
        ?data-down=${isDown(encounter, fighter)} ?data-passed-over=${!hasTurns(encounter, fighter)}
        ?data-grouped=${!!fighter.group && above?.group === fighter.group}>
        <div class="rb-row">${guard(basis, () => renderRow(encounter, fighter, select))}</div>
      </li>`;
    },
  )}</ol>`;
}
