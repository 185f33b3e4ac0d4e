/** A whole result: the answer first, then how it came about. */

import { html, nothing, type TemplateResult } from "lit";
import { aroundAmount } from "../common/units";
import type { Rolled, ValueTrace } from "../core";
import { renderDice } from "./die";
import { renderGenerated } from "./render-generated";
import { renderDraw, renderTrace, renderWorking, type TraceActions } from "./render-trace";
import { isUnderWay, subjectOf } from "./trace";
import { resultOf, unitFor, unitOf } from "./wording";

/** Named values that the rules want kept in view. */
export function renderShown(values: ValueTrace[]): TemplateResult | typeof nothing {
  if (values.length === 0) return nothing;
  return html`<dl class="rb-shown">${values.map(
    ({ id, label, value, dice }) =>
      html`<div data-value=${id}><dt>${label}</dt> <dd>${dice ? renderDice(dice) : value}</dd></div>`,
  )}</dl>`;
}

export function renderRolled(rolled: Rolled, actions: TraceActions = {}): TemplateResult {
  if (rolled.repeats) {
    return html`<ol class="rb-repeats rb-bare-list">${rolled.repeats.map((each) => html`<li>${renderRolled(each, actions)}</li>`)}</ol>`;
  }
  const subject = subjectOf(rolled);
  if (subject?.type === "table") {
    return html`<div class="rb-rolled rb-stack" data-kind="table">${renderDraw(subject, actions)}</div>`;
  }
  if (subject?.generated) return renderGenerated(subject);
  if (isUnderWay(rolled))
    return html`<div class="rb-rolled rb-stack" data-kind="procedure">${renderTrace(rolled.trace, actions)}</div>`;
  const result = resultOf(rolled);
  const working = renderWorking(subject?.working ?? rolled.working, result);
  const [amount, unit] = aroundAmount(result, unitFor(rolled.result, unitOf(rolled)));
  const traces = subject?.trace ?? rolled.trace;
  const shown = traces.flatMap((trace) => (trace.type === "value" && trace.show ? [trace] : []));
  // One that has no working of its own would only repeat what stands beside the result.
  const steps = traces.filter((trace) => trace.type !== "value" || !trace.show || trace.working || trace.trace.length);
  return html`<div class="rb-rolled rb-stack" data-kind=${rolled.kind}>
    <div class="rb-headline rb-wrap">
      <p>${working}<strong class="rb-rolled-result" ?data-words=${/\p{L}/u.test(result)}>${amount}</strong>
        ${unit}</p>
      ${renderShown(shown)}
    </div>
    ${subject?.text ? renderTrace([subject.text]) : nothing} ${renderTrace(steps, actions)}
  </div>`;
}
