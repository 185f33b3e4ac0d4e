/** `<rb-search>`: the button in the header and the dialog that it opens. */

import { html, nothing, type TemplateResult } from "lit";
import { grouped } from "../common/counts";
import { LightElement } from "../common/element";
import { icon } from "../common/icons";
import { showOverlay } from "../common/overlays";
import { mostPinnedGame } from "../reading/pins";
import { preview } from "../reading/preview";
import { currentGame, navigate } from "../site";
import { rollToTray, rollTyped } from "../tray";
import type { Concordance, Index } from "./files";
import { openIndex } from "./opening";
import { type Answer, type Scope, Search } from "./ranking";
import { describe, type Result, renderResult } from "./result";
import { typedDice } from "./typed-dice";

const AT_A_TIME = 20;

const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

/** The GM screen belongs to no game, but its pins tell which is being played. */
function searchScope(): Scope {
  return document.querySelector("rb-screen") ? { game: mostPinnedGame(), everyCopy: true } : { game: currentGame() };
}

export class SearchBox extends LightElement {
  #query = "";
  #limit = AT_A_TIME;
  #answer: Answer | undefined;
  #results: Result[] = [];
  #trouble = "";
  #busy = false;
  #turn = 0;
  #searched: Promise<void> = Promise.resolve();

