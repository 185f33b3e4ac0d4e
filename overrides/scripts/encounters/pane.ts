/** One fighter in full: its actions, conditions and note, and its stat block or its sheet. */

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { candidates } from "../characters/changes/replica";
import { store } from "../characters/keeping/store";
import { type Encounter, MOST_LINE_LETTERS, MOST_NAME_LETTERS } from "../characters/keeping/table-records";
import { icon } from "../common/icons";
import type { Json } from "../common/json";
import type { FoeCopy } from "../core";
import { renderInput } from "../forms/fields";
import { renderMarkdown } from "../journals/drawing";
import { openAction } from "./aiming";
import { calledBy, copyOf } from "./asking";
import { renderConditions } from "./conditions";
import { change, latest } from "./encounters";
import { openFighterMenu } from "./fighter-menu";
import { type Fighter, marked, put } from "./fighters";
import { gaugesOf } from "./gauges";
import { renderGauge } from "./rows";
import { views } from "./views";

const MOST_NOTE_LETTERS = 2000;
/** Keys typed with no longer a pause than this are undone together. */
const RUN_MS = 3000;
let typing: { of: string; step: string | undefined; at: number } | undefined;

function writeNote(encounter: Encounter, fighter: Fighter, note: string): void {
  const last = store.find("encounter", encounter.id)?.history.at(-1)?.id;
  const goesOn = typing?.of === fighter.id && typing.step === last && Date.now() - typing.at < RUN_MS;
  const effects = marked(latest(encounter), fighter.id, { note: note || undefined });
  const step = change(encounter, `note on ${calledBy(fighter)}`, effects, { id: goesOn ? last : undefined });
  typing = { of: fighter.id, step: step?.id, at: Date.now() };
}

function renderNote(encounter: Encounter, fighter: Fighter): TemplateResult {
  const cell = store.find("encounter", encounter.id)?.replica.cells[`marks/${fighter.id}/note`];
  const others = (cell ? candidates(cell) : []).filter((note) => note && note !== fighter.note);
  return html`<textarea class="rb-input" rows="1" aria-label="Note on ${calledBy(fighter)}" placeholder="Note, for your eyes only"
      maxlength=${MOST_NOTE_LETTERS} .value=${fighter.note ?? ""}
      @input=${(event: Event) => writeNote(encounter, fighter, (event.target as HTMLTextAreaElement).value)}></textarea>
    ${others.map(
      (note) => html`<p class="rb-char-notice">Another copy noted: ${note}
        <button type="button" class="rb-button" @click=${() => writeNote(encounter, fighter, `${fighter.note ?? ""}\n${note}`.trim())}>Keep both</button></p>`,
    )}`;
}

/** Those that are neither beside its name nor on its sheet. */
function renderValues(encounter: Encounter, fighter: Fighter): unknown {
  const rest = gaugesOf(encounter, fighter).filter(
    ({ isInRow, on_sheet, value }) => !isInRow && !on_sheet && value !== undefined,
  );
  if (rest.length === 0) return nothing;
  return html`<div class="rb-fields">${rest.map((gauge) => {
    const { name, input } = gauge;
    const set = (value: Json) =>
      change(encounter, `${calledBy(fighter)}: ${input.label}`, [
        put(latest(encounter), `tracked/${fighter.id}/${name}`, value),
      ]);
    return gauge.isNumber
      ? renderGauge(encounter, fighter, gauge, () => {})
      : renderInput(input, gauge.value ?? null, set);
  })}</div>`;
}

function renderCopy({ lines, text }: FoeCopy, game: string): TemplateResult {
  return html`<div class="rb-prose"><p class="rb-quiet">It is shown as it was when it joined.</p>
    <div class="rb-stat-block">${lines.map(
      ({ label, shown }) =>
        html`<dl><div><dt>${label}</dt> <dd>${renderMarkdown(shown.slice(0, MOST_NAME_LETTERS), { game }, true)}</dd></div></dl>`,
    )}<div class="rb-traits">${renderMarkdown(text.slice(0, MOST_LINE_LETTERS), { game })}</div></div></div>`;
}

export function renderPane(encounter: Encounter, fighter: Fighter): TemplateResult {
  const [name, view, copy] = [calledBy(fighter), views.of(encounter, fighter), copyOf(encounter, fighter)];
  return html`<header class="rb-row">
      <h3 tabindex="-1">${name}</h3>
      <button type="button" class="rb-icon-button" aria-label="More about ${name}" @click=${() => openFighterMenu(encounter, fighter)}>
        ${icon("more")}</button>
    </header>
    ${view?.fault ? html`<p class="rb-char-notice">${view.fault}</p>` : nothing}
    <div class="rb-wrap rb-fighter-actions">
      ${view?.actions.map(
        (offered) => html`<button type="button" class="rb-button rb-button--primary"
          @click=${() => openAction(latest(encounter), fighter.id, offered)}>${icon("target")} ${offered.label}</button>`,
      )}
      ${renderConditions(encounter, fighter)}
    </div>
    ${keyed(fighter.id, html`${renderValues(encounter, fighter)} ${renderNote(encounter, fighter)}`)}
    ${fighter.character ? html`<rb-sheet-at-hand character=${fighter.character}></rb-sheet-at-hand>` : nothing}
    ${
      fighter.foe
        ? html`<rb-lifted entry="${encounter.game}/${fighter.foe}" .fallback=${copy && renderCopy(copy, encounter.game)}></rb-lifted>`
        : nothing
    }`;
}
