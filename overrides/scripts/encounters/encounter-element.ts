/** `<rb-encounter>`: the open encounter, as a page or on the GM screen. At `#players` it is the players' view. */

import { html, nothing, type TemplateResult } from "lit";
import { stacksOf } from "../characters/changes/steps";
import { games } from "../characters/games";
import { redo, undo } from "../characters/history";
import { store } from "../characters/keeping/store";
import type { Encounter } from "../characters/keeping/table-records";
import { type MenuItem, openChoices } from "../characters/pages/menu";
import { counted } from "../common/counts";
import { ToolPage } from "../common/element";
import { icon } from "../common/icons";
import { hideToast, toast } from "../common/toast";
import { Watcher } from "../common/watched";
import { renderTrace } from "../dice";
import { gameOptions } from "../forms";
import { isRecording, write } from "../journals/writing";
import { pinButton } from "../reading/pin-button";
import { navigate, siteUrl } from "../site";
import { runChanges } from "./actions";
import { listed } from "./adding";
import { calledBy } from "./asking";
import { openAdding, openEncounterMenu, openSaved } from "./dialogs";
import { chosen, currentEncounter, latest, newEncounter, PAGE } from "./encounters";
import { currentIn, fighterIn, fightersOf } from "./fighters";
import { renderNotices } from "./notices";
import { renderPane } from "./pane";
import { hiddenIn, renderPlayersView, revealEveryone, revealedIn } from "./players";
import { renderRows } from "./rows";
import { rulesChanges, rulesOf } from "./rules";
import { summaryOf } from "./summary";
import { advance, end, momentIn, news } from "./turns";
import { views } from "./views";

const PLAYERS = "#players";

export class EncounterElement extends ToolPage {
  #encounter: Encounter | undefined;
  /** The GM's choice holds until the turn passes. */
  #selected: { id: string; at: string } | undefined;
  #shownTurn: string | undefined;
  #connection = new AbortController();

  constructor() {
    super();
    new Watcher(this, () => {
      const own = this.#encounter ? [runChanges(this.#encounter), gameOptions(this.#encounter.game)] : [];
      return [store, chosen(), rulesChanges, views, games, ...own];
    });
  }

