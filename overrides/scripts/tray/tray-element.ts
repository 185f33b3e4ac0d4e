/** `<rb-tray>`: the dice tray on every page. Closed, it still announces each roll and shows a loose one. */

import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { renderBringBack } from "../common/cleared";
import { LightElement } from "../common/element";
import { icon } from "../common/icons";
import { overlayClosed, overlayOpened } from "../common/overlays";
import { Watcher } from "../common/watched";
import { type Roll, realDice, renderRealDiceSwitch } from "../dice";
import { onPage } from "../site";
import { AboveDialogs } from "./above-dialogs";
import { DIE_KEYS, withDie, withModifier } from "./keys";
import { rollLog, startLogged } from "./log";
import { renderAlternatives, rollTyped } from "./typed";

export class TrayElement extends LightElement {
  static override properties = { open: { type: Boolean, reflect: true }, veiled: { type: Boolean } };

  declare open: boolean;
  /** The players are looking, so none of the GM's rolls may be in the page. */
  declare veiled: boolean;
  /** The box still holds what was last rolled, so the next die key starts afresh. */
  #spent = false;
  #newest = "";
  #recalled = 0;

  constructor() {
    super();
    this.open = false;
    new Watcher(this, () => [rollLog(), rollLog().cleared, realDice()]);
    new AboveDialogs(this);
    onPage(() => {
      this.open = false;
      // A roll that waits for real dice stays up.
      if (!rollLog().peeking?.needs) rollLog().peek(undefined);
    });
    document.addEventListener("keydown", (event) => this.#escape(event));
    document.addEventListener("pointerdown", ({ target }) => {
      const elsewhere = target instanceof Element && !target.closest("rb-tray, .rb-dice");
      if (elsewhere && rollLog().peeking?.rolled) rollLog().peek(undefined);
    });
  }

  get #box(): HTMLInputElement {
    return this.querySelector(".rb-tray-entry input") as HTMLInputElement;
  }

