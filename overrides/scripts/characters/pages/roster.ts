/** The list of all characters, with their parties and players, the backup, and what has been deleted. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { counted } from "../../common/counts";
import { icon } from "../../common/icons";
import { Watched } from "../../common/watched";
import { typedText } from "../../forms/typing";
import { lastBackup } from "../../offline/storage";
import type { Kept } from "../changes/change";
import { openDialog } from "../drawing/dialog";
import { renderGlance } from "../drawing/glance";
import { statusText } from "../drawing/problems";
import { games } from "../games";
import { membersOf } from "../groups";
import { backUp, download } from "../keeping/backup";
import { type Character, isNewer, nameOf, type Player, type Saved } from "../keeping/records";
import { store } from "../keeping/store";
import { addressOf } from "../routes";
import { hasConflicts } from "./conflicts";
import { openHistory } from "./earlier";
import { openImport } from "./importing";
import { discard, erase, openChoices, playerNameOf, rename, restore } from "./menu";
import { newParty } from "./party";

const FEW = 6;

/** What the roster shows that is not in the store. */
export const roster = Object.assign(new Watched(), { search: "" });

function subtitleOf(character: Character): string {
  const parts = [store.view(character.id)?.summary, games.nameOf(character.game), playerNameOf(character)];
  return parts.filter(Boolean).join(" · ");
}

function renderCard(kept: Kept<Character>): TemplateResult {
  const { data } = kept;
  const view = store.view(data.id);
  const played = Object.keys(data.play).length > 0;
  const flag = hasConflicts(kept) ? "Two copies disagree" : view && view.status !== "legal" && statusText(view);
  return html`<li>
    <a class="rb-card" href=${addressOf(view?.status === "unfinished" && !played ? "build" : "sheet", data.id)}>
      <strong>${nameOf(data)}</strong> ${flag ? html`<span class="rb-badge rb-badge--draft">${flag}</span>` : nothing}
      <small class="rb-char-hint">${subtitleOf(data)}</small> ${renderGlance(view)}
    </a>
  </li>`;
}

export function renderNewer(record: Saved): TemplateResult {
  return html`<div class="rb-char-notice">
    <p>
      <strong>${nameOf(record)}</strong> was saved by a newer Rulebinder, in format ${record.format}. It is left as it is
      until this site is updated.
    </p>
    <button type="button" class="rb-button" @click=${() => download([record], nameOf(record))}>Export</button>
  </div>`;
}

function renderCharacters(characters: Kept<Character>[]): TemplateResult {
  if (characters.length === 0) {
    return html`<p class="rb-char-empty">
      No characters yet. Build one, or import one that was made elsewhere. They are saved on this device as you go.
    </p>`;
  }
  const words = roster.search.toLowerCase().split(/\s+/);
  const found = characters.filter(({ data }) =>
    words.every((word) => `${nameOf(data)} ${subtitleOf(data)}`.toLowerCase().includes(word)),
  );
  const search = (event: Event): void => {
    roster.search = typedText(event);
    roster.changed();
  };
  return html`${
    characters.length > FEW || roster.search
      ? html`<input class="rb-input rb-char-find" type="search" aria-label="Find a character" placeholder="Find by name, game or player"
          .value=${live(roster.search)} @input=${search} />`
      : nothing
  }
    <ul class="rb-char-cards" aria-label="Characters">${repeat(found, ({ data }) => data.id, renderCard)}</ul>
    ${found.length ? nothing : html`<p class="rb-char-hint" role="status">Nothing matches.</p>`}`;
}

function renderParties(): TemplateResult {
  const parties = store.list("party");
  return html`<h2>Parties</h2>
    <div class="rb-char-buttons rb-wrap">
      ${parties.map(
        ({ data }) => html`<a class="rb-button" href=${addressOf("party", data.id)}>
          ${nameOf(data)} <span class="rb-badge">${membersOf(data).length}</span>
        </a>`,
      )}
      <button type="button" class="rb-button rb-button--quiet" @click=${newParty}>${icon("plus")} New party</button>
    </div>`;
}

