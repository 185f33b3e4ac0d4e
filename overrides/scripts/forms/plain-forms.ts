/** For a dialog's own form, as against the inputs that a game's rules ask for. */

import { html, type TemplateResult } from "lit";

export const labelled = (label: string, control: unknown): TemplateResult =>
  html`<div class="rb-field"><span class="rb-field-label">${label}</span>${control}</div>`;

/** What was typed into each named control. The page is kept from being sent. */
export function submitted(event: SubmitEvent): Partial<Record<string, string>> {
  event.preventDefault();
  const form = new FormData(event.target as HTMLFormElement);
  return Object.fromEntries([...form].map(([name, value]) => [name, String(value).trim()]));
}
