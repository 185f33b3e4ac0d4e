/** `<rb-deck>`: a deck to draw from, with its hand and its discards. With `sheet`, it is that character's. */

import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../common/icons";
import { Watcher } from "../common/watched";
import type { SavedPile, Table } from "../core";
import { type Roll, realDice, renderRealDiceSwitch } from "../dice";
import { type Card, cardOf, renderCard } from "../dice/cards";
import { LastRoll } from "../dice/last-roll";
import { isOfRows, placesIn, stillStands } from "../dice/moving";
import { pileOnDevice, records } from "../dice/piles";
import { renderDraw } from "../dice/render-trace";
import { renderWayBack } from "../dice/throw";
import { EntryTool } from "../forms/entry-tool";
import { rollInPlace } from "../tray";
import { decksOf } from "./decks";

export class DeckElement extends EntryTool {
  static override properties = {
    ...EntryTool.properties,
    sheet: {},
    pile: { attribute: false },
    table: { state: true },
  };

  declare sheet: string | undefined;
  /** Given where a character or a party keeps it. */
  declare pile: SavedPile | undefined;
  declare table: Table | undefined;
  readonly #last = new LastRoll(this, (roll) => roll.labels.home === this.#home);

  constructor() {
    super();
    new Watcher(this, () => [pileOnDevice(this.address), realDice()]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void records.device?.open();
    void decksOf(this.game).then((decks) => {
      this.table = decks.find(({ id }) => id === this.entry);
    });
  }

  get #home(): string {
    return this.sheet ? `${this.sheet}/${this.address}` : this.address;
  }

  roll(): Roll {
    return this.#start(this.entry);
  }

  #start(what: string, detail?: string): Roll {
    return rollInPlace({ game: this.game, what, sheet: this.sheet }, { title: this.heading, detail, home: this.#home });
  }

  /** The underscore picks the built-in function, even in a game that has its own of that name. */
  #call(name: string, detail: string, ...more: (string | number)[]): void {
    if (!this.#last.roll?.waiting)
      this.#start(`_${name}(${[this.entry.replaceAll("-", "_"), ...more].join()})`, detail);
  }

  #card(index: number): Card {
    const words = this.table?.rows[index]?.cells.map(({ parts }) =>
      parts.map((part) => (typeof part === "string" ? part : part.label)).join(""),
    );
    return cardOf(this.table?.columns ?? [], words ?? []);
  }

  protected override render(): TemplateResult | typeof nothing {
    if (!this.table) return nothing;
    const { rows } = this.table;
    const pile = this.pile ?? pileOnDevice(this.address).value;
    const places = [...placesIn(isOfRows(pile, rows.map(({ key }) => key).join()) ? pile : {})].filter(
      ([at]) => rows[at],
    );
    const cardsIn = (place: string | null): number[] => places.flatMap(([card, at]) => (at === place ? card : []));
    const [discards, hand] = [cardsIn(null), cardsIn(this.sheet ?? "")];
    const elsewhere = places.length - discards.length - hand.length;
    return html`<div class="rb-tool rb-stack ${this.sheet ? "" : "rb-panel"}">
      <div class="rb-action-row rb-wrap">
        <button type="button" class="rb-button rb-button--primary rb-go" aria-label="Draw from ${this.heading}"
          @click=${() => this.roll()}>${icon("card")} Draw</button>
        <button type="button" class="rb-button" @click=${() => this.#call("deal", "dealt")}>Deal</button>
        <button type="button" class="rb-button" ?disabled=${discards.length === 0}
          @click=${() => this.#call("shuffle", "Discards shuffled back in")}>Shuffle</button>
        </div>
      <div class="rb-action-row rb-wrap"><span class="rb-quiet rb-cards-left">${rows.length - places.length} of ${rows.length} cards left${elsewhere ? `, and ${elsewhere} in other hands` : ""}.</span>
        ${renderRealDiceSwitch("Real cards")}</div>
      ${this.#renderHand(hand)} ${this.#renderLast(pile)} ${this.#renderOut(discards, places.length)}
    </div>`;
  }

  /** Not once a sheet's Undo or a shuffle has overtaken it. */
  #renderLast(pile: SavedPile): TemplateResult | typeof nothing {
    const { roll } = this.#last;
    if (!roll) return nothing;
    const { rolled } = roll;
    const move = rolled?.moved?.find(({ deck }) => deck === this.address);
    if (move && !stillStands(pile, move)) return nothing;
    if (!rolled || rolled.kind === "table") return html`<rb-roll .roll=${roll}></rb-roll>`;
    const dealt = rolled.trace.filter((trace) => trace.type === "table");
    return html`${dealt.map((trace) => html`<div class="rb-rolled rb-stack" data-kind="table">${renderDraw(trace, {})}</div>`)}
      <div class="rb-action-row rb-wrap">${dealt.length > 0 ? nothing : `${roll.labels.detail}.`}
        ${renderWayBack("Step back", () => roll.stepBack())}
        ${dealt.length > 0 ? html`<rb-to-journal .roll=${roll} .rolled=${rolled}></rb-to-journal>` : nothing}</div>`;
  }

  #renderHand(hand: number[]): TemplateResult | typeof nothing {
    if (hand.length === 0) return nothing;
    const renderHeld = (index: number): TemplateResult => {
      const card = this.#card(index);
      return html`<button type="button" aria-label="Discard ${card.name}"
        @click=${() => this.#call("discard", `${card.name} discarded`, index + 1)}>${renderCard(card)}</button>`;
    };
    return html`<p class="rb-step-label">Hand: tap a card to discard it</p>
      <div class="rb-playing-cards rb-wrap">${hand.map(renderHeld)}</div>`;
  }

  #renderOut(discards: number[], out: number): TemplateResult | typeof nothing {
    if (out === 0) return nothing;
    return html`<details class="rb-working"><summary>Discards: ${discards.length}</summary>
      <div class="rb-playing-cards rb-wrap">${[...discards].reverse().map((index) => renderCard(this.#card(index)))}</div>
      ${
        out > discards.length
          ? html`<button type="button" class="rb-button" @click=${() => this.#call("shuffle", "Every card shuffled back in", "yes")}>Shuffle in the hands too</button>`
          : nothing
      }
    </details>`;
  }
}
