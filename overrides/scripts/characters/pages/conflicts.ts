/** What two tabs or two devices did that only the player can settle. */

import { html, nothing, type TemplateResult } from "lit";
import { isObject, type Json, same } from "../../common/json";
import type { FieldView, Stepper, View } from "../../core";
import { placesIn } from "../../dice/moving";
import type { Kept } from "../changes/change";
import { type Conflict, conflictsIn, type Limits } from "../changes/conflicts";
import { partsOf } from "../changes/places";
import type { Replica } from "../changes/replica";
import { plain, quoted } from "../drawing/differences";
import { toastFault } from "../drawing/faults";
import { allFields, rowsOf } from "../drawing/scene";
import { isPicture } from "../keeping/pictures";
import { type Character, keyOf, type LedgerEntry, nameOf, type Saved } from "../keeping/records";
import { store } from "../keeping/store";
import { openCharacter, playerOf } from "../open-character";
import { addressOf } from "../routes";

function pathOf(place: string): string {
  const [layer, key] = partsOf(place);
  return layer === "values" ? key.slice(key.indexOf("/") + 1) : key;
}

const fieldsOf = (view: View | undefined): FieldView[] =>
  allFields([...(view?.sheet ?? []), ...(view?.steps ?? [])].flatMap((part) => part.fields));

const paysFor = ({ ledger }: Character, place: string): boolean => ledger.some(({ pay }) => pay === pathOf(place));

function conflictsOf(kept: Kept | undefined, character?: Character): Conflict[] {
  const limitsAt = (place: string): Limits => {
    const field = fieldsOf(character && store.view(character.id)).find(({ path }) => path === pathOf(place));
    const { min, max }: Stepper = field && ("min" in field || "max" in field) ? field : {};
    return { min: min ?? (character && paysFor(character, place) ? 0 : undefined), max };
  };
  return kept ? conflictsIn(kept.replica, character?.ledger, limitsAt) : [];
}

export function hasConflicts(kept: Kept<Character>): boolean {
  return [kept, store.find("player", kept.data.player)].some((one) => conflictsOf(one, kept.data).length > 0);
}

const isDeck = (place: string): boolean => partsOf(place)[0] === "decks";

function cardsOut(pile: Json | undefined): string {
  const places = [...placesIn(isObject(pile) ? pile : {}).values()];
  const discards = places.filter((place) => place === null).length;
  return `${discards} discarded, ${places.length - discards} in hand`;
}

function labelOf(place: string, fields: FieldView[]): string {
  const key = pathOf(place);
  if (/^(exceptions|allowed)\//.test(place)) return "what the GM allows";
  if (isDeck(place)) return `the deck ${key.slice(key.indexOf("/") + 1).replaceAll("-", " ")}`;
  const row = fields.flatMap(rowsOf).find(({ path }) => `${key}/`.startsWith(`${path}/`));
  const field = fields.find(({ path }) => path === key);
  return [row?.name, field?.label ?? (row?.path === key ? "" : key)].filter(Boolean).join(" ");
}

/** The names of the values that each copy has set differently. */
export function disputedIn(replica: Replica, { id }: Saved): string[] {
  const differing = conflictsIn(replica).filter(({ kind }) => kind === "differ");
  return differing.map(({ place }) => labelOf(place, fieldsOf(store.view(id))));
}

function renderConflict(kept: Kept, conflict: Conflict, character?: Character): TemplateResult {
  const { place, values } = conflict;
  const label = labelOf(place, fieldsOf(character && store.view(character.id)));
  const settle = (after: Json | undefined): void => {
    const parts = { [keyOf(kept.data)]: { effects: [{ place, before: values[0], after }] } };
    store.make(character ? { [keyOf(character)]: {}, ...parts } : parts, { label: `settle ${label}` });
  };
  const button = (text: unknown, act: () => void): TemplateResult =>
    html`<button type="button" class="rb-button" @click=${act}>${text}</button>`;
  const said = (value: Json | undefined): string => {
    if (isDeck(place)) return cardsOut(value);
    const player = place === "/player" && playerOf(String(value));
    return player ? nameOf(player) : quoted(plain(value)).replace(/^-(?=\d+$)/, "−");
  };
  const keeping = (value: Json | undefined): unknown => {
    if (isPicture(value)) return html`Keep <img class="rb-char-picture" src=${value} alt="this picture" />`;
    return value === undefined ? "Keep it cleared" : `Keep “${said(value)}”`;
  };
  const keep = (value: Json | undefined): TemplateResult => button(keeping(value), () => settle(value));
  const notice = (heading: string, text: string, ...buttons: unknown[]): TemplateResult =>
    html`<div class="rb-char-notice" role="alert">
      <p><strong>${heading}</strong> ${text}</p>
      <div class="rb-char-buttons rb-wrap">${buttons}</div>
    </div>`;

  if (conflict.kind === "differ")
    return notice(`Two copies changed ${label}.`, "Each value is safe until you choose one.", values.map(keep));
  if (conflict.kind === "bought-twice" && character) {
    const refund = ({ id, text }: LedgerEntry): void =>
      void openCharacter(character)
        .change(`take back ${text}`, { do: "character.refund", entry: id })
        .catch(toastFault);
    const isLastOfItsKind = (line: LedgerEntry): boolean =>
      conflict.lines.findLast(({ changes }) => same(changes, line.changes)) === line;
    return notice(
      `Two copies each made a purchase that changed ${label} in the same way.`,
      "It counts once, so take one back.",
      conflict.lines.filter(isLastOfItsKind).map((line) => button(`Take back ${line.text}`, () => refund(line))),
      button("Keep both", () => settle(values[0])),
    );
  }
  const together = `Together they leave ${said(values[0])}.`;
  if (!character || !paysFor(character, place))
    return notice(`Two copies changed ${label}.`, together, values.map(keep));
  const ledger = html`<a class="rb-button" href=${addressOf("advance", character.id)}>Open the ledger</a>`;
  return notice(
    `Two copies spent the same ${label}.`,
    `${together} Take back a purchase, or owe it.`,
    ledger,
    keep(values[0]),
  );
}

/** Of a party, or of a character or its player. */
export function renderConflicts(kept: Kept | undefined, character?: Character): unknown {
  return kept ? conflictsOf(kept, character).map((conflict) => renderConflict(kept, conflict, character)) : nothing;
}
