/** `<rb-builder-link>` and `<rb-pregen>`: the ways from a rules page into a new character. */

import { html, type TemplateResult } from "lit";
import { EntryTool } from "../forms/entry-tool";
import { renderStartButtons, startCharacter } from "./pages/new-character";

export class BuilderLinkElement extends EntryTool {
  protected override render(): TemplateResult {
    return html`<div class="rb-char">${renderStartButtons(this.game, this.entry)}</div>`;
  }
}

export class PregenElement extends EntryTool {
  protected override render(): TemplateResult {
    const take = (): Promise<void> => startCharacter(this.game, { template: this.entry });
    return html`<div class="rb-char rb-char-buttons rb-wrap">
      <button type="button" class="rb-button rb-button--primary" aria-label="Play a copy of ${this.heading}" @click=${take}>
        Play a copy
      </button>
      <rb-add-fighter game=${this.game} pregen=${this.entry} name=${this.heading}></rb-add-fighter>
    </div>`;
  }
}
