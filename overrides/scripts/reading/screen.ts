/** `<rb-screen>`: the pinned entries side by side, live. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { ToolPage } from "../common/element";
import { icon } from "../common/icons";
import { toast } from "../common/toast";
import { Watcher } from "../common/watched";
import { canStayAwake, stayAwake } from "./awake";
import { type Fetched, fetchEntry } from "./entries";
import { frameLongTables } from "./long-tables";
import {
  addPin,
  amendPin,
  changeScreen,
  movePin,
  type Pin,
  pins,
  removePin,
  savedScreen,
  screenChanges,
  TROUBLES,
} from "./pins";

/** The height of a row of the grid, as in screen.css. A card spans as many as it needs, so short ones leave no holes. */
const ROW_PX = 4;

export class GmScreen extends ToolPage {
  readonly #fetched = new Map<string, Fetched | "waiting">();
  /** Those whose table does not fit one column. They are wide until the GM says otherwise. */
  readonly #cramped = new Set<string | undefined>();
  readonly #heights = new ResizeObserver((cards) =>
    requestAnimationFrame(() => {
      for (const { target } of cards) this.#fit(target as HTMLElement);
    }),
  );
  #arranging = false;
  #awakeRefused = false;

  constructor() {
    super();
    new Watcher(this, () => [screenChanges]);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#heights.disconnect();
    stayAwake(false);
  }

  protected override updated(): void {
    if (!this.isConnected) return;
    const screen = savedScreen();
    stayAwake(typeof screen !== "string" && screen.awake === true, () => {
      this.#awakeRefused = true;
      this.requestUpdate();
    });
    for (const pin of pins()) if (!this.#fetched.has(pin.entry)) void this.#fetch(pin);
    for (const card of this.querySelectorAll(".rb-pinned")) this.#heights.observe(card);
  }

  #fit(card: HTMLElement): void {
    spanRows(card);
    const frame = card.querySelector("rb-table .rb-scroll");
    if (!frame || frame.scrollWidth <= frame.clientWidth || this.#cramped.has(card.dataset.pinned)) return;
    this.#cramped.add(card.dataset.pinned);
    this.requestUpdate();
  }

  #isWide(pin: Pin): boolean {
    return pin.wide === undefined ? this.#cramped.has(pin.entry) : pin.wide === true;
  }

  async #fetch(pin: Pin): Promise<void> {
    this.#fetched.set(pin.entry, "waiting");
    const fetched = await fetchEntry(pin.entry);
    const entry = typeof fetched === "string" ? pin.entry : fetched.entry;
    if (typeof fetched !== "string") {
      putToolFirst(fetched.body);
      frameLongTables(fetched.body, () => amendPin(entry, { tall: !pins().find((one) => one.entry === entry)?.tall }));
    }
    this.#fetched.delete(pin.entry);
    this.#fetched.set(entry, fetched);
    if (typeof fetched !== "string" && (entry !== pin.entry || fetched.name !== pin.name)) {
      this.#fetched.set(pin.entry, fetched);
      amendPin(pin.entry, { entry, name: fetched.name });
    }
    this.requestUpdate();
  }

  async #move(pin: Pin, places: number, button: HTMLElement): Promise<void> {
    movePin(pin.entry, places);
    await this.updateComplete;
    button.focus();
    const all = pins();
    toast(`${pin.name} is number ${all.findIndex((other) => other.entry === pin.entry) + 1} of ${all.length}.`);
  }

  #remove(pin: Pin, at: number): void {
    if (!removePin(pin.entry)) return;
    this.querySelector<HTMLElement>("[data-rb-search]")?.focus({ preventScroll: true });
    toast(`Unpinned ${pin.name}.`, () => addPin(pin, at));
  }

  #body(pin: Pin, at: number): TemplateResult | HTMLElement {
    const fetched = this.#fetched.get(pin.entry) ?? "waiting";
    if (typeof fetched !== "string") return fetched.body;
    if (fetched === "waiting") return html`<p class="rb-quiet">Loading…</p>`;
    if (fetched === "unreachable") {
      return html`<p>This could not be loaded. Check the connection.</p>
        <button type="button" class="rb-button" @click=${() => this.#fetch(pin)}>Try again</button>`;
    }
    return html`<p class="rb-pinned-gone">This is no longer in the rules. It was <code>${pin.entry}</code>.</p>
      <button type="button" class="rb-button" @click=${() => this.#remove(pin, at)}>Unpin</button>`;
  }

  #arrangeButtons(pin: Pin, at: number, count: number): TemplateResult {
    const mover = (places: number, word: string, stuck: boolean) =>
      html`<button type="button" class="rb-icon-button" data-counts-taps aria-label="Move ${pin.name} ${word}" title="Move ${word}"
        aria-disabled=${stuck} @click=${(event: Event) => stuck || this.#move(pin, places, event.currentTarget as HTMLElement)}>
        ${icon(places < 0 ? "back" : "onward")}</button>`;
    return html`<div class="rb-pinned-arrange">
      ${mover(-1, "earlier", at === 0)} ${mover(1, "later", at === count - 1)}
      <button type="button" class="rb-icon-button rb-pinned-widen" aria-label="Widen ${pin.name}" title="Widen"
        aria-pressed=${this.#isWide(pin)} @click=${() => amendPin(pin.entry, { wide: !this.#isWide(pin) })}>${icon("wide")}</button>
      <button type="button" class="rb-button rb-button--quiet" aria-label="Unpin ${pin.name}"
        @click=${() => this.#remove(pin, at)}>Unpin</button>
    </div>`;
  }

  #card(pin: Pin, at: number, count: number): TemplateResult {
    const fetched = this.#fetched.get(pin.entry);
    const found = typeof fetched === "object" ? fetched : undefined;
    return html`<li ?data-wide=${this.#isWide(pin)}>
      <div class="rb-pinned rb-panel" data-pinned=${pin.entry} ?data-tall=${pin.tall === true} ?data-gone=${fetched === "gone"}>
        <div class="rb-pinned-head rb-row">
          <div>
            <h2>${found ? html`<a href=${found.href}>${pin.name}</a>` : pin.name}</h2>
            <p>${fetched === "gone" ? "Gone" : found?.gameName}</p>
          </div>
          <button type="button" class="rb-icon-button rb-pinned-fold" aria-label="Show ${pin.name}" aria-expanded=${!pin.folded} ?hidden=${this.#arranging}
            @click=${() => amendPin(pin.entry, { folded: !pin.folded })}>${icon("fold")}</button>
        </div>
        ${this.#arranging ? this.#arrangeButtons(pin, at, count) : nothing}
        <div class="rb-pinned-body rb-prose" ?hidden=${pin.folded === true || this.#arranging}>${this.#body(pin, at)}</div>
      </div>
    </li>`;
  }

  #awakeSwitch(awake: boolean): TemplateResult {
    if (!canStayAwake()) return html`<p class="rb-quiet">This browser cannot keep the display awake here.</p>`;
    const set = (event: Event) => {
      this.#awakeRefused = false;
      changeScreen((screen) => Object.assign(screen, { awake: (event.target as HTMLInputElement).checked }));
    };
    return html`<label class="rb-screen-awake rb-row">
        <input type="checkbox" .checked=${live(awake)} @change=${set} /> Keep the display awake
      </label>
      ${awake && this.#awakeRefused ? html`<p class="rb-quiet" role="status">The device refused; it may be saving battery.</p>` : nothing}`;
  }

  protected override render(): TemplateResult {
    const screen = savedScreen();
    const all = pins();
    const arrange = () => {
      this.#arranging = !this.#arranging;
      this.requestUpdate();
    };
    return html`<div class="rb-screen-bar rb-wrap">
        <button type="button" class="rb-button rb-button--primary" data-rb-search>${icon("search")} Find something to pin</button>
        <button type="button" class="rb-button" aria-pressed=${this.#arranging} ?hidden=${!all.length} @click=${arrange}>Arrange</button>
        ${this.#awakeSwitch(typeof screen !== "string" && screen.awake === true)}
      </div>
      ${typeof screen === "string" ? html`<p class="rb-pinned-gone" role="alert">${TROUBLES[screen]}</p>` : nothing}
      ${
        all.length || typeof screen === "string"
          ? nothing
          : html`<p class="rb-screen-empty">Nothing is pinned yet. Tap ${icon("pin")} <span class="rb-hidden-label">the pin</span>
              beside any rule, table or roll to keep it here, ready to use.</p>`
      }
      <ol class="rb-screen-cards">${repeat(
        all,
        (pin) => pin.entry,
        (pin, at) => this.#card(pin, at, all.length),
      )}</ol>`;
  }
}

/** At the table a GM wants the roll or the list at hand, and its explanation only now and then. */
function putToolFirst(body: HTMLElement): void {
  const tool = body.querySelector(
    ":scope > :is(rb-table, rb-deck, rb-roller, rb-procedure, rb-generator, rb-catalogue)",
  );
  const rest = [...body.children].filter((part) => part !== tool && part.tagName !== "HEADER");
  if (!tool || !rest.length) return;
  const about = Object.assign(document.createElement("details"), { className: "rb-working" });
  about.append(Object.assign(document.createElement("summary"), { textContent: "The rule" }), ...rest);
  body.append(about);
}

function spanRows(card: HTMLElement): void {
  const place = card.parentElement as HTMLElement;
  place.style.gridRowEnd = `span ${Math.ceil(place.offsetHeight / ROW_PX)}`;
}