function renderPlayers(): unknown {
  const players = store.list("player");
  const manage = (player: Player): void => {
    openChoices(nameOf(player), [
      ["Rename", "", () => rename(player)],
      ["History", "", () => openHistory(player)],
      ["Delete", "Their characters stay, and keep what they share", () => discard(player)],
    ]);
  };
  if (players.length === 0) return nothing;
  return html`<h2>Players</h2>
    <div class="rb-char-buttons rb-wrap">
      ${players.map(({ data }) => html`<button type="button" class="rb-button" @click=${() => manage(data)}>${nameOf(data)}</button>`)}
    </div>`;
}

/** Those who would lose something, such as experience, if this record were erased. */
function dependentsOf(record: Saved): string[] {
  if (record.kind !== "player") return [];
  const held = new Set(Object.keys(record.values).map((key) => key.split("/")[0]));
  const draws = (it: Saved): boolean => it.kind === "character" && it.player === record.id && held.has(it.game);
  return store.everything().flatMap(({ data }) => (draws(data) ? nameOf(data) : []));
}

function confirmErasing(record: Saved): void {
  openDialog(`Erase ${nameOf(record)}?`, ({ close }) => {
    const dependents = dependentsOf(record).join(", ");
    const confirm = (): void => {
      close();
      erase(record);
    };
    return html`<p>This cannot be undone.</p>
      ${dependents ? html`<p class="rb-char-notice" data-grave>What ${nameOf(record)} holds, such as experience, will be gone from ${dependents}.</p>` : nothing}
      <div class="rb-char-buttons rb-wrap rb-char-buttons--end">
        <button type="button" class="rb-button" @click=${close}>Cancel</button>
        <button type="button" class="rb-button rb-button--primary" @click=${confirm}>Erase for good</button>
      </div>`;
  });
}

function renderDeleted(): unknown {
  const deleted = store.everything().filter((kept) => kept.deleted);
  if (deleted.length === 0) return nothing;
  return html`<details class="rb-char-deleted">
    <summary>Deleted (${deleted.length})</summary>
    <ul class="rb-char-ledger">
      ${deleted.map(
        ({ data, deleted: when = "" }) => html`<li>
          <span>${nameOf(data)} <small class="rb-char-hint">${data.kind}, ${new Date(when).toLocaleString()}</small></span>
          <button type="button" class="rb-button" aria-label="Bring back ${nameOf(data)}" @click=${() => restore(data)}>Bring back</button>
          <button type="button" class="rb-button rb-button--quiet" aria-label="Erase ${nameOf(data)}"
            @click=${() => confirmErasing(data)}>Erase</button>
        </li>`,
      )}
    </ul>
  </details>`;
}

function renderBackup(): TemplateResult {
  const last = lastBackup();
  const changed = store.everything().filter(({ changed, deleted }) => !deleted && last && new Date(changed) > last);
  const characters = changed.filter(({ data }) => data.kind === "character").length;
  const since = counted(characters, "character") + (changed.length > characters ? " and other things" : "");
  const save = async (): Promise<void> => {
    await backUp();
    roster.changed();
  };
  return html`<h2>Backup</h2>
    <p>
      Characters, encounters, journals, decks, pins and game options are kept in this browser only, and a browser can clear its storage.
      ${last ? `Last backup: ${last.toLocaleDateString()}; ${since} changed since.` : "You have no backup yet."}
    </p>
    <button type="button" class="rb-button" @click=${save}>Back up everything</button>`;
}

export function renderRoster(): TemplateResult {
  const characters = store.list("character");
  return html`<div class="rb-char-roster">
    <div class="rb-char-buttons rb-wrap">
      <a class="rb-button rb-button--primary" href=${addressOf("new")}>${icon("plus")} New character</a>
      <button type="button" class="rb-button" @click=${() => openImport()}>Import</button>
    </div>
    ${store.everything().map(({ data }) => (isNewer(data) ? renderNewer(data) : nothing))} ${renderCharacters(characters)}
    ${characters.length ? html`${renderParties()} ${renderPlayers()}` : nothing}
    ${renderBackup()}
    ${renderDeleted()}
  </div>`;
}
