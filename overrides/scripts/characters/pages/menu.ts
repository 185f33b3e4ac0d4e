/** What can be done with a whole character: hand it over, export, print, copy, give it a player, delete it. */

import { html, type TemplateResult } from "lit";
import { newId } from "../../common/ids";
import { hideToast, toast } from "../../common/toast";
import type { View } from "../../core";
import { askName, openDialog } from "../drawing/dialog";
import { toastFault } from "../drawing/faults";
import { allFields } from "../drawing/scene";
import { copyOf } from "../keeping/arrivals";
import { download, withPlayers } from "../keeping/backup";
import { type Character, FORMAT, nameOf, type Party, type Player, type Saved } from "../keeping/records";
import { store } from "../keeping/store";
import type { OpenCharacter } from "../open-character";
import { addressOf, goTo } from "../routes";
import { openHistory } from "./earlier";
import { handOver } from "./hand-over";

export type MenuItem = [label: string, help: string, act: () => void];

export function openChoices(title: string, items: MenuItem[]): void {
  openDialog(title, ({ close }) => {
    const item = ([label, help, act]: MenuItem): TemplateResult => {
      const tap = (): void => {
        close();
        act();
      };
      return html`<li><button type="button" @click=${tap}><strong>${label}</strong> <small>${help}</small></button></li>`;
    };
    return html`<ul class="rb-char-choices">${items.map(item)}</ul>`;
  });
}

export function playerNameOf({ player }: Character): string | undefined {
  const kept = store.find("player", player);
  return kept && !kept.deleted ? nameOf(kept.data) : undefined;
}

export function exportCharacter({ character }: OpenCharacter): void {
  void download(withPlayers([character]), nameOf(character));
}

export function restore(record: Saved): void {
  store.markDeleted(record, false);
}

export function discard(record: Saved): void {
  store.markDeleted(record, true);
  toast(`Deleted ${nameOf(record)}.`, () => restore(record));
}

/** From the record's own screen, which is about to have nothing to show. */
export function leaveAndDiscard(record: Saved): void {
  goTo(addressOf());
  discard(record);
}

export async function rename(record: Player | Party): Promise<void> {
  const name = await askName(`Rename ${record.kind}`, "Rename", record.name);
  store.edit(record, "rename", (now) => ({ ...now, name }));
}

export function erase(record: Saved): void {
  // It may still be offering to undo the deletion.
  hideToast();
  store.erase(record);
}

/** Such as "XP 25". */
function sharedOn(view: View | undefined): string {
  const shared = allFields(view?.sheet.flatMap((part) => part.fields) ?? []).filter((field) => field.shared);
  return shared.map(({ label, shown }) => `${label} ${shown}`).join(", ");
}

/** What a player holds is theirs, and does not go with a character that leaves them. */
function leftWith({ player, view }: OpenCharacter): string {
  return player && sharedOn(view) ? `${nameOf(player)} keeps ${sharedOn(view)}.` : "";
}

function giveTo(open: OpenCharacter, player: Player): void {
  const left = player.id === open.player?.id ? "" : leftWith(open);
  open
    .change("choose the player", { do: "character.join" }, player.id)
    .then(({ view }) => {
      const has = sharedOn(view) && `, and has ${sharedOn(view)} in all`;
      toast(`${nameOf(player)} plays ${nameOf(open.character)}${has}. ${left}`.trim(), open.undoer());
    })
    .catch(toastFault);
}

function choosePlayer(open: OpenCharacter): void {
  const create = async (): Promise<void> => {
    const name = await askName("New player", "Add player");
    const player: Player = { format: FORMAT, kind: "player", id: newId(), name, values: {} };
    store.add(player);
    giveTo(open, player);
  };
  const players = store.list("player").map(({ data }) => data);
  const release = (): void => {
    if (leftWith(open)) toast(leftWith(open));
    store.edit(open.character, "choose the player", (now) => ({ ...now, player: undefined }));
  };
  openChoices(`Who plays ${nameOf(open.character)}?`, [
    ...players.map((one): MenuItem => [nameOf(one), one === open.player ? "Plays now" : "", () => giveTo(open, one)]),
    ["New player", "", create],
    ...(open.player ? [["Nobody", "", release] satisfies MenuItem] : []),
  ]);
}

export function openMenu(open: OpenCharacter, first: MenuItem[]): void {
  const name = nameOf(open.character);
  const duplicate = (): void => {
    const copy = copyOf(open.character);
    store.add(copy);
    goTo(addressOf("sheet", copy.id));
  };
  openChoices(name, [
    ...first,
    ["Hand over", "By QR code, link or pasted code", () => handOver(withPlayers([open.character]), name)],
    ["Export", "Save this character as a file", () => exportCharacter(open)],
    ["Print", "On paper or as a PDF", () => print()],
    ["Player", playerNameOf(open.character) ?? "Say who plays this character", () => choosePlayer(open)],
    ["History", "Look at an earlier state, or bring one back", () => openHistory(open.character)],
    ["Duplicate", "Make a copy to try things on", duplicate],
    ["Delete", "It can be brought back from the list of characters", () => leaveAndDiscard(open.character)],
  ]);
}