  get #isPinned(): boolean {
    return this.closest("rb-screen") !== null;
  }

  get #isForPlayers(): boolean {
    return location.hash === PLAYERS && !this.#isPinned && this.isConnected;
  }

  /** For an encounter that has yet to be made. */
  get #likelyGame(): string {
    const only = games.list?.length === 1 ? games.list[0]?.id : undefined;
    return this.#encounter?.game ?? only ?? store.list("character")[0]?.data.game ?? "";
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    for (const name of ["popstate", "hashchange"]) addEventListener(name, () => this.requestUpdate(), { signal });
    void store.open();
    void games.load();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection.abort();
    this.#veilThePage();
  }

  #veilThePage(): void {
    const isForPlayers = this.#isForPlayers;
    document.documentElement.toggleAttribute("data-players-view", isForPlayers);
    document.querySelector("rb-tray")?.toggleAttribute("veiled", isForPlayers);
    if (isForPlayers) hideToast();
  }

  #show(hash: string): void {
    if (this.#isPinned) {
      navigate(PAGE + hash);
      return;
    }
    // The GM's view is not left one step back, where a player's swipe would find it.
    history.replaceState(history.state, "", siteUrl(PAGE) + hash);
    this.requestUpdate();
  }

  protected override willUpdate(): void {
    const encounter = store.loaded ? currentEncounter() : undefined;
    this.#encounter = encounter;
    this.#veilThePage();
    if (encounter) views.catchUp(encounter, this.#isForPlayers ? revealedIn(encounter) : fightersOf(encounter));
  }

  protected override updated(): void {
    const turn = this.#encounter && momentIn(this.#encounter);
    const row = this.#shownTurn && turn !== this.#shownTurn && this.querySelector("li[aria-current]");
    this.#shownTurn = turn;
    if (row && !this.#isPinned) requestAnimationFrame(() => row.scrollIntoView({ block: "nearest" }));
  }

  readonly #select = async (id: string): Promise<void> => {
    this.#selected = this.#encounter && { id, at: momentIn(this.#encounter) };
    this.requestUpdate();
    await this.updateComplete;
    const heading = this.querySelector<HTMLElement>(".rb-fighter h3");
    heading?.focus({ preventScroll: true });
    const { top = 0 } = heading?.getBoundingClientRect() ?? {};
    if (top > innerHeight * 0.7 || top < 0) heading?.scrollIntoView({ block: "start" });
  };

  #advance(encounter: Encounter): void {
    const passing = advance(encounter);
    if (!views.isAwaited(encounter, fightersOf(encounter))) return;
    // Nothing is saved yet, so nothing else would draw the notice of the wait, or clear it.
    this.requestUpdate();
    void passing.then(() => this.requestUpdate());
  }

  #finish(encounter: Encounter): void {
    end(latest(encounter), () => isRecording() && void views.settled.then(() => write(summaryOf(latest(encounter)))));
  }

  #offerPlayersView(encounter: Encounter): void {
    const hidden = hiddenIn(encounter);
    const reveal = (): void => {
      revealEveryone(encounter);
      this.#offerPlayersView(latest(encounter));
    };
    const warning: MenuItem = [
      "Reveal everyone first",
      `The players cannot yet see ${listed(hidden.map(calledBy))}`,
      reveal,
    ];
    openChoices("Players’ view", [
      ...(hidden.length > 0 ? [warning] : []),
      ["On this screen", "For a tablet that you turn round", () => this.#show(PLAYERS)],
      ["In a second window", "It follows this one", () => open(siteUrl(PAGE) + PLAYERS, "_blank")],
    ]);
  }

  #renderBar(encounter: Encounter): TemplateResult {
    const kept = store.find("encounter", encounter.id);
    const { done, undone } = stacksOf(kept?.history ?? []);
    const stepper = (way: "undo" | "redo", name: string, steps: unknown[]): TemplateResult => {
      const take = (): void => {
        const now = store.find("encounter", encounter.id);
        const step = now && { undo, redo }[way](now);
        if (step) toast(`${way === "undo" ? "Undid" : "Redid"}: ${step.label}.`);
      };
      return html`<button type="button" class="rb-icon-button" aria-label=${name} aria-disabled=${steps.length === 0} data-counts-taps
        @click=${take}>${icon(way)}</button>`;
    };
    const canGo = fightersOf(encounter).length > 0 && rulesOf(encounter.game) !== undefined;
    return html`<div class="rb-fight-bar rb-row">
      <p role="status">${encounter.ended ? "Ended" : encounter.round > 0 ? `Round ${encounter.round}` : "Not begun"}</p>
      ${stepper("undo", "Undo", done)} ${stepper("redo", "Redo", undone)}
      <button type="button" class="rb-button" aria-label="Add fighters" @click=${() => openAdding(encounter)}>${icon("plus")} Add</button>
      <button type="button" class="rb-button rb-button--primary" ?hidden=${!!encounter.ended} ?disabled=${!canGo}
        @click=${() => this.#advance(encounter)}>${encounter.round > 0 ? "Next turn" : "Start"}</button>
    </div>`;
  }

  #renderFight(encounter: Encounter): TemplateResult {
    const fighters = fightersOf(encounter);
    const picked = this.#selected?.at === momentIn(encounter) ? this.#selected.id : undefined;
    const shown =
      fighterIn(encounter, picked) ?? currentIn(encounter).find(({ id }) => id === encounter.turn) ?? fighters[0];
    if (!shown)
      return html`<p class="rb-char-empty">Nobody is here yet. Tap Add, or the button on any stat block, character or party.</p>`;
    const told = news.of === momentIn(encounter) && news.trace.length > 0;
    return html`<div class="rb-fight">
      ${renderRows(encounter, shown.id, this.#select)}
      <section class="rb-fighter rb-stack" aria-label="Fighter at hand">
        ${told ? html`<div class="rb-fight-news rb-panel" role="status">${renderTrace(news.trace)}</div>` : nothing}
        ${renderPane(encounter, shown)}
      </section>
    </div>`;
  }

  protected override render(): unknown {
    const encounter = this.#encounter;
    if (!store.loaded) return nothing;
    if (this.#isForPlayers) {
      const confirm = (): void =>
        openChoices("Is the GM holding this?", [["Show the GM’s view", "It has every secret", () => this.#show("")]]);
      return renderPlayersView(encounter, confirm);
    }
    const saved = html`<button type="button" class="rb-button" @click=${() => openSaved(this.#likelyGame)}>Encounters</button>
      ${this.#isPinned ? nothing : pinButton("tools/encounter", "Encounter")}`;
    if (!encounter) {
      return html`<p>Keep the turns, wounds and conditions of a fight, in any game. It stays in this browser.</p>
        <div class="rb-tool-head rb-wrap">
          <button type="button" class="rb-button rb-button--primary" @click=${() => openAdding(newEncounter(this.#likelyGame))}>
            ${icon("plus")} Add fighters</button> ${saved}
        </div>`;
    }
    const difficulty = encounter.round === 0 && views.difficulty?.of === encounter.id && views.difficulty.says;
    return html`<header class="rb-tool-head rb-wrap">
        <div><h2>${encounter.name}</h2>
          <p class="rb-quiet">${[games.nameOf(encounter.game), counted(fightersOf(encounter).length, "fighter"), difficulty && `Difficulty: ${difficulty}`].filter(Boolean).join(" · ")}</p></div>
        <button type="button" class="rb-button" @click=${() => this.#offerPlayersView(encounter)}>Players’ view</button> ${saved}
        <button type="button" class="rb-icon-button" aria-label="More about this encounter"
          @click=${() => openEncounterMenu(encounter, () => this.#finish(encounter))}>${icon("more")}</button>
      </header>
      ${this.#renderBar(encounter)} ${renderNotices(encounter)} ${this.#renderFight(encounter)}`;
  }
}
