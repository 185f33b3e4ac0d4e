/** How two states of a record differ, for a player to read. */

import { html, nothing, type TemplateResult } from "lit";
import { isObject, type Json } from "../../common/json";
import type { Difference } from "../../core";
import { effectsBetween } from "../changes/effects";
import { partsOf } from "../changes/places";
import { nameOf, type Saved } from "../keeping/records";
import { store } from "../keeping/store";
import { askAbout, type Records } from "../link";

const QUOTED_LETTERS = 200;

export function plain(value: Json | undefined): string {
  if (value === undefined || value === null || value === "") return "(nothing)";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(plain).join(", ");
  if (isObject(value)) return plain(value.name ?? value.result ?? value.text ?? JSON.stringify(value));
  return String(value);
}

/** Two long texts most often differ at the end. */
export function quoted(text: string): string {
  return text.length > QUOTED_LETTERS ? `…${text.slice(-QUOTED_LETTERS)}` : text;
}

const LABELS: Record<string, string> = { ledger: "Ledger", exceptions: "Allowed by the GM", members: "Members" };

/** Without the rules' words. `only` names the layers to look at. */
export function savedDifferences(before: Saved, after: Saved, only?: string[]): Difference[] {
  return effectsBetween(before, after).flatMap(({ place, ...values }) => {
    const [layer, key] = partsOf(place);
    if (layer === "allowed" || place === "/template" || (only && !only.includes(layer))) return [];
    const shown = (value: Json | undefined): string | undefined => {
      const kind = layer === "members" ? "character" : place === "/player" ? "player" : undefined;
      const named = kind && store.find(kind, String(value))?.data;
      if (named) return nameOf(named);
      if (value === undefined) return undefined;
      return layer === "exceptions" && value === "" ? key.replace(/^\w+:/, "") : plain(value);
    };
    const words = (layer === "values" ? key.slice(key.indexOf("/") + 1) : key).replaceAll("/", " › ");
    const label = Object.hasOwn(LABELS, layer) ? (LABELS[layer] ?? "") : words.charAt(0).toUpperCase() + words.slice(1);
    return { path: place, label, before: shown(values.before), after: shown(values.after) };
  });
}

/** In the sheet's own words, if the core can give them. */
export async function differences(before: Records, after: Records): Promise<Difference[]> {
  const found = await askAbout(after, { do: "character.compare", before }).catch(() => undefined);
  if (found) return [...found, ...savedDifferences(before.character, after.character, ["", "ledger", "exceptions"])];
  const shared = before.player && after.player ? savedDifferences(before.player, after.player) : [];
  return [...savedDifferences(before.character, after.character), ...shared];
}

function renderDifference({ label, before, after }: Difference): TemplateResult {
  const [was, now] = [before, after].map((text) => (text === undefined ? text : quoted(text || "–")));
  const both = Boolean(before) && now !== undefined;
  return html`<li>
    <span>${label}</span>
    <span>
      ${both ? html`${was} → ` : nothing}
      ${now === undefined ? html`${was} <em>removed</em>` : html`<strong>${now}</strong>`}
      ${was === undefined ? html`<em>added</em>` : nothing}
    </span>
  </li>`;
}

export function renderDifferences(found: Difference[], label: string, otherwise: string): TemplateResult {
  if (found.length === 0) return html`<p class="rb-char-hint">${otherwise}</p>`;
  return html`<div class="rb-char-differences" role="group" aria-label=${label}><ul>${found.map(renderDifference)}</ul></div>`;
}
