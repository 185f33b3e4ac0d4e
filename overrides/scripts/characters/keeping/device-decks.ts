/** Keeps the device's own decks as records. Local storage has a copy, which serves until the store is open. */

import { same } from "../../common/json";
import type { SavedPile } from "../../core";
import { records } from "../../dice/piles";
import { fingerprint } from "./json";
import { FORMAT, isNewer } from "./records";
import { store } from "./store";

function recordOf(deck: string) {
  const kept = store.find("deck", fingerprint(deck));
  return kept && !isNewer(kept.data) ? kept.data : undefined;
}

function keep(deck: string, pile: SavedPile): void {
  const record = recordOf(deck);
  const id = fingerprint(deck);
  if (!record) store.add({ format: FORMAT, kind: "deck", id, deck, pile });
  else if (!same(record.pile, pile)) {
    store.make({ [`deck/${id}`]: { effects: [{ place: "/pile", before: record.pile, after: pile }] } });
  }
}

records.device = {
  changes: store,
  open: () => store.open(),
  names: () => (store.loaded ? store.list("deck").map(({ data }) => data.deck) : []),
  read: (deck) => (store.loaded ? recordOf(deck)?.pile : undefined),
  write(deck, pile) {
    if (store.loaded) keep(deck, pile);
    else void store.open().then(() => keep(deck, pile));
  },
};
