/** `<rb-status>`: a button in the header that shows whether the site is ready offline, and the panel behind it. */

import { html, nothing, svg, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { LightElement } from "../common/element";
import { showOverlay } from "../common/overlays";
import { type EngineState, onEngine } from "../engine";
import { siteUrl } from "../site";
import type { GameChoice } from "./choice";
import { applyUpdate, type CopyState, keepGame, onCopy, type Phase, refresh } from "./copy";
import { canInstall, IOS_ADVICE, install, isIosBrowser } from "./install";
import { askToPersist, isPersistent, lastBackup } from "./storage";

const HEADLINES: Record<Phase, string> = {
  checking: "Checking this device",
  saving: "Saving to this device",
  ready: "Ready offline",
  incomplete: "Not fully saved",
  insecure: "Online only at this address",
  unavailable: "Online only in this browser",
  preview: "Preview",
};

const ENGINE: Record<EngineState, string> = {
  loading: "Starting. Rolls wait for it.",
  ready: "Ready.",
  failed: "It could not start. Reload the page to try again.",
};

const TICK = svg`<path d="m8.5 12.3 2.4 2.4 4.6-5" />`;
const ARROW = svg`<path d="M12 8v8m-3-3 3 3 3-3" />`;
const WARNING = svg`<path d="M12 8v4.5m0 3.3v.2" />`;
const DASH = svg`<path d="M8.5 12h7" />`;
const MARKS: Partial<Record<Phase, TemplateResult>> = { ready: TICK, saving: ARROW, incomplete: WARNING };

const megabytes = (bytes: number) => `${Math.max(bytes / 1e6, bytes ? 0.1 : 0).toFixed(1)} MB`;

const button = (label: string, tap: () => unknown, kind = "") =>
  html`<button type="button" class="rb-button ${kind}" @click=${tap}>${label}</button>`;

/** "Ready offline" alone would promise every game. */
function headline({ phase, games = [] }: CopyState): string {
  const saved = games.filter((game) => game.saved).length;
  if (phase !== "ready" || saved === games.length) return HEADLINES[phase];
  return saved ? `Ready offline: ${saved} of ${games.length} games` : "No game is saved";
}

function renderGame({ id, name, size, wanted, saved }: GameChoice): TemplateResult {
  const tick = (event: Event) => keepGame(id, (event.target as HTMLInputElement).checked);
  const note = wanted === saved ? "" : wanted ? "Not saved yet" : "Still on this device";
  return html`<label class="rb-row">
    <input type="checkbox" .checked=${live(wanted)} @change=${tick} />
    <span>${name} <small>${note}</small></span> <span class="rb-status-figures">${megabytes(size)}</span>
  </label>`;
}

class StatusPanel extends LightElement {
  static override properties = { copy: { state: true }, engine: { state: true }, persistent: { state: true } };
  private copy: CopyState = { phase: "checking" };
  private engine: EngineState = "loading";
  private persistent?: boolean | "refused";
  private subscriptions: (() => void)[] = [];

  override connectedCallback(): void {
    super.connectedCallback();
    this.subscriptions = [onCopy((copy) => (this.copy = copy)), onEngine((engine) => (this.engine = engine))];
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const unsubscribe of this.subscriptions) unsubscribe();
  }

  protected override render(): TemplateResult {
    const { phase, progress, update, games = [] } = this.copy;
    const waiting = update === "waiting";
    const summary = waiting ? "Update ready" : headline(this.copy);
    const isEmpty = phase === "ready" && games.length > 0 && !games.some((game) => game.saved);
    const filled = progress ? (100 * progress.done) / progress.total : 100;
    return html`<button type="button" class="rb-button rb-button--quiet rb-status-button" aria-haspopup="dialog"
        aria-label="Offline status: ${summary}" data-phase=${waiting ? "update" : phase} @click=${this.open}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <circle cx="12" cy="12" r="9.5" opacity="0.25" />
          <circle cx="12" cy="12" r="9.5" pathLength="100" stroke-dasharray="${filled} 100" transform="rotate(-90 12 12)" />
          ${waiting ? ARROW : (!isEmpty && MARKS[phase]) || DASH}
        </svg>
        ${waiting ? html`<span>Update</span>` : nothing}
      </button>
      <span class="rb-hidden-label" aria-live="polite">${waiting ? "An update is ready." : ""}</span>
      <dialog class="rb-status-panel rb-panel" aria-label="Offline status" @click=${this.closeFromOutside}>
        <div>
          <header>
            <h2>${headline(this.copy)}</h2>
            ${button("Close", () => this.dialog.close(), "rb-button--quiet")}
          </header>
          ${
            games.length
              ? html`<fieldset class="rb-status-games"><legend>Games to keep on this device</legend>${games.map(renderGame)}
                  ${this.renderShared()}</fieldset>`
              : nothing
          }
          ${this.renderCopy()} ${this.renderUpdate()} ${isIosBrowser() ? html`<p>${IOS_ADVICE}</p>` : nothing}
          ${canInstall() ? button("Install as an app", () => install().finally(() => this.requestUpdate())) : nothing}
          <dl>
            <dt>Storage</dt>
            <dd>${this.renderStorage()}</dd>
            <dt>Last backup</dt>
            <dd>${this.renderBackup()}</dd>
            <dt>Dice engine</dt>
            <dd>${ENGINE[this.engine]}</dd>
          </dl>
        </div>
      </dialog>`;
  }

  private get dialog(): HTMLDialogElement {
    return this.querySelector("dialog") as HTMLDialogElement;
  }

  private async open(): Promise<void> {
    showOverlay(this.dialog);
    this.persistent = await isPersistent();
    // The backup's date and the browser's offer to install may have changed too.
    this.requestUpdate();
  }

  private closeFromOutside(event: Event): void {
    if (event.target === this.dialog) this.dialog.close();
  }

  /** What the total holds besides the games. */
  private renderShared(): unknown {
    const { phase, size = 0, games = [] } = this.copy;
    const shared = games.reduce((left, game) => left - (game.saved ? game.size : 0), size);
    if (phase !== "ready" || shared <= 0) return nothing;
    return html`<p>The dice engine, the tools and the site’s own pages take another ${megabytes(shared)}.</p>`;
  }

  private renderProgress(): unknown {
    const { progress } = this.copy;
    if (!progress) return nothing;
    return html`<progress aria-label="Download" max=${progress.total} .value=${progress.done}></progress>
      <p class="rb-status-figures">${megabytes(progress.done)} of ${megabytes(progress.total)}</p>`;
  }

  private renderCopy(): unknown {
    const { phase, size = 0, fault, games = [] } = this.copy;
    switch (phase) {
      case "saving":
        return html`<p>Keep this page open until it is done. You can read and roll meanwhile.</p>
          ${this.renderProgress()}`;
      case "ready":
        if (games.some((game) => !game.saved)) {
          return html`<p>The tools and the ticked games are on this device (${megabytes(size)}). The others need a network.</p>`;
        }
        return html`<p>Every page and tool is on this device (${megabytes(size)}) and works with no network.</p>`;
      case "incomplete":
        return html`<p>${fault} Some pages and tools still need a network.</p>
          ${button("Try again", refresh, "rb-button--primary")}`;
      case "insecure":
        return html`<p>
            This address starts with http://, so the browser will not install the site, keep it for offline use, or keep
            the screen awake. Everything else works while you are connected.
          </p>
          <p>For play with no network, ask for an https:// address, or for the game as a single file.</p>`;
      case "unavailable":
        return html`<p>This browser will not keep the site. Leave private browsing, or allow this site to store data.</p>`;
      case "preview":
        return html`<p>A preview is never kept for offline use, so it always shows your latest edit.</p>`;
      default:
        return nothing;
    }
  }

  private renderUpdate(): unknown {
    const { phase, update, fault } = this.copy;
    if (update === "waiting") {
      return html`<p><strong>An update is ready.</strong> It reloads the page; your characters stay.</p>
        ${button("Update now", applyUpdate, "rb-button--primary")}`;
    }
    if (update === "downloading") return html`<p>Downloading an update.</p>${this.renderProgress()}`;
    if (phase !== "ready" || !update) return nothing;
    const news = {
      checking: "Looking for an update.",
      none: "This is the latest version.",
      unreachable: "The site cannot be reached, so there may be a newer version.",
      interrupted: `An update did not finish. ${fault} This version is unharmed.`,
    };
    return html`<p role="status">${news[update]}</p>${button("Check for an update", refresh)}`;
  }

  private renderStorage(): unknown {
    if (this.persistent === true) return "Persistent: the browser will not clear it by itself.";
    const ask = async () => {
      this.persistent = (await askToPersist()) || "refused";
    };
    return html`<p>Not persistent: the browser may clear it, characters included, when space is short.</p>
      ${this.persistent === false ? button("Ask to keep it", ask) : nothing}
      ${this.persistent === "refused" ? html`<p>The browser said no. Installing the site usually changes that.</p>` : nothing}`;
  }

  private renderBackup(): TemplateResult {
    const date = lastBackup()?.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return html`${date ?? "Never"}. <a href=${siteUrl("tools/characters/")}>Back up on the Characters page</a>`;
  }
}

customElements.define("rb-status", StatusPanel);