  #close(): void {
    this.open = false;
    rollLog().peek(undefined);
  }

  #escape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || !(this.open || rollLog().peeking)) return;
    // One press closes one thing: not also the dialog underneath.
    event.preventDefault();
    if (this.contains(document.activeElement)) this.querySelector<HTMLElement>(".rb-tray-button")?.focus();
    this.#close();
  }

  async #toggle(): Promise<void> {
    if (this.open) return this.#close();
    this.open = true;
    await this.updateComplete;
    // On a touch screen the keyboard would cover the quick keys.
    if (!matchMedia("(pointer: fine)").matches) return;
    this.#box.focus();
    this.#box.select();
  }

  #press(write: (text: string) => string, afresh = false): void {
    this.#box.value = write(afresh && this.#spent ? "" : this.#box.value);
    this.#edited();
  }

  #edited(): void {
    this.#spent = false;
    this.#box.removeAttribute("aria-invalid");
  }

  #submit(event: Event): void {
    event.preventDefault();
    const box = this.#box;
    const what = box.value;
    if (!what.trim()) {
      box.focus();
      return;
    }
    const roll = rollTyped(what);
    this.#spent = true;
    this.#recalled = 0;
    if (document.activeElement === box) box.select();
    const stop = roll.watch(() => {
      if (roll.waiting) return;
      stop();
      if (!roll.fault || box.value !== what) return;
      box.setAttribute("aria-invalid", "true");
      const { column, source } = roll.fault;
      if (!column || source?.trim() !== what.trim()) return;
      const at = what.indexOf(source) + [...source].slice(0, column - 1).join("").length;
      box.focus();
      box.setSelectionRange(at, at + 1);
    });
  }

  /** Up and down go through what was rolled before, as in a shell. */
  #recall(event: KeyboardEvent): void {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const typed = rollLog().rolls.flatMap(({ rolled }) => (rolled?.kind === "dice" ? [rolled.what] : []));
    const earlier = ["", ...new Set(typed.reverse())];
    const from = Math.max(earlier.indexOf(this.#box.value), 0) || this.#recalled;
    this.#recalled = Math.min(Math.max(from + (event.key === "ArrowUp" ? 1 : -1), 0), earlier.length - 1);
    this.#press(() => earlier[this.#recalled] ?? "");
  }

  #renderRoll(roll: Roll): TemplateResult {
    const again = (): void => rollLog().peek(startLogged(roll.copy()));
    return html`<article class="rb-logged" aria-live="off" aria-label=${roll.title}>
      <header>
        <span><b>${roll.title}</b> <small>${roll.detail}</small></span>
        ${this.open ? html`<time>${new Date(roll.at).toLocaleTimeString(undefined, { timeStyle: "short" })}</time>` : nothing}
        <rb-to-journal bare .roll=${roll} .rolled=${roll.rolled}></rb-to-journal>
        ${
          roll.repeatable && roll.rolled
            ? html`<button type="button" class="rb-icon-button" aria-label="Roll ${roll.title} again" @click=${again}>${icon("again")}</button>`
            : nothing
        }
        ${this.open ? nothing : html`<button type="button" class="rb-icon-button" aria-label="Dismiss" @click=${this.#close}>${icon("close")}</button>`}
      </header>
      <rb-roll in-tray .roll=${roll}></rb-roll>
      ${renderAlternatives(roll, () => this.#close())}
    </article>`;
  }

  protected override render(): TemplateResult | typeof nothing {
    if (this.veiled) return nothing;
    const { rolls, peeking } = rollLog();
    // One card serves roll after roll. It stands first, since an announcement put in front of it would restyle them all.
    const card = peeking && !this.open ? this.#renderRoll(peeking) : nothing;
    const earlier = this.open
      ? renderBringBack(rollLog().cleared, "Bring back cleared rolls", () => rollLog().bringBack())
      : nothing;
    const key = (label: string, name: string, press: () => void): TemplateResult =>
      html`<button type="button" class="rb-button" data-counts-taps aria-label=${name} @click=${press}>${label}</button>`;
    return html`<button type="button" class="rb-tray-button" aria-label="Dice tray" aria-expanded=${this.open}
        @click=${this.#toggle}>${icon(this.open ? "close" : "die")}</button>
      <div class="rb-tray-panel" data-state=${this.open ? "open" : peeking ? "peeking" : "closed"}>
        <div class="rb-tray-log" role="log" aria-live="polite" aria-label="Rolls" tabindex=${this.open || peeking ? 0 : nothing}>${card}${earlier}${repeat(
          rolls,
          ({ id }) => id,
          (roll) => html`<div>
            <p class="rb-hidden-label">${roll.announcement}</p>
            ${this.open ? this.#renderRoll(roll) : nothing}
          </div>`,
        )}</div>
        <div class="rb-tray-controls" ?hidden=${!this.open}>
          ${rolls.length > 0 ? nothing : html`<p class="rb-tray-hint">Tap some dice, or type a roll such as <code>4d6kh3</code>. Every roll on the site is kept here.</p>`}
          <div class="rb-tray-keys">
            ${DIE_KEYS.map((die) => key(die, `Add ${die}`, () => this.#press((text) => withDie(text, die), true)))}
            ${key("−1", "Subtract 1", () => this.#press((text) => withModifier(text, -1)))}
            ${key("+1", "Add 1", () => this.#press((text) => withModifier(text, 1)))}
            <button type="button" class="rb-button" aria-label="Erase" @click=${() => this.#press(() => "")}>${icon("erase")}</button>
          </div>
          <form class="rb-tray-entry" @submit=${this.#submit}>
            <input class="rb-input" type="text" aria-label="Dice" placeholder="2d6 + 1" autocomplete="off" autocapitalize="off"
              autocorrect="off" spellcheck="false" enterkeyhint="go" @input=${this.#edited} @keydown=${this.#recall} />
            <button class="rb-button rb-button--primary">Roll</button>
          </form>
          <div class="rb-tray-foot">
            ${renderRealDiceSwitch()}
            <button type="button" class="rb-button rb-button--quiet" ?disabled=${rolls.length === 0}
              @click=${() => rollLog().clear()}>Clear log</button>
          </div>
        </div>
      </div>`;
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has("open") || changed.has("veiled")) {
      if (this.open && !this.veiled) overlayOpened(this, () => this.#close());
      else overlayClosed(this);
    }
    const newest = rollLog().rolls.at(-1);
    const stamp = `${this.open} ${newest?.id} ${newest?.announcement}`;
    if (stamp === this.#newest) return;
    this.#newest = stamp;
    // Even to scroll a log that is not shown would have the page laid out.
    if (this.open || rollLog().peeking) requestAnimationFrame(() => this.#showNewest());
  }

  /** From its top, where the result is, if it is taller than the log. */
  #showNewest(): void {
    const log = this.querySelector(".rb-tray-log");
    if (log?.lastElementChild instanceof HTMLElement) log.scrollTop = this.open ? log.lastElementChild.offsetTop : 0;
  }
}
