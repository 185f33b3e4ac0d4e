/** Who a character is in a party with. A group's sheet is saved as a character, and is a member like any other. */

import type { Viewed } from "../core";
import { type Character, isNewer, type Party } from "./keeping/records";
import { store } from "./keeping/store";

export function membersOf({ members }: Party): Character[] {
  const found = members.flatMap((id) => store.find("character", id) ?? []);
  return found.flatMap(({ data, deleted }) => (deleted || isNewer(data) ? [] : data));
}

/** In an order that no edit changes, and that is the same on every device. */
export function partiesOf({ id }: Character): Party[] {
  const parties = store.list("party").map(({ data }) => data);
  return parties.filter(({ members }) => members.includes(id)).sort((a, b) => (a.id < b.id ? -1 : 1));
}

export function companionsOf(character: Character): Character[] {
  const all = new Set(partiesOf(character).flatMap(membersOf));
  return [...all].filter(({ id, game }) => id !== character.id && game === character.game);
}

/** Those that may be its groups: only the core knows which are. */
export function groupsOf(character: Character): Character[] {
  const view = store.view(character.id);
  return view && !view.groups ? [] : companionsOf(character).filter(({ builder }) => builder !== character.builder);
}

/** A group is saved as a character, so without a name it would be listed as an unnamed one. */
export function namedGroup({ character, view }: Viewed, name: string): Viewed {
  if (view.name) return { character, view };
  return { character: { ...character, choices: { ...character.choices, name } }, view: { ...view, name } };
}
