/** A fault in words, with its fix as a button where that is known. */

import { html, nothing, type TemplateResult } from "lit";
import type { FileFault } from "../core";
import { withCode } from "./controls";
import { asSentence } from "./sentences";
import type { Workshop } from "./workshop";

export function renderFault(workshop: Workshop, fault: FileFault, where: unknown = nothing): TemplateResult {
  const { file, message, fix, warning, mend } = fault;
  return html`<div class="rb-st-fault" data-warning=${warning}>
    <p>${where} ${withCode(asSentence(fix ? `${message}; ${fix}` : message))}</p>
    ${mend ? html`<button type="button" class="rb-button" @click=${() => workshop.mend(file, mend)}>${mend.label}</button>` : nothing}
  </div>`;
}
