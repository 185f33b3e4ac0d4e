/** The half of the odds page where a designer says what to compare. */

import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../common/icons";
import type { Input } from "../core";
import { type Fault, renderFault } from "../dice";
import { renderReadings } from "../dice/readings";
import { menu } from "../forms/choices";
import { renderInputs } from "../forms/fields";
import { gameOptions } from "../forms/game-options";
import { withoutDefaults } from "../forms/remembered";
import { typed, typedText } from "../forms/typing";
import { type CaseList, suggestedValues } from "./cases";
import { type Comparison, MOST_SUBJECTS, MOST_SWEEPS, type Subject, type Sweep } from "./comparison";
import type { Descriptions } from "./descriptions";

export interface Editing {
  comparison: Comparison;
  caseList: CaseList;
  known: Descriptions;
  /** With `typing`, the odds wait for a pause. */
  edit: (changes: Partial<Comparison>, typing?: boolean) => void;
}

function textBox(label: string, text: string, example: string, onInput: (text: string) => void): TemplateResult {
  return html`<input class="rb-input" type="text" aria-label=${label} placeholder=${example} autocomplete="off"
    autocapitalize="off" autocorrect="off" spellcheck="false" ${typed(text)}
    @input=${(event: Event) => onInput(typedText(event))} />`;
}

function removeButton(label: string, remove: () => void): TemplateResult {
  return html`<button type="button" class="rb-icon-button" aria-label="Remove ${label}" @click=${remove}>${icon("close")}</button>`;
}

function renderRefusal(fault: Fault, { comparison, edit }: Editing): TemplateResult {
  const offered = fault.code === "too-large" && !comparison.simulate;
  // The core's own advice is about the command line.
  const fix = "try fewer or smaller dice, or have it simulated";
  return html`<div role="alert">${renderFault(offered ? { message: fault.message, fix } : fault)}</div>
    ${offered ? html`<button type="button" class="rb-button" @click=${() => edit({ simulate: true })}>Simulate</button>` : nothing}`;
}

function renderSubject(subject: Subject, at: number, editing: Editing): TemplateResult {
  const { comparison, caseList, known, edit } = editing;
  const label = `roll ${at + 1}`;
  const change = (changes: Partial<Subject>, typing = false): void =>
    edit({ subjects: comparison.subjects.with(at, { ...subject, ...changes }) }, typing);
  const game = known.game(subject.game);
  const isEntry = game?.entries.some(({ id }) => id === subject.what) ?? false;
  const pickGame = (id: string): void =>
    change({ game: id, what: isEntry ? "" : subject.what, inputs: {}, options: id ? gameOptions(id).value : {} });
  const pickEntry = (what: string): void => change({ what, inputs: {} });
  const games = [{ id: "", name: "Plain dice" }, ...known.games].map(({ id, name }) => ({ value: id, label: name }));
  const entries = (game?.entries ?? []).map(({ id, name, kind }) => ({ value: id, label: `${name} (${kind})` }));
  entries.sort((a, b) => a.label.localeCompare(b.label));
  const inputs = known.inputs(subject);
  const fixed = inputs.filter((input) => !caseList.axes.some((axis) => axis.label === input.label));
  const options = game?.options ?? [];
  const formula = textBox(`Formula ${at + 1}`, subject.what, "4d6kh3", (what) => change({ what }, true));
  const hasMenu = games.length > 1 || Boolean(subject.game);
  // A rule gives its inputs their defaults, but a name in a formula has only the value that we made up for it.
  const isGuessed = !isEntry && fixed.length > 0;
  const fault = caseList.cases.find((each) => each.subject === at && each.fault)?.fault;
  return html`<div class="rb-subject rb-panel" role="group" aria-label="Roll ${at + 1}" data-colour=${at}>
    <div class="rb-subject-line rb-row">
      ${hasMenu ? menu(`Game of ${label}`, games, subject.game, pickGame) : formula}
      ${comparison.subjects.length > 1 ? removeButton(label, () => edit({ subjects: comparison.subjects.toSpliced(at, 1) })) : nothing}
    </div>
    ${game ? menu(`Rule of ${label}`, [{ value: "", label: "A formula" }, ...entries], isEntry ? subject.what : "", pickEntry) : nothing}
    ${hasMenu && !isEntry ? formula : nothing}
    ${renderReadings(known.entry(subject)?.readings, "Use", ({ what }) => change({ what }))}
    ${
      fixed.length + options.length > 0
        ? html`<details ?open=${isGuessed || at === comparison.subjects.length - 1}>
            <summary>Inputs</summary>
            ${renderInputs(fixed, subject.inputs, (values) => change({ inputs: withoutDefaults(known.entry(subject)?.inputs ?? [], values) }))}
            ${renderInputs(options, subject.options, (values) => change({ options: withoutDefaults(options, values) }))}
          </details>`
        : nothing
    }
    ${fault ? renderRefusal(fault, editing) : nothing}
  </div>`;
}

