/** The chance of each outcome, as shown beside a roller or a procedure. */

import { html, nothing, type TemplateResult } from "lit";
import { amountIn } from "../common/units";
import { faultText } from "../dice/fault";
import type { LiveOdds } from "../odds/live-odds";
import { decimal, type Odds, percent } from "../odds/wording";

const MOST_COLUMNS = 9;
const MOST_ROWS_IN_SIGHT = 12;
const MOST_LISTED = 300;
// A tail of explosions below this would squeeze the part that matters into a corner.
const THINNEST_DRAWN = 0.0005;

export interface ChanceLabels {
  heading: string;
  unit?: string | undefined;
  /** Every named outcome. One that cannot happen keeps its row, so that the Roll button stays under the finger. */
  outcomes?: string[] | undefined;
  /** The outcome that was just rolled. */
  rolled?: string | undefined;
}

export function renderChances(
  live: Partial<Pick<LiveOdds, "odds" | "fault" | "stale" | "progress">>,
  labels: ChanceLabels,
): TemplateResult | typeof nothing {
  const { odds, fault, stale, progress } = live;
  if (fault) {
    const reason = fault.code === "too-large" ? "These chances are too much work to show here." : faultText(fault);
    return html`<p class="rb-chances rb-field-help">${reason}</p>`;
  }
  if (!odds && !stale) return nothing;
  const mean = odds?.average ?? undefined;
  return html`<div class="rb-chances" role="group" aria-label=${labels.heading} aria-busy=${stale}>
    <p class="rb-chances-head">
      <span class="rb-field-label">${labels.heading}</span>
      ${progress === undefined ? nothing : html`<progress aria-label="Working out the chances" value=${progress || nothing}></progress>`}
      ${mean === undefined ? nothing : html`<span>Average ${odds?.rough ? "≈ " : ""}${amountIn(decimal(mean), labels.unit)}</span>`}
    </p>
    ${odds ? html`${figure(odds, labels)}<small class="rb-field-help">${odds.caveat}</small>` : nothing}
  </div>`;
}

function figure(odds: Odds, labels: ChanceLabels): TemplateResult {
  if (!odds.numeric) {
    const named = withImpossible(odds, odds.yes_or_no ? ["yes", "no"] : labels.outcomes);
    return (named.outcomes.length <= MOST_ROWS_IN_SIGHT ? rows : foldedRows)(named, labels);
  }
  if (odds.outcomes.length <= MOST_COLUMNS) return columns(odds, labels);
  return html`${skyline(odds, labels)}${odds.outcomes.length <= MOST_LISTED ? foldedRows(odds, labels) : nothing}`;
}

function foldedRows(odds: Odds, labels: ChanceLabels): TemplateResult {
  return html`<details><summary>Every result</summary>${rows(odds, labels)}</details>`;
}

function withImpossible(odds: Odds, names: string[] | undefined): Odds {
  if (!names) return odds;
  const possible = new Map(odds.outcomes.map((outcome) => [outcome.name, outcome]));
  const every = [...new Set([...names, ...possible.keys()])];
  return { ...odds, outcomes: every.map((name) => possible.get(name) ?? { name, chance: "0", p: 0 }) };
}

function rows({ outcomes, numeric }: Odds, { rolled }: ChanceLabels): TemplateResult {
  const most = numeric ? Math.max(...outcomes.map(({ p }) => p)) : 1;
  return html`<table class="rb-chance-rows">
    ${numeric ? html`<thead><tr><th>Result</th><td></td><th>Exactly</th><th>At least</th></tr></thead>` : nothing}
    <tbody>${outcomes.map(
      ({ name, p, at_least }) => html`<tr ?data-rolled=${name === rolled}>
        <th scope="row">${name}</th>
        <td class="rb-chance-bar">${p > 0 ? html`<i style="width: ${(p / most) * 100}%"></i>` : nothing}</td>
        <td>${percent(p)}</td>
        ${numeric ? html`<td>${percent(at_least ?? 0)}</td>` : nothing}
      </tr>`,
    )}</tbody>
  </table>`;
}

function columns({ outcomes }: Odds, { rolled }: ChanceLabels): TemplateResult {
  const most = Math.max(...outcomes.map(({ p }) => p));
  const digits = outcomes.length > 5 ? 0 : 1;
  const cells = (chances: number[]): TemplateResult[] =>
    chances.map((p, at) => html`<td ?data-rolled=${outcomes[at]?.name === rolled}>${percent(p, digits)}</td>`);
  return html`<table class="rb-chance-columns">
    <thead><tr><td></td>${outcomes.map(
      ({ name, p }) =>
        html`<th scope="col" ?data-rolled=${name === rolled}><span><i style="height: ${(p / most) * 100}%"></i></span>${name}</th>`,
    )}</tr></thead>
    <tbody>
      <tr><th scope="row">Exactly</th>${cells(outcomes.map(({ p }) => p))}</tr>
      <tr><th scope="row">At least</th>${cells(outcomes.map(({ at_least }) => at_least ?? 0))}</tr>
    </tbody>
  </table>`;
}

function skyline({ outcomes }: Odds, { rolled }: ChanceLabels): TemplateResult {
  const most = outcomes.reduce((highest, { p }) => Math.max(highest, p), 0);
  const visible = ({ p }: { p: number }): boolean => p >= most * THINNEST_DRAWN;
  const drawn = outcomes.slice(outcomes.findIndex(visible), outcomes.findLastIndex(visible) + 1);
  const bar = (p: number, at: number): string => `M${at + 0.08} 1V${1 - p / most}h0.84V1z`;
  const hit = drawn.findIndex(({ name }) => name === rolled);
  const likeliest = drawn.filter(({ p }) => p === most);
  const peak =
    likeliest.length === outcomes.length
      ? `Each ${percent(most)}`
      : `Likeliest: ${likeliest[0]?.name}${likeliest.length > 1 ? ", among others" : ""} (${percent(most)})`;
  return html`<div class="rb-skyline">
    <svg viewBox="0 0 ${drawn.length} 1" preserveAspectRatio="none" aria-hidden="true">
      <path d=${drawn.map(({ p }, at) => bar(p, at)).join("")} />
      <path data-rolled d=${hit < 0 ? "" : bar(drawn[hit]?.p ?? 0, hit)} />
    </svg>
    <p><span>${drawn[0]?.name}</span> <span>${peak}</span> <span>${drawn.at(-1)?.name}</span></p>
  </div>`;
}
