/** Starting a character: from nothing, at random, from a template, or as a ready-made one. */

import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../../common/icons";
import { newId } from "../../common/ids";
import { hideToast, toast } from "../../common/toast";
import { Watched } from "../../common/watched";
import type { BuilderInfo } from "../../core";
import { ask } from "../../engine";
import { withOptions } from "../../forms";
import { askToPersist } from "../../offline/storage";
import type { GameInfo } from "../../site/games";
import { sentenceOf, toastFault } from "../drawing/faults";
import { games } from "../games";
import { namedGroup } from "../groups";
import { store } from "../keeping/store";
import { Link } from "../link";
import { addressOf, goTo } from "../routes";

export type Start = { builder: string; random?: boolean } | { template: string };

let creating = false;

async function create(game: string, start: Start): Promise<void> {
  const from = "template" in start ? start : { builder: start.builder };
  let made = await ask(withOptions({ do: "character.new", game, id: newId(), ...from }));
  const random = "random" in start && start.random;
  if (random) made = await new Link().update({ character: made.character }, { do: "character.random" });
  const all = made.view.name ? [] : await ask({ do: "character.builders", game });
  if (all.some(({ id, group }) => group && id === made.character.builder)) made = namedGroup(made, made.view.builder);
  await store.open();
  store.add(made.character);
  store.keepView(made.character.id, made.view);
  void askToPersist();
  const ready = made.view.status === "legal" && (random || "template" in start);
  goTo(addressOf(ready ? "sheet" : "build", made.character.id), { replace: true });
}

/** A second tap while the core is starting must not make a second character. */
export async function startCharacter(game: string, start: Start): Promise<void> {
  if (creating) return;
  creating = true;
  const slow = setTimeout(() => toast("Making your character…"), 150);
  await create(game, start).then(hideToast, toastFault);
  clearTimeout(slow);
  creating = false;
}

class Builders extends Watched {
  readonly #found = new Map<string, BuilderInfo[] | string | undefined>();

  /** Nothing until the core answers; a sentence if it could not. */
  of(game: string): BuilderInfo[] | string | undefined {
    if (!this.#found.has(game)) {
      this.#found.set(game, undefined);
      void ask({ do: "character.builders", game })
        .catch(sentenceOf)
        .then((found) => {
          this.#found.set(game, found);
          this.changed();
        });
    }
    return this.#found.get(game);
  }

  /** So that the next visit to the screen asks again after a failure. */
  forget(): void {
    this.#found.clear();
  }
}

export const builders = new Builders();

function renderStarters(game: string, all: BuilderInfo["starters"], templates: boolean): unknown {
  const starters = all.filter(({ template }) => !!template === templates);
  if (starters.length === 0) return nothing;
  return html`<h4>${templates ? "Or start from a template" : "Or take one ready-made"}</h4>
    <ul class="rb-char-cards">
      ${starters.map(
        ({ id, name, text }) => html`<li>
          <button type="button" class="rb-card" @click=${() => startCharacter(game, { template: id })}>
            <strong>${name}</strong> <small class="rb-char-hint">${text}</small>
          </button>
        </li>`,
      )}
    </ul>`;
}

export function renderStartButtons(game: string, builder: string, noun = "character"): TemplateResult {
  return html`<div class="rb-char-buttons rb-wrap">
    <button type="button" class="rb-button rb-button--primary" @click=${() => startCharacter(game, { builder })}>
      Build a ${noun}
    </button>
    <button type="button" class="rb-button" @click=${() => startCharacter(game, { builder, random: true })}>
      ${icon("die")} Random ${noun}
    </button>
  </div>`;
}

/** What the core adds goes below the buttons, which must not move under a finger. */
function renderGame({ id: game, builders: known }: GameInfo): TemplateResult {
  const found = builders.of(game);
  const offered: Partial<BuilderInfo>[] = Array.isArray(found) ? found : known;
  return html`${typeof found === "string" ? html`<p class="rb-char-notice" role="alert">${found}</p>` : nothing}
  ${offered.map(
    ({ id = "", name, text, group, starters = [] }) => html`<section class="rb-char-start" aria-label=${name ?? id}>
      <h3>${name}</h3>
      ${renderStartButtons(game, id, group ? "group" : undefined)} ${text ? html`<p>${text}</p>` : nothing}
      ${renderStarters(game, starters, true)} ${renderStarters(game, starters, false)}
    </section>`,
  )}`;
}

function renderGames(playable: GameInfo[]): TemplateResult {
  if (games.list && playable.length === 0)
    return html`<p class="rb-char-empty">No game on this site has a character builder.</p>`;
  return html`<ul class="rb-char-cards" aria-label="Games">
    ${playable.map(
      ({ id, name, builders: known }) => html`<li>
        <a class="rb-card" href=${addressOf("new", id)}>
          <strong>${name}</strong> <small class="rb-char-hint">${known.map((builder) => builder.name).join(", ")}</small>
        </a>
      </li>`,
    )}
  </ul>`;
}

export function renderNewCharacter(gameId: string | undefined): TemplateResult {
  const playable = games.list?.filter((game) => game.builders.length > 0) ?? [];
  const game = playable.length === 1 ? playable[0] : playable.find(({ id }) => id === gameId);
  const back = game && playable.length > 1 ? addressOf("new") : addressOf();
  return html`<div class="rb-char-screen">
    <header class="rb-char-heading rb-wrap">
      <a class="rb-icon-button" href=${back} aria-label="Back">${icon("left")}</a>
      <div><h2 tabindex="-1">New character</h2><p>${game?.name ?? "For which game?"}</p></div>
    </header>
    ${game ? renderGame(game) : renderGames(playable)}
  </div>`;
}
