/** `<rb-characters>`: draws whichever screen the address names, and keeps it up to date. */

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { SILENT_WAIT_MS, ToolPage } from "../common/element";
import { hideToast } from "../common/toast";
import { Watcher } from "../common/watched";
import { engineState, onEngine } from "../engine";
import { gameOptions } from "../forms";
import { games } from "./games";
import { membersOf } from "./groups";
import { isNewer, nameOf } from "./keeping/records";
import { store } from "./keeping/store";
import { finishLeftOver } from "./left-over";
import { type OpenCharacter, openCharacter } from "./open-character";
import { bylineOf, renderCharacter, stepBack, TABS, type Tab } from "./pages/character";
import { openImport } from "./pages/importing";
import { builders, renderNewCharacter } from "./pages/new-character";
import { renderPaper } from "./pages/paper";
import { renderParty } from "./pages/party";
import { renderNewer, renderRoster, roster } from "./pages/roster";
import { addressOf, currentRoute, followLink, goTo, routeChanges } from "./routes";

const MISSING = html`<p class="rb-char-empty">
  That is not saved in this browser. An address opens only on the device that made it; to move a character, use “Hand
  over” there.
</p>`;

/** The code whose dialog is open. That outlives this element, which the theme may replace. */
let taking: string | undefined;

export class CharactersElement extends ToolPage {
  #route: string[] = [];
  #open: OpenCharacter | undefined;
  /** Those on the screen, whose views are kept fresh. */
  #shown: OpenCharacter[] = [];
  #printing = false;
  #title = "";
  #connection = new AbortController();

  constructor() {
    super();
    new Watcher(this, () => [
      games,
      roster,
      builders,
      ...this.#shown,
      this.#open && gameOptions(this.#open.character.game),
    ]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.classList.add("rb-char");
    this.#title = document.title;
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const redraw = (): void => this.requestUpdate();
    for (const stop of [store.watch(redraw), onEngine(redraw)]) signal.addEventListener("abort", () => stop());
    for (const name of ["popstate", "hashchange"]) addEventListener(name, () => this.#follow(), { signal });
    routeChanges.addEventListener("go", () => void this.#arrive(), { signal });
    document.addEventListener("click", followLink, { signal, capture: true });
    document.addEventListener("keydown", (event) => this.#shortcut(event), { signal });
    addEventListener("beforeprint", () => this.#print(true), { signal });
    addEventListener("afterprint", () => this.#print(false), { signal });
    builders.forget();
    void games.load();
    void finishLeftOver();
    this.#follow();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection.abort();
  }

  #follow(): void {
    this.#route = currentRoute();
    this.requestUpdate();
    const [screen, code = ""] = this.#route;
    if (screen !== "take" || code === taking) return;
    taking = code;
    // The code outlasts a reload, and leaves the address once it is answered, so that Back does not offer it again.
    openImport(code).element.addEventListener("close", () => {
      if (taking === code) taking = undefined;
      if (currentRoute()[1] === code) goTo(addressOf(), { replace: true });
    });
  }

  /** A new screen starts at its top, and another step of the same builder just under the bars. */
  async #arrive(): Promise<void> {
    const [screen, id] = this.#route;
    hideToast();
    this.#follow();
    await this.updateComplete;
    const step = screen === this.#route[0] && id === this.#route[1] && this.querySelector(".rb-char-step");
    if (!step) scrollTo(0, 0);
    else if (step.getBoundingClientRect().top < Number.parseFloat(getComputedStyle(step).scrollMarginTop))
      step.scrollIntoView();
    if (!document.querySelector("dialog[open]")) (step || this).querySelector("h2")?.focus({ preventScroll: true });
  }

  /** In a text box the keys are the browser's own, which undoes typing better than we can. */
  #shortcut(event: KeyboardEvent): void {
    const key = event.key?.toLowerCase();
    if (!this.#open || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    if ((event.target as Element).closest("input:not([role=spinbutton]), textarea, dialog")) return;
    event.preventDefault();
    stepBack(this.#open, key === "y" || event.shiftKey ? "redo" : "undo");
  }

  #print(printing: boolean): void {
    this.#printing = printing;
    this.requestUpdate();
    this.performUpdate();
  }

  /** The core's reply is usually moments away: waiting for it sends the request sooner and draws once, not thrice. */
  protected override async scheduleUpdate(): Promise<void> {
    if (this.#open?.busy && engineState() === "ready") {
      await Promise.race([this.#open.settled, new Promise((resolve) => setTimeout(resolve, SILENT_WAIT_MS))]);
    }
    await super.scheduleUpdate();
  }

  protected override willUpdate(): void {
    const [screen = "", id] = this.#route;
    const character = Object.hasOwn(TABS, screen) ? store.find("character", id)?.data : undefined;
    const party = screen === "party" ? store.find("party", id)?.data : undefined;
    this.#open = character && !isNewer(character) ? openCharacter(character) : undefined;
    if (this.#open) this.#shown = [this.#open];
    else if (party && !isNewer(party)) this.#shown = membersOf(party).map(openCharacter);
    else this.#shown = screen === "" ? this.#nextToRenew() : [];
    for (const open of this.#shown) open.catchUp();
    this.closest("[data-rb-page]")?.toggleAttribute("data-character-open", !!this.#open);
    const title = character ? `${nameOf(character)} - ${this.#title}` : this.#title;
    if (document.title !== title) document.title = title;
  }

  /**
   * A stored view may be of older rules, or of a player's experience before another character spent it. The roster
   * renews one at a time, so that a tap never waits behind all of them.
   */
  #nextToRenew(): OpenCharacter[] {
    if (!store.loaded || engineState() !== "ready") return [];
    const all = store.list("character").map(({ data }) => openCharacter(data));
    const next = all.find((open) => !open.view && !open.isUpToDate) ?? all.find((open) => !open.isUpToDate);
    return next ? [next] : [];
  }

  protected override render(): unknown {
    const [screen = "", id, step] = this.#route;
    const open = this.#open;
    if (!store.loaded) return nothing;
    if (open) {
      return html`${keyed(open, renderCharacter(open, screen as Tab, step))}
      ${this.#printing && open.view ? renderPaper(open.view, bylineOf(open)) : nothing}`;
    }
    if (screen === "new") return renderNewCharacter(id);
    if (screen === "party" || Object.hasOwn(TABS, screen)) return this.#renderOther(screen, id);
    return renderRoster();
  }

  #renderOther(screen: string, id: string | undefined): TemplateResult {
    const record = store.find(screen === "party" ? "party" : "character", id)?.data;
    if (record?.kind === "party" && !isNewer(record)) return renderParty(record);
    return html`${record ? renderNewer(record) : MISSING} <a class="rb-button" href=${addressOf()}>All characters</a>`;
  }
}
