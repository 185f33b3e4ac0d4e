/** The working behind a result: each die, each named value, each row drawn. */

import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../common/icons";
import type {
  DiceTrace,
  DieTrace,
  Filled,
  MechanicTrace,
  NoteTrace,
  PassageTrace,
  TableTrace,
  Trace,
  ValueTrace,
} from "../core";
import { cardOf, hasPips, isOnTheFace, renderCard } from "./cards";
import { faceText, renderDice } from "./die";
import { joinedContent, renderPassage } from "./passage";
import { hasDice, resultOf, resultText, withUnit } from "./wording";

export interface TraceActions {
  /** Offered on everything that a table's row rolled in turn. */
  reroll?: (slot: Filled) => void;
}

type Drawn = TemplateResult | typeof nothing;

export function renderTrace(traces: Trace[], actions: TraceActions = {}): TemplateResult {
  const news = traces.filter((trace, at) => !repeatsDice(trace, traces.slice(Math.max(at - 5, 0), at)));
  return html`<div class="rb-trace">${news.map((trace) => renderOne(trace, actions))}</div>`;
}

function diceOf(value: ValueTrace): string {
  const dice = value.dice ?? value.trace.flatMap((trace) => (trace.type === "dice" ? trace.dice : []));
  return dice
    .map(({ sides, face }) => `${sides}:${face}`)
    .sort()
    .join();
}

/** A value that only names earlier dice again, as it does when a follow-up was not taken. */
function repeatsDice(trace: Trace, earlier: Trace[]): boolean {
  if (trace.type !== "value" || !trace.dice || trace.trace.length > 0) return false;
  return earlier.some((other) => other.type === "value" && diceOf(other) === diceOf(trace));
}

function renderOne(trace: Trace, actions: TraceActions): Drawn {
  switch (trace.type) {
    case "dice":
      return renderTerm(trace, trace.dice.length > 1 ? ` = ${faceText(trace.total)}` : "");
    case "value":
      return renderValue(trace, actions);
    case "passage":
      return html`<div class="rb-said">${renderPassage(trace)}${renderSlots([trace], [], {})}</div>`;
    case "table":
      return html`<div class="rb-called rb-stack"><span class="rb-step-label">${trace.name}</span>${renderDraw(trace, actions)}</div>`;
    case "mechanic":
      return renderCall(trace, actions);
    case "answer":
      return html`<p class="rb-answered">${trace.label} <strong>${trace.value}</strong></p>`;
    case "section":
    case "procedure":
      return html`<p class="rb-section-name" data-type=${trace.type}>${sectionName(trace)}</p>`;
  }
}

/** A gamebook is read by number, whatever else its sections are called. */
function sectionName({ type, id, label }: NoteTrace): string {
  return type === "section" && /^\d+$/.test(id) && !label.split(/\D+/).includes(id) ? `${id} · ${label}` : label;
}

function pickedUp(term: DiceTrace): DieTrace[] {
  return (term.replaces ?? []).map((die) => ({ ...die, kept: false, why: ["rerolled"] }));
}

function renderTerm(term: DiceTrace, total = ""): TemplateResult {
  return html`<span class="rb-term">${renderDice([...pickedUp(term), ...term.dice])}<small>${term.notation}${total}</small></span> `;
}

export function renderWorking(working: string | undefined, value: string): Drawn {
  if (!working || working === value) return nothing;
  // A comparison is not equal to its answer.
  return html`<span class="rb-sum rb-quiet">${working}&nbsp;${/^\p{L}/u.test(value) ? "→" : "="}</span>&nbsp;`;
}

const ARROW = html`<span class="rb-sum rb-quiet">→</span>`;

/** The handful as it lay before some of it was thrown again, if `dice` holds every die that was. */
function beforeRerolls(dice: DieTrace[], terms: DiceTrace[]): DieTrace[] | undefined {
  const before = [...dice];
  for (const term of terms) {
    const replaced = pickedUp(term);
    for (const [place, { sides, face }] of term.dice.entries()) {
      const at = before.findIndex((die, i) => die === dice[i] && die.sides === sides && die.face === face);
      const earlier = replaced[place];
      if (at < 0 || !earlier) return undefined;
      before[at] = earlier;
    }
  }
  return before;
}

/** A value that is dice: what was thrown for it, and the dice that it came to if those differ. */
function renderHandful(dice: DieTrace[], terms: DiceTrace[]): TemplateResult {
  const thrown = terms.flatMap((term) => term.dice);
  const drawn = terms.map((term) => renderTerm(term));
  if (!terms.some((term) => term.replaces) && thrown.length === dice.length) return html`${drawn}`;
  if (terms.length === 0) return renderDice(dice);
  // Each die keeps its place on both sides of the arrow, so it is plain which one became which.
  const before = beforeRerolls(dice, terms);
  return html`${before ? renderDice(before) : drawn} ${ARROW} ${renderDice(dice)}`;
}

/** Whether the value says no more than the faces of its one throw. */
function isOnlyFaces({ value, trace: [only, ...others] }: ValueTrace): boolean {
  if (only?.type !== "dice" || others.length > 0) return false;
  const faces = only.dice.map(({ face }) => String(face));
  return faces.sort().join() === value.split(", ").sort().join();
}

