/** A list to choose from, narrowed by what is typed above it. */

import { html, nothing, type TemplateResult } from "lit";

const MOST_LISTED = 40;

export const folded = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export interface Pickable {
  name: string;
  detail: string;
}

/** It keeps what has been typed between drawings. */
export class Picker {
  #typed = "";

  render<T extends Pickable>(label: string, all: T[], draw: (one: T) => unknown, redraw: () => void): TemplateResult {
    const sought = folded(this.#typed.trim());
    const found = all.filter(({ name }) => folded(name).includes(sought));
    if (sought)
      found.sort((a, b) => Number(folded(b.name).startsWith(sought)) - Number(folded(a.name).startsWith(sought)));
    const type = (event: Event): void => {
      this.#typed = (event.target as HTMLInputElement).value;
      redraw();
    };
    return html`<input class="rb-input rb-picker-box" type="search" aria-label=${label} placeholder=${label} @input=${type} />
      <ul class="rb-picker rb-bare-list">${found.slice(0, MOST_LISTED).map((one) => html`<li class="rb-row">${draw(one)}</li>`)}</ul>
      ${found.length > MOST_LISTED ? html`<p class="rb-quiet">And ${found.length - MOST_LISTED} more. Type to find one.</p>` : nothing}
      ${found.length === 0 && sought ? html`<p class="rb-quiet">Nothing has that name.</p>` : nothing}`;
  }
}

export function renderNamed({ name, detail }: Pickable): TemplateResult {
  return html`<span><strong>${name}</strong> <small class="rb-quiet">${detail}</small></span>`;
}
