/** `<rb-lifted>`: an entry or an item from the rules, with its dice live. `fallback` is drawn if it cannot be had. */

import { html } from "lit";
import { LightElement } from "../common/element";
import { type Fetched, fetchEntry } from "./entries";

export class LiftedElement extends LightElement {
  static override properties = { entry: {}, fallback: { attribute: false } };

  declare entry: string;
  declare fallback: unknown;
  readonly #fetched = new Map<string, Fetched | undefined>();

  protected override willUpdate(): void {
    const { entry } = this;
    if (this.#fetched.has(entry)) return;
    this.#fetched.set(entry, undefined);
    void fetchEntry(entry).then((fetched) => {
      this.#fetched.set(entry, fetched);
      this.requestUpdate();
    });
  }

  protected override render(): unknown {
    const fetched = this.#fetched.get(this.entry);
    if (typeof fetched === "object") return html`<div class="rb-prose">${fetched.body}</div>`;
    const why = { gone: "This is no longer in the rules.", unreachable: "This could not be loaded." };
    return html`<p class="rb-quiet">${fetched ? why[fetched] : "Loading…"}</p>${fetched && this.fallback}`;
  }
}