function renderValue(value: ValueTrace, actions: TraceActions): TemplateResult {
  const terms = value.trace.filter((trace) => trace.type === "dice");
  const called = value.trace.filter((trace) => trace.type !== "dice");
  const changed = value.changed !== undefined;
  const only = value.trace.length === 1 && !value.working && !changed ? called[0] : undefined;
  if (only?.type === "mechanic" && resultOf(only) === value.value) return renderCall(only, actions, value.label);
  const before = changed
    ? html`<span class="rb-sum rb-quiet">${value.changed || "none"} →</span> `
    : renderWorking(value.working, value.value);
  const onTheDice = before === nothing && isOnlyFaces(value);
  const amount = html`<span>${before}<strong>${value.value.replace(/^-(?=\d)/, "−") || "none"}</strong></span>`;
  const body = value.dice
    ? renderHandful(value.dice, terms)
    : html`${terms.map((term) => renderTerm(term))} ${onTheDice ? nothing : amount}`;
  return html`${called.map((trace) => renderOne(trace, actions))}
    <div class="rb-step" data-value=${value.id} ?data-changed=${changed} ?data-bookkeeping=${!changed && !value.show && terms.length === 0}>
      <span class="rb-step-label">${value.label}</span> <span class="rb-step-body rb-wrap">${body}</span>
    </div>`;
}

function renderCall(call: MechanicTrace, actions: TraceActions, label = call.name): TemplateResult {
  const result = resultOf(call);
  return html`<div class="rb-called rb-stack">
    <p><span class="rb-step-label">${label}${/[:?!.]$/.test(label) ? "" : ":"}</span> <strong>${withUnit(result, call.unit)}</strong></p>
    ${renderTrace(call.trace, actions)}
    ${call.working && call.working !== result ? html`<p class="rb-sum rb-quiet">${call.working} = ${result}</p>` : nothing}
    ${call.text ? renderOne(call.text, actions) : nothing}
  </div>`;
}

/** Whether the one roll on show already says the total. */
function speaksForItself([only, ...others]: Trace[], total: string): boolean {
  const said = only?.type === "dice" ? only.total : only?.type === "mechanic" ? only.result : undefined;
  return others.length === 0 && said !== undefined && resultText(said) === total;
}

/** The rows that came up, the roll that picked them, and whatever those rows rolled in turn. */
export function renderDraw(table: TableTrace, actions: TraceActions): TemplateResult {
  if (table.each) {
    const name = joinedContent(table).textContent ?? "";
    // A list of sentences is read better column by column.
    return html`${name.includes("; ") ? nothing : html`<p class="rb-draw-name rb-prose">${name}</p>`}${renderTrace(table.trace, actions)}`;
  }
  const modifier = table.modifier ? `${table.modifier < 0 ? "−" : "+"} ${Math.abs(table.modifier)} ` : "";
  const isShown = (cell: PassageTrace, column: number): boolean =>
    cell.text !== "" && !(table.card && isOnTheFace(table.columns, column + 1));
  const rows = table.rows.map(
    ({ cells: [first, ...others] }) => html`<div class="rb-row-drawn">
      ${first ? renderPassage(first) : nothing}
      ${
        others.some(isShown)
          ? html`<dl class="rb-cells">${others.map((cell, column) =>
              isShown(cell, column)
                ? html`<div><dt class=${table.card && table.columns[column + 1] === "Meaning" ? "rb-hidden-label" : nothing}>${table.columns[column + 1]}</dt> <dd>${renderPassage(cell)}</dd></div>`
                : nothing,
            )}</dl>`
          : nothing
      }
    </div>`,
  );
  const total = resultText(table.total);
  const cells = table.rows.flatMap((row) => row.cells);
  const card =
    table.card &&
    cardOf(
      table.columns,
      cells.map(({ text }) => text),
    );
  return html`<div class="rb-draw rb-wrap">
    <div class="rb-draw-roll rb-wrap">
      ${table.across ? renderColumn(table.across, actions) : nothing}
      ${card ? (hasPips(card) ? renderCard(card) : icon("card")) : renderTrace(table.trace, actions)}
      ${card || (!modifier && speaksForItself(table.trace, total)) ? nothing : html`<span><span class="rb-sum rb-quiet">${modifier}→</span> <strong>${total}</strong></span>`}
    </div>
    <div class="rb-draw-rows">${rows}</div>
    ${table.note ? html`<p class="rb-draw-note">${table.note}</p>` : nothing} ${renderSlots(cells, table.columns, actions)}
  </div>`;
}

function renderColumn({ trace, value }: ValueTrace, actions: TraceActions): TemplateResult {
  return html`${trace.length > 0 ? renderTrace(trace, actions) : nothing}<span class="rb-sum rb-quiet">column ${value}, row</span>`;
}

/** Where cells have several columns, each roll is named for its own. */
function renderSlots(passages: PassageTrace[], columns: string[], actions: TraceActions): Drawn {
  const slots = passages.flatMap(({ slots }, at) =>
    slots
      .filter((slot) => slot.kind === "roll" || hasDice(slot.trace))
      .map((slot) => renderSlot(slot, columns.length > 1 ? columns[at % columns.length] : undefined, actions)),
  );
  return slots.length > 0 ? html`<ul class="rb-slots">${slots}</ul>` : nothing;
}

function renderSlot(slot: Filled, column: string | undefined, actions: TraceActions): TemplateResult {
  const last = slot.trace.at(-1);
  const named = last?.type === "table" || last?.type === "mechanic";
  const what = last?.type === "dice" && last.notation === slot.what ? "→" : `${slot.what} =`;
  const total = html`<span><span class="rb-sum rb-quiet">${what}</span> <strong>${slot.text}</strong></span>`;
  return html`<li>
    <div class="rb-slot-roll rb-wrap">${column && !named ? html`<span class="rb-step-label">${column}</span>` : nothing}${renderTrace(slot.trace, actions)}${named || speaksForItself(slot.trace, slot.text) ? nothing : total}</div>
    ${
      actions.reroll
        ? html`<button type="button" class="rb-icon-button" aria-label="Reroll ${named ? last.name : slot.what}"
            @click=${() => actions.reroll?.(slot)}>${icon("again")}</button>`
        : nothing
    }
  </li>`;
}
