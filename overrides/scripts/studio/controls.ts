/** The small controls that the studio's forms, dialogs and pages share. */

import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../common/icons";

export const typed = (event: Event): string => (event.target as HTMLInputElement).value;
export const withCode = (text: string): unknown[] =>
  text.split("`").map((piece, at) => (at % 2 ? html`<code>${piece}</code>` : piece));

export function iconButton(label: string, name: Parameters<typeof icon>[0], tap: () => unknown): TemplateResult {
  return html`<button type="button" class="rb-icon-button" aria-label=${label} title=${label} @click=${tap}>${icon(name)}</button>`;
}

/** It grows with its text. `.value` is bound only when it changes, so a half-typed value is left alone. */
export function box(text: string, label: string, isAtFault: boolean, set: (text: string) => void): TemplateResult {
  const onKey = (event: KeyboardEvent) => event.key === "Enter" && !event.shiftKey && event.preventDefault();
  return html`<span class="rb-st-box" data-text=${text}><textarea class="rb-input" rows="1" aria-label=${label} autocapitalize="off"
    aria-invalid=${isAtFault ? "true" : nothing} .value=${text} @keydown=${onKey} @input=${(event: Event) => set(typed(event))}></textarea></span>`;
}

export function segments(
  label: string,
  options: Record<string, string>,
  chosen: string,
  choose: (key: string) => void,
) {
  const segment = ([key, name]: [string, string]) =>
    html`<button type="button" role="radio" aria-checked=${key === chosen} @click=${() => choose(key)}>${name}</button>`;
  return html`<div class="rb-segments" role="radiogroup" aria-label=${label}>${Object.entries(options).map(segment)}</div>`;
}

export function choice(name: string, about: string, tap: () => unknown): TemplateResult {
  return html`<li><div class="rb-st-choice"><button type="button" @click=${tap}>${name}</button> <span>${about}</span></div></li>`;
}
