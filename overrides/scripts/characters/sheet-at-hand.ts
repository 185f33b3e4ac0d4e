/** `<rb-sheet-at-hand>`: a character's own sheet, live, inside another tool. */

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { LightElement } from "../common/element";
import { Watcher } from "../common/watched";
import { sentenceOf } from "./drawing/faults";
import { sceneOf } from "./drawing/scene";
import { isNewer } from "./keeping/records";
import { store } from "./keeping/store";
import { finishLeftOver } from "./left-over";
import { type OpenCharacter, openCharacter } from "./open-character";
import { renderSheet } from "./pages/sheet";

export class SheetAtHandElement extends LightElement {
  static override properties = { character: {} };

  declare character: string;
  #open: OpenCharacter | undefined;

  constructor() {
    super();
    new Watcher(this, () => [store, this.#open]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.classList.add("rb-char");
    void finishLeftOver();
  }

  protected override willUpdate(): void {
    const character = store.find("character", this.character)?.data;
    this.#open = character && !isNewer(character) ? openCharacter(character) : undefined;
    this.#open?.catchUp();
  }

  protected override render(): unknown {
    const open = this.#open;
    if (!open) return html`<p class="rb-quiet">This character is no longer on this device.</p>`;
    const { view, fault } = open;
    return html`${fault ? html`<p class="rb-char-notice">${sentenceOf(fault)}</p>` : nothing}
    ${view ? keyed(open, renderSheet(sceneOf(open, view, "play"))) : html`<p class="rb-quiet">Working out the sheet…</p>`}`;
  }
}
