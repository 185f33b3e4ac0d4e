/** The frame around one character: its name, the tabs for sheet, builder and advancement, undo, and the menu. */

import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../../common/icons";
import { toast } from "../../common/toast";
import { engineState } from "../../engine";
import { stacksOf } from "../changes/steps";
import { sentenceOf } from "../drawing/faults";
import { drawingOf, editingOf } from "../drawing/field-types";
import { renderMark, statusStanding, statusText } from "../drawing/problems";
import { sceneOf } from "../drawing/scene";
import { games } from "../games";
import { redo, undo } from "../history";
import { nameOf } from "../keeping/records";
import { store } from "../keeping/store";
import type { OpenCharacter } from "../open-character";
import { addressOf } from "../routes";
import { renderAdvancement } from "./advancement";
import { REVIEW, renderBuilder } from "./builder";
import { renderConflicts } from "./conflicts";
import { givingItems, renderCompanions, renderMissingGroups } from "./groups";
import { exportCharacter, openMenu, playerNameOf, restore } from "./menu";
import { renderSavedChoices, renderStrays } from "./notices";
import { renderSheet } from "./sheet";

export const TABS = { sheet: "Play", build: "Build", advance: "Advance" };
export type Tab = keyof typeof TABS;

export function stepBack(open: OpenCharacter, way: "undo" | "redo"): void {
  const step = open.kept && { undo, redo }[way](open.kept);
  if (step) toast(`${way === "undo" ? "Undid" : "Redid"}: ${step.label}.`);
}

export function bylineOf(open: OpenCharacter): string[] {
  const player = playerNameOf(open.character);
  return [games.nameOf(open.character.game), ...(player ? [`played by ${player}`] : [])];
}

function renderBar(open: OpenCharacter, current: Tab): TemplateResult {
  const { id } = open.character;
  const advances = !!(open.view?.advancement.length || open.view?.ledger.length);
  const tabs = Object.entries(TABS).filter(([tab]) => tab !== "advance" || advances);
  const { done, undone } = stacksOf(open.kept?.history ?? []);
  // A disabled button would drop the keyboard's place at the last undo.
  const stepper = (way: "undo" | "redo", name: string, steps: unknown[], picture: unknown): TemplateResult =>
    html`<button type="button" class="rb-icon-button" aria-label=${name} aria-disabled=${steps.length === 0} data-counts-taps
      @click=${() => stepBack(open, way)}>${picture}</button>`;
  return html`<div class="rb-char-bar rb-row">
    <nav aria-label="Character">
      ${tabs.map(([tab, name]) => html`<a href=${addressOf(tab, id)} aria-current=${tab === current ? "page" : nothing}>${name}</a>`)}
    </nav>
    ${stepper("undo", "Undo", done, icon("undo"))} ${stepper("redo", "Redo", undone, icon("redo"))}
    <button type="button" class="rb-icon-button" aria-label="Share, print and more" @click=${() => openMenu(open, givingItems(open))}>
      ${icon("more")}
    </button>
  </div>`;
}

function renderPortrait(open: OpenCharacter): unknown {
  const { view } = open;
  if (view?.portrait?.type !== "picture") return nothing;
  const editing = editingOf(sceneOf(open, view, "play"), view.portrait, view.portrait.label);
  return drawingOf(view.portrait).control(view.portrait, editing);
}

function renderHeading(open: OpenCharacter): TemplateResult {
  const { character, view } = open;
  return html`<header class="rb-char-heading rb-wrap">
    <a class="rb-icon-button" href=${addressOf()} aria-label="All characters">${icon("left")}</a>
    ${renderPortrait(open)}
    <div>
      <h2 tabindex="-1">${nameOf(character)}</h2>
      <p>${[view?.summary, ...bylineOf(open)].filter(Boolean).join(" · ")}</p>
    </div>
    <rb-add-fighter character=${character.id} name=${nameOf(character)}></rb-add-fighter>
    ${
      view
        ? html`<a class="rb-char-status rb-row" data-status=${view.status} href=${addressOf("build", character.id, REVIEW)}>
            <span aria-hidden="true">${renderMark(statusStanding(view))}</span> ${statusText(view)}
          </a>`
        : nothing
    }
  </header>`;
}

function renderFault(open: OpenCharacter): unknown {
  if (!open.fault) return nothing;
  const why = games.lacks(open.character.game) ? "This site does not have its game." : sentenceOf(open.fault);
  return html`<div class="rb-char-notice" role="status">
    <p><strong>Showing this character as last saved.</strong> ${why} Your edits are still kept.</p>
    <button type="button" class="rb-button" @click=${() => exportCharacter(open)}>Export</button>
  </div>`;
}

function renderBody(open: OpenCharacter, tab: Tab, step: string | undefined): unknown {
  const { view } = open;
  if (!view) {
    const waiting = engineState() === "loading" ? "Working out the sheet…" : "";
    return html`<p class="rb-char-hint">${waiting}</p>${open.fault || waiting ? renderSavedChoices(open.character) : nothing}`;
  }
  const scene = sceneOf(open, view, tab === "build" ? "build" : "play");
  if (tab === "build") return html`${renderStrays(scene)} ${renderBuilder(scene, step)}`;
  return html`${renderStrays(scene)} ${tab === "sheet" ? renderSheet(scene) : renderAdvancement(scene)}`;
}

export function renderCharacter(open: OpenCharacter, tab: Tab, step: string | undefined): TemplateResult {
  const { kept } = open;
  return html`<div class="rb-char-screen" data-tab=${tab}>
    ${renderHeading(open)} ${renderBar(open, tab)}
    ${
      kept?.deleted
        ? html`<div class="rb-char-notice" role="status">
            <p><strong>This character has been deleted.</strong></p>
            <button type="button" class="rb-button" @click=${() => restore(kept.data)}>Bring back</button>
          </div>`
        : nothing
    }
    ${renderConflicts(kept, open.character)} ${renderConflicts(store.find("player", open.player?.id), open.character)}
    ${renderFault(open)} ${tab === "sheet" ? renderMissingGroups(open) : nothing} ${renderBody(open, tab, step)}
    ${tab === "sheet" && open.view ? renderCompanions(open) : nothing}
  </div>`;
}
