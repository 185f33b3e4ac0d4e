/** The groups that a sheet reads, and giving something to another in the party. */

import { html, nothing, type TemplateResult } from "lit";
import { newId } from "../../common/ids";
import { toast } from "../../common/toast";
import type { Choice, GroupView } from "../../core";
import { ask } from "../../engine";
import { withOptions } from "../../forms";
import { effectsBetween } from "../changes/effects";
import { openDialog } from "../drawing/dialog";
import { sentenceOf, toastFault } from "../drawing/faults";
import { companionsOf, namedGroup, partiesOf } from "../groups";
import { type Character, FORMAT, keyOf, nameOf, type Party } from "../keeping/records";
import { store } from "../keeping/store";
import type { OpenCharacter } from "../open-character";
import { addressOf, goTo } from "../routes";
import { type MenuItem, openChoices } from "./menu";

const whose = (member: Character, label: string): string => `${nameOf(member)}’s ${label.toLowerCase()}`;

/** They share the group's party or, failing that, the member's, or else a new one. */
function join(member: Character, group: Character, label: string): void {
  const [party] = [...partiesOf(group), ...partiesOf(member)];
  const name = group.choices.name ? nameOf(group) : whose(member, label);
  const before: Party = party ?? { format: FORMAT, kind: "party", id: newId(), name, members: [group.id] };
  if (!party) store.add(before);
  const joined = { ...before, members: [...new Set([...before.members, group.id, member.id])] };
  const effects = effectsBetween(before, joined);
  store.make({ [keyOf(member)]: {}, [keyOf(joined)]: { effects } }, { label: `${nameOf(member)} joins ${name}` });
  toast(`${nameOf(member)} has joined ${nameOf(group)}. Its sheet is linked from the foot of this one.`);
}

function chooseGroup({ character }: OpenCharacter, { builder, label }: GroupView): void {
  const { game } = character;
  const create = async (): Promise<void> => {
    const blank = await ask(withOptions({ do: "character.new", game, id: newId(), builder }));
    const made = namedGroup(blank, store.view(character.id)?.name ? whose(character, label) : label);
    store.add(made.character);
    store.keepView(made.character.id, made.view);
    join(character, made.character, label);
    goTo(addressOf("build", made.character.id));
  };
  const groups = store.list("character").filter(({ data }) => data.game === game && data.builder === builder);
  openChoices(`${label} of ${nameOf(character)}`, [
    ...groups.map(({ data }): MenuItem => {
      return [nameOf(data), store.view(data.id)?.summary ?? "", () => join(character, data, label)];
    }),
    ["Make a new one", "Others can then join it from their own sheets", () => void create().catch(toastFault)],
  ]);
}

function chooseGift(open: OpenCharacter, taker: Character): void {
  const latest = (): Character => store.find("character", taker.id)?.data ?? taker;
  let [gifts, fault]: [Choice[] | undefined, string] = [undefined, ""];
  const give = ({ value, label }: Choice): void => {
    dialog.close();
    open
      .change(`give ${label} to ${nameOf(taker)}`, { do: "character.give", path: String(value), to: latest() })
      .then(() => toast(`Gave ${label} to ${nameOf(taker)}.`, open.undoer()))
      .catch(toastFault);
  };
  const renderGift = (gift: Choice): TemplateResult =>
    html`<li ?data-barred=${gift.barred}>
      <button type="button" ?disabled=${gift.barred} @click=${() => give(gift)}>
        <strong>${gift.label}</strong> ${gift.barred ? html`<em>${gift.barred}</em>` : html`<small>${gift.detail}</small>`}
      </button>
    </li>`;
  const status = (): string => {
    if (!gifts) return fault || "Getting the list…";
    return gifts.length > 0 ? "" : `Nothing on this sheet has a place on that of ${nameOf(taker)}.`;
  };
  const dialog = openDialog(
    `Give to ${nameOf(taker)}`,
    () => html`<ul class="rb-char-choices">${gifts?.map(renderGift)}</ul>
      <p class="rb-char-hint" role="status">${status()}</p>`,
  );
  open
    .read({ do: "character.gifts", to: latest() })
    .then((found) => {
      gifts = found;
    })
    .catch((error: unknown) => {
      fault = sentenceOf(error);
    })
    .then(dialog.redraw);
}

function chooseTaker(open: OpenCharacter): void {
  const takers = companionsOf(open.character);
  const item = (to: Character): MenuItem => [nameOf(to), store.view(to.id)?.builder ?? "", () => chooseGift(open, to)];
  if (takers.length === 1 && takers[0]) chooseGift(open, takers[0]);
  else openChoices("Give to whom?", takers.map(item));
}

/** For the sheet's menu, since the button is at the foot of a long page. */
export function givingItems(open: OpenCharacter): MenuItem[] {
  return companionsOf(open.character).length > 0
    ? [["Give", "Pass an item to another in the party", () => chooseTaker(open)]]
    : [];
}

/** Until it joins, a sheet's numbers are those of a blank group, which the player must not miss. */
export function renderMissingGroups(open: OpenCharacter): unknown {
  const missing = open.view?.groups?.filter(({ id }) => !id) ?? [];
  return missing.map(
    (group) => html`<div class="rb-char-notice" role="status" data-brief>
      <p><strong>${group.label}:</strong> none yet.</p>
      <button type="button" class="rb-button" aria-label="Join: ${group.label}" @click=${() => chooseGroup(open, group)}>Join</button>
    </div>`,
  );
}

export function renderCompanions(open: OpenCharacter): unknown {
  const [party] = partiesOf(open.character);
  if (!party || companionsOf(open.character).length === 0) return nothing;
  const link = ({ id, label }: GroupView): unknown => {
    const sheet = store.find("character", id)?.data;
    return sheet && html`<a class="rb-button" href=${addressOf("sheet", sheet.id)}>${label}: ${nameOf(sheet)}</a>`;
  };
  return html`<div class="rb-char-buttons rb-wrap rb-char-companions" role="group" aria-label="Party">
    <button type="button" class="rb-button" @click=${() => chooseTaker(open)}>Give…</button>
    ${open.view?.groups?.map(link)} <a class="rb-button" href=${addressOf("party", party.id)}>Party</a>
  </div>`;
}
