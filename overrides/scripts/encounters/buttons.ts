/** The ways into an encounter from other pages: a stat block, a character, a party, a result and an adventure. */

import { html, nothing, type TemplateResult } from "lit";
import { toastFault } from "../characters/drawing/faults";
import { membersOf } from "../characters/groups";
import { store } from "../characters/keeping/store";
import { LightElement } from "../common/element";
import { icon } from "../common/icons";
import { newId } from "../common/ids";
import { toastWithLink } from "../common/toast";
import type { Rolled } from "../core";
import { wordsOf } from "../dice/words";
import { ask } from "../engine";
import { withOptions } from "../forms";
import { EntryTool } from "../forms/entry-tool";
import { navigate, siteUrl } from "../site";
import { type Arrival, add, arrivalOf, listed, muster, setUp } from "./adding";
import { fightersAmong } from "./dialogs";
import { encounterFor, PAGE } from "./encounters";
import { fightersOf } from "./fighters";
import { fetchRules, isNamedFoe } from "./rules";
import { type Spotted, spot } from "./spotting";

async function addFromAfar(game: string, arrivals: Arrival[]): Promise<void> {
  await store.open();
  const encounter = encounterFor(game);
  const there = fightersOf(encounter).flatMap(({ character }) => character ?? []);
  const names = add(encounter, arrivals);
  const isThere = arrivals.every(({ character }) => character && there.includes(character));
  const said =
    names.length > 0 ? `Added ${listed(names)} to ${encounter.name}.` : isThere && `Already in ${encounter.name}.`;
  if (said) toastWithLink(said, "Encounter", siteUrl(PAGE));
}

function renderAdd(name: string, act: () => unknown): TemplateResult {
  return html`<button type="button" class="rb-button rb-add-fighter" @click=${act}>
    ${icon("target")} Add ${name} to the encounter</button>`;
}

/** It has one of `foe`, `character`, `party` and `pregen`. A foe that is not a `block` must be named by the game's rules. */
export class AddFighterElement extends LightElement {
  static override properties = {
    game: {},
    name: {},
    foe: {},
    character: {},
    party: {},
    pregen: {},
    offered: { state: true },
  };

  declare game: string;
  declare name: string;
  declare foe: string | undefined;
  declare character: string | undefined;
  declare party: string | undefined;
  declare pregen: string | undefined;
  declare offered: boolean;
  #busy = false;

  protected override createRenderRoot(): HTMLElement {
    this.replaceChildren(); // A copy of a stat block has the first one's button in it.
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.foe) return;
    void isNamedFoe(this.game, this.foe).then((named) => {
      this.offered = named ?? this.hasAttribute("block");
    });
  }

  async #add(): Promise<void> {
    const { game, name, foe, pregen } = this;
    await store.open();
    if (foe) return addFromAfar(game, [{ name, foe }]);
    if (pregen) {
      const { character, view } = await ask(withOptions({ do: "character.new", game, id: newId(), template: pregen }));
      // A template has no name of its own.
      const named = { ...character, choices: { name, ...character.choices } };
      store.add(named);
      store.keepView(named.id, view);
      return addFromAfar(game, [arrivalOf(named)]);
    }
    const [party, one] = [store.find("party", this.party)?.data, store.find("character", this.character)?.data];
    const all = party ? fightersAmong(membersOf(party)) : one ? [one] : [];
    const first = all[0]?.game;
    if (first) await addFromAfar(first, all.filter((member) => member.game === first).map(arrivalOf));
  }

  protected override render(): unknown {
    const tap = async (): Promise<void> => {
      if (this.#busy) return;
      this.#busy = true;
      await this.#add().catch(toastFault);
      this.#busy = false;
    };
    // A sheet's heading has no room for the words.
    if (this.character) {
      const label = `Add ${this.name} to the encounter`;
      return html`<button type="button" class="rb-icon-button" aria-label=${label} title=${label} @click=${tap}>${icon("target")}</button>`;
    }
    return this.foe && !this.offered ? nothing : renderAdd(this.name, tap);
  }
}

/** With an `entry` it sets up a written encounter, and without one it opens the tracker for its game. */
export class RunEncounterElement extends EntryTool {
  async #run(): Promise<void> {
    const [{ entries }] = await Promise.all([fetchRules(this.game), store.open()]);
    const written = entries.find(({ id }) => id === this.entry);
    if (written?.kind === "encounter") return setUp(this.game, written, () => navigate(PAGE));
    encounterFor(this.game);
    navigate(PAGE);
  }

  protected override render(): TemplateResult {
    const label = this.entry ? `Run ${this.heading}` : "Open the encounter";
    return html`<button type="button" class="rb-button rb-button--primary" @click=${() => this.#run()}>${icon("target")} ${label}</button>`;
  }
}

/** Offers the foes that a result names. */
export class SpottedFoesElement extends LightElement {
  static override properties = { rolled: { attribute: false }, found: { state: true } };

  declare rolled: Rolled | undefined;
  declare found: { game: string; spotted: Spotted[] } | undefined;

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (!changed.has("rolled")) return;
    const { rolled } = this;
    const { game, words } = rolled ? wordsOf(rolled) : { game: undefined, words: [] };
    this.found = undefined;
    // Reading a large game takes time, so it is done only for a result that could name a foe.
    if (!game || !words.some(({ text, entry }) => entry?.includes(".") || /\d +\p{L}/u.test(text))) return;
    void fetchRules(game).then(({ foes }) => {
      if (this.rolled === rolled) this.found = { game, spotted: spot(words, foes) };
    });
  }

  protected override render(): unknown {
    const { game = "", spotted = [] } = this.found ?? {};
    return spotted.map(({ foe: { id, name }, count }) => {
      const called = count === "1" ? name : `${count} × ${name}`;
      const bring = ([count]: number[]): void => void addFromAfar(game, [{ name, foe: id, count }]);
      return renderAdd(called, () => muster(game, name, [count], bring));
    });
  }
}