  get #dialog(): HTMLDialogElement {
    return this.querySelector("dialog") as HTMLDialogElement;
  }

  get #input(): HTMLInputElement {
    return this.querySelector("input") as HTMLInputElement;
  }

  open(): void {
    this.performUpdate();
    if (!this.#dialog.open) showOverlay(this.#dialog);
    this.#input.focus();
    this.#input.select();
    // This fetches more of the index while the player types, and puts an earlier query in the current game's order.
    this.#search(this.#input.value);
  }

  #search(query: string, limit = AT_A_TIME): void {
    this.#query = query;
    this.#limit = limit;
    this.#busy = true;
    this.requestUpdate();
    this.#searched = this.#run(++this.#turn);
  }

  /** Names answer first; the full text and then the excerpts follow as their files arrive. */
  async #run(turn: number): Promise<void> {
    const scope = searchScope();
    const query = this.#query;
    const stale = () => turn !== this.#turn;
    let trouble = "Search could not be loaded. Check the connection, then type again.";
    const show = async (index: Index, text?: Concordance): Promise<void> => {
      const answer = query.trim() ? await new Search(index, query, scope, text).answer(this.#limit) : undefined;
      if (stale() || (!text && answer?.total === 0)) return;
      const known = new Map(this.#results.map((result) => [result.record, result.text]));
      this.#answer = answer;
      this.#results = (answer?.hits ?? []).map((hit) => ({
        ...describe(index, hit),
        text: known.get(hit.record),
      }));
      this.#trouble = "";
      this.requestUpdate();
    };
    try {
      const index = await openIndex();
      if (stale()) return;
      trouble = "Only names were searched: the full text could not be loaded.";
      if (this.#limit === AT_A_TIME) await show(index);
      // Reading the full text for the first time must not keep those names off the screen.
      if (!index.hasFullText) await painted();
      const text = await index.fullText();
      if (stale()) return;
      await show(index, text);
      if (stale()) return;
      // A game that is not kept offline has no excerpts there, which must not cost the others theirs.
      await Promise.allSettled(
        this.#results.map(async (result) => Object.assign(result, { text: await index.text(result.record) })),
      );
    } catch {
      if (stale()) return;
      this.#trouble = trouble;
      if (this.#answer?.query !== query) this.#results = [];
      for (const result of this.#results) result.text = undefined;
    }
    if (stale()) return;
    this.#busy = false;
    this.requestUpdate();
  }

  #roll(what: string, game: string, title: string): void {
    this.#dialog.close();
    rollToTray({ game, what }, { title });
  }

  #rollTyped(dice: string): void {
    this.#dialog.close();
    rollTyped(dice);
  }

  readonly #actions = {
    roll: (result: Result) => this.#roll((result.entry as string).split("/")[1], result.game, result.name),
    preview: (result: Result) => {
      this.#dialog.close();
      preview(result.entry as string, result.href);
    },
  };

  #onClick(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    if (event.target === this.#dialog) this.#dialog.close();
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.#dialog.close();
    navigate(link.href);
  }

  #onKey(event: KeyboardEvent): void {
    // The theme has single-letter shortcuts of its own.
    event.stopPropagation();
    if (event.isComposing) return;
    const rows = [...this.querySelectorAll<HTMLElement>(".rb-hit-main")];
    const row = (event.target as Element).closest(".rb-hit")?.querySelector<HTMLElement>(".rb-hit-main");
    const at = row ? rows.indexOf(row) : -1;
    if (event.key === "Escape") this.#dialog.close();
    else if (event.key === "ArrowDown") rows[Math.min(at + 1, rows.length - 1)]?.focus();
    else if (event.key === "ArrowUp") (rows[at - 1] ?? this.#input).focus();
    else if (event.key === "Enter" && (event.target === this.#input || event.shiftKey))
      void this.#choose(at, event.shiftKey);
    else {
      const types = event.key === "Backspace" || (event.key.length === 1 && event.key !== " ");
      if (types && !event.ctrlKey && !event.metaKey) this.#input.focus();
      return;
    }
    event.preventDefault();
  }

  /** Enter may come before the results do; it must not act on those of the query before. */
  async #choose(at: number, inPlace: boolean): Promise<void> {
    const ready = this.#answer?.query === this.#query && this.#results[0]?.exact;
    if (at < 0 && !ready) await this.#searched;
    await this.updateComplete;
    const row = this.querySelectorAll(".rb-hit")[Math.max(0, at)];
    if (this.#dialog.open) row?.querySelector<HTMLElement>(inPlace ? "button" : ".rb-hit-main")?.click();
  }

  #status(): string {
    if (this.#trouble) return this.#trouble;
    const answer = this.#answer;
    if (!this.#query.trim() || (typedDice(this.#query) && !this.#results.length)) return "";
    if (!answer) return "Searching…";
    if (!answer.total) return `Nothing found for “${answer.query.trim()}”.`;
    if (answer.guessed) return `Nothing matches “${answer.query.trim()}” as typed. The closest:`;
    return `${grouped(answer.total)} ${answer.total === 1 ? "result" : "results"}`;
  }

  #rows(): TemplateResult[] {
    const marked = this.#answer?.marked ?? new Set<string>();
    const rows = this.#results.map((result) => renderResult(result, marked, this.#actions));
    const dice = typedDice(this.#query);
    if (dice) {
      const row = html`<li class="rb-hit rb-row">
        <button type="button" class="rb-hit-main rb-hit-dice" @click=${() => this.#rollTyped(dice)}>
          ${icon("die")}<span class="rb-hit-name">Roll ${dice}</span>
        </button>
      </li>`;
      rows.splice(this.#results.filter((result) => result.exact).length, 0, row);
    }
    if (this.#results.length && (this.#answer?.total ?? 0) > this.#results.length) {
      rows.push(html`<li class="rb-hit rb-row">
        <button type="button" class="rb-hit-main rb-hit-more" @click=${this.#more}>More results</button>
      </li>`);
    }
    return rows;
  }

  async #more(): Promise<void> {
    const shown = this.querySelectorAll(".rb-hit").length - 1;
    this.#search(this.#query, this.#limit + 2 * AT_A_TIME);
    await this.#searched;
    await this.updateComplete;
    this.querySelectorAll<HTMLElement>(".rb-hit-main")[shown]?.focus();
  }

  #onInput(): void {
    this.#search(this.#input.value);
    this.querySelector(".rb-search-body")?.scrollTo(0, 0);
  }

  protected override render(): TemplateResult {
    return html`<button type="button" class="rb-search-open rb-row" aria-label="Search" aria-haspopup="dialog"
        aria-keyshortcuts="/ Control+K" @click=${this.open}>
        ${icon("search")}<span>Search</span><kbd aria-hidden="true">/</kbd>
      </button>
      <dialog class="rb-search" aria-label="Search the site" @click=${this.#onClick} @keydown=${this.#onKey}>
        <div class="rb-search-bar rb-row" role="search">
          ${icon("search")}
          <input type="search" aria-label="Search" placeholder="A rule, a table, an item, or 2d6" maxlength="200"
            autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" enterkeyhint="go"
            @input=${this.#onInput} />
          <button type="button" class="rb-icon-button" aria-label="Close search" @click=${() => this.#dialog.close()}>
            ${icon("close")}
          </button>
        </div>
        <div class="rb-search-body">
          <p class="rb-search-status" role="status">${this.#status()}</p>
          ${
            this.#query.trim()
              ? nothing
              : html`<p class="rb-search-hint">Find anything by its name or by words in it, a row of a table included.
                  Type dice, such as <b>3d6+2</b>, to roll them.</p>`
          }
          <ol class="rb-hits rb-bare-list" aria-label="Results" aria-busy=${this.#busy}>${this.#rows()}</ol>
        </div>
        <p class="rb-search-keys">
          <span><kbd>↑</kbd><kbd>↓</kbd> move</span> <span><kbd>Enter</kbd> open</span>
          <span><kbd>Shift</kbd><kbd>Enter</kbd> roll or preview</span> <span><kbd>Esc</kbd> close</span>
        </p>
      </dialog>`;
  }
}
