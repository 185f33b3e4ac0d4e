/** What a link in a journal leads to: a rule, a character, or a person or place that it keeps. */

import { nameOf } from "../characters/keeping/records";
import { store } from "../characters/keeping/store";
import type { Journal } from "../characters/keeping/table-records";
import type { Entry } from "../core";
import { rulesOf } from "../encounters/rules";
import { folded } from "../reading/picker";
import { openIndex } from "../search/opening";
import { siteUrl } from "../site";

export interface Setting {
  game: string;
  journal?: Journal;
}

/** `id` is a rule's "game/id", a character's id, or that of a person or place. */
export type Linked = { to: "rule" | "character" | "kept"; id: string; name: string; detail: string };

const listed = new WeakMap<Entry[], { all: Linked[]; byName: Map<string, Linked> }>();

function rulesIn(game: string): { all: Linked[]; byName: Map<string, Linked> } {
  const entries = rulesOf(game)?.entries ?? [];
  const known = listed.get(entries);
  if (known) return known;
  const rule = (id: string, name: string, detail: string): Linked => ({
    to: "rule",
    id: `${game}/${id}`,
    name,
    detail,
  });
  const items = entries.flatMap((entry) =>
    entry.kind === "catalogue" ? entry.items.map(({ id, name }) => rule(`${entry.id}.${id}`, name, entry.name)) : [],
  );
  const all = [...entries.map((entry) => rule(entry.id, entry.name, "deck" in entry ? "deck" : entry.kind)), ...items];
  const keys = all.flatMap((one): [string, Linked][] => [
    [folded(one.name), one],
    [folded(one.id.slice(game.length + 1)), one],
  ]);
  const made = { all, byName: new Map(keys.reverse()) };
  listed.set(entries, made);
  return made;
}

function ownIn({ journal }: Setting): Linked[] {
  const characters = store
    .list("character")
    .map(({ data }): Linked => ({ to: "character", id: data.id, name: nameOf(data), detail: "character" }));
  const kept = Object.entries(journal?.kept ?? {}).map(
    ([id, { name, kind }]): Linked => ({ to: "kept", id, name, detail: kind }),
  );
  return [...kept, ...characters];
}

export const linkable = (setting: Setting): Linked[] => [...ownIn(setting), ...rulesIn(setting.game).all];

export function linked(target: string, setting: Setting): Linked | undefined {
  if (target.startsWith("@")) return ownIn(setting).find(({ to, id }) => to === "character" && id === target.slice(1));
  const sought = folded(target);
  const named = ownIn(setting).find(({ name }) => folded(name) === sought) ?? rulesIn(setting.game).byName.get(sought);
  // A name may have a slash in it too.
  if (named || !/^[^\s/]+\/[^\s/]+$/.test(target)) return named;
  return { to: "rule", id: target, name: target.split("/")[1] ?? "", detail: "" };
}

/** Where the site now has "game/id", if it still does. */
export async function addressOfRule(entry: string): Promise<string | undefined> {
  const [game = "", id = ""] = entry.split("/");
  const place = (await openIndex().catch(() => undefined))?.locate(game, id);
  return place && `${siteUrl(place.address)}#${encodeURIComponent(place.anchor)}`;
}
