/** `<rb-generator>`: a generator's inputs and its latest results. */

import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../common/icons";
import { type Stored, stored } from "../common/stored";
import { Watcher } from "../common/watched";
import type { GeneratedPart, Memory } from "../core";
import { type Roll, realDice, renderRealDiceSwitch } from "../dice";
import { generatedBy, renderGenerated } from "../dice/render-generated";
import { renderAfterRoll } from "../dice/roll-element";
import { renderWayBack } from "../dice/throw";
import { renderInput } from "../forms/fields";
import type { Control, Values } from "../forms/input";
import { InputTool } from "../rollers/input-tool";
import { rollInPlace } from "../tray";
import { rollLog } from "../tray/log";
import { heldPlaces, isAmong, keeping, placeOf } from "./keeping";

const MOST_CARDS = 10;
const MOST_STEPS = 10;
const HOW_MANY: Control = { id: "how-many", label: "Results", type: "number", default: 1, min: 1, max: MOST_CARDS };

/** The rolls themselves are in the log. Each is the result that the next replaced. */
interface Card {
  rolls: string[];
  locked: string[];
}

interface Cards {
  count: number;
  cards: Card[];
}

const rollsOf = (card: Card): Roll[] => card.rolls.flatMap((id) => rollLog().find(id) ?? []);
const resultOn = (card: Card): Roll | undefined => rollsOf(card).findLast(({ rolled }) => rolled);
const heldOn = (card: Card): string[] =>
  heldPlaces(generatedBy(resultOn(card)?.rolled)?.generated?.parts ?? [], card.locked);

export class GeneratorElement extends InputTool {
  constructor() {
    super();
    new Watcher(this, () => [this.#stored, rollLog()]);
  }

  protected override get wantsOdds(): boolean {
    return false;
  }

  get #stored(): Stored<Cards> {
    return stored<Cards>(`generated:${this.address}`, { count: 1, cards: [] });
  }

  /** Real dice are thrown for one result at a time. */
  get #count(): number {
    return realDice().value ? 1 : Math.min(Math.max(this.#stored.value.count, 1), MOST_CARDS);
  }

  #card(at: number): Card {
    return this.#stored.value.cards[at] ?? { rolls: [], locked: [] };
  }

  #change(at: number, change: Partial<Card>): void {
    const cards = [...this.#stored.value.cards];
    cards[at] = { ...this.#card(at), ...change };
    this.#stored.value = { ...this.#stored.value, cards };
  }

  #rollCard(at: number, inputs: Values, memory: Memory): Roll {
    const labels = { ...this.rollLabels, home: this.address };
    const roll = rollInPlace({ game: this.game, what: this.entry, inputs, memory }, labels);
    const earlier = rollsOf(this.#card(at)).filter(({ rolled }) => rolled);
    this.#change(at, { rolls: [...earlier, roll].map(({ id }) => id).slice(-MOST_STEPS) });
    return roll;
  }

  roll(): Roll | undefined {
    return Array.from({ length: this.#count }, (_, at) => {
      const card = this.#card(at);
      const held = heldOn(card);
      if (held.length === 0) this.#change(at, { locked: [] });
      return this.#rollCard(
        at,
        this.current,
        keeping(resultOn(card)?.rolled?.memory, (place) => isAmong(place, held)),
      );
    })[0];
  }

  #reroll(at: number, part: GeneratedPart): void {
    const card = this.#card(at);
    const roll = resultOn(card);
    if (!roll || rollsOf(card).at(-1)?.waiting || isAmong(placeOf(part), heldOn(card))) return;
    const memory = keeping(roll.rolled?.memory, (place) => !place.startsWith(placeOf(part)));
    this.#rollCard(at, roll.request?.inputs ?? {}, memory);
  }

  protected override render(): TemplateResult {
    const setCount = (count: unknown): void => {
      this.#stored.value = { ...this.#stored.value, count: Number(count) || 1 };
    };
    return html`<div class="rb-tool rb-panel rb-stack">
      ${this.renderForm()}
      <div class="rb-action-row rb-wrap">
        <button type="button" class="rb-button rb-button--primary rb-go" aria-label="Roll ${this.heading}"
          @click=${() => this.roll()}>${icon("die")} Roll</button>
        ${realDice().value ? nothing : renderInput(HOW_MANY, this.#count, setCount)}
        <span class="rb-extras rb-wrap">${renderRealDiceSwitch()}</span>
      </div>
      ${Array.from({ length: this.#count }, (_, at) => this.#renderCard(at))}
    </div>`;
  }

  #renderCard(at: number): TemplateResult | typeof nothing {
    const card = this.#card(at);
    const rolls = rollsOf(card);
    const latest = rolls.at(-1);
    if (!latest) return nothing;
    const subject = latest.needs ? undefined : generatedBy(resultOn(card)?.rolled);
    const back = (): void => this.#change(at, { rolls: rolls.slice(0, -1).map(({ id }) => id) });
    return html`<div class="rb-generated-card rb-stack">
      ${subject ? renderGenerated(subject, (part) => this.#renderButtons(at, part)) : nothing}
      ${subject ? renderAfterRoll(resultOn(card)) : nothing}
      ${latest.render(renderWayBack("Cancel", () => latest.cancel()))}
      ${rolls.length > 1 && !latest.needs ? renderWayBack("Step back", back) : nothing}
    </div>`;
  }

  #renderButtons(at: number, part: GeneratedPart): TemplateResult | typeof nothing {
    if (!part.rolled) return nothing;
    const card = this.#card(at);
    const place = placeOf(part);
    const isLocked = card.locked.includes(place);
    const locked = isLocked ? card.locked.filter((other) => other !== place) : [...card.locked, place];
    return html`<button type="button" class="rb-icon-button" aria-label="Lock ${part.label}" aria-pressed=${isLocked}
        @click=${() => this.#change(at, { locked })}>${icon(isLocked ? "locked" : "unlocked")}</button>
      <button type="button" class="rb-icon-button" aria-label="Reroll ${part.label}" aria-disabled=${isAmong(place, heldOn(card))}
        @click=${() => this.#reroll(at, part)}>${icon("again")}</button>`;
  }
}