function renderSweep(sweep: Sweep, at: number, { comparison, caseList, edit }: Editing): TemplateResult {
  const change = (values: string): void => edit({ sweeps: comparison.sweeps.with(at, { ...sweep, values }) }, true);
  const label = caseList.axes.find(({ name }) => name === sweep.name)?.label ?? sweep.name;
  const complaint = caseList.complaints[at];
  return html`<div class="rb-sweep">
    <div class="rb-subject-line rb-row">
      <span class="rb-field-label">${label}</span> ${textBox(`Values of ${label}`, sweep.values, "1..6", change)}
      ${removeButton(`the values of ${label}`, () => edit({ sweeps: comparison.sweeps.toSpliced(at, 1) }))}
    </div>
    ${complaint ? html`<p class="rb-fault" role="alert">${complaint}</p>` : nothing}
  </div>`;
}

function sweepable({ comparison, known }: Editing): Input[] {
  if (comparison.sweeps.length >= MOST_SWEEPS) return [];
  const inputs = comparison.subjects.flatMap((subject) => known.inputs(subject));
  const simple = inputs.filter(({ type, many }) => !many && ["number", "yes-no", "choice", "item"].includes(type));
  const distinct = new Map(simple.map((input) => [input.id, input]));
  return [...distinct.values()].filter(({ id }) => !comparison.sweeps.some(({ name }) => name === id));
}

export function renderEditor(editing: Editing): TemplateResult {
  const { comparison, known, edit } = editing;
  const { subjects, sweeps } = comparison;
  const last = subjects.at(-1);
  // Comparing a rule mostly means comparing it with itself at other inputs.
  const another =
    last && (known.entry(last)?.kind ?? "dice") !== "dice"
      ? last
      : { game: last?.game ?? "", what: "", inputs: {}, options: {} };
  const chip = (label: string, sweep: Sweep): TemplateResult =>
    html`<button type="button" class="rb-button" aria-label="Vary ${label}"
      @click=${() => edit({ sweeps: [...sweeps, sweep] })}>${label}</button>`;
  const inputs = sweepable(editing);
  return html`<h2>Rolls</h2>
    ${subjects.map((subject, at) => renderSubject(subject, at, editing))}
    <button type="button" class="rb-button" ?disabled=${subjects.length >= MOST_SUBJECTS}
      @click=${() => edit({ subjects: [...subjects, another] })}>${icon("plus")} Add a roll</button>
    <h2>Vary</h2>
    ${sweeps.map((sweep, at) => renderSweep(sweep, at, editing))}
    <div class="rb-action-row rb-wrap">
      ${inputs.map((input) => chip(input.label, { name: input.id, values: suggestedValues(input) }))}
    </div>
    ${inputs.length + sweeps.length > 0 ? nothing : html`<p class="rb-field-help">Put a name in a formula, as in <code>(n)d6</code> or <code>d20 + bonus</code>, or pick a rule of a game. Then try it at many values at once.</p>`}`;
}
