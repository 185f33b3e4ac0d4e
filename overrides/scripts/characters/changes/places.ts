/** A record as a flat map of values, each at a place such as `play/harm`, `ledger/90f3` or `/name`. */

import { isObject, type Json, type JsonObject, member } from "../../common/json";
import { emptyLayers, KINDS, type Kind, type Layer, type Saved } from "../keeping/records";

export type Values = Map<string, Json>;

export const placeIn = (layer: string, key: string): string => `${layer}/${key}`;

export function partsOf(place: string): [layer: string, key: string] {
  const slash = place.indexOf("/");
  return [place.slice(0, slash), place.slice(slash + 1)];
}

function placesThatAre(trait: keyof Layer): (place: string) => boolean {
  const layers = Object.values(KINDS).flatMap(({ layers }) => Object.entries(layers));
  const starts = layers.flatMap(([name, layer]) => (layer[trait] ? placeIn(name, "") : []));
  return (place) => starts.some((start) => place.startsWith(start));
}

export const isListed = placesThatAre("listed");
export const isInPlay = placesThatAre("inPlay");

/** The members of a list come in their order. */
export function valuesOf(record: Saved): Values {
  const values: Values = new Map();
  for (const [name, held] of Object.entries(record as unknown as JsonObject)) {
    const isLayer = Object.hasOwn(KINDS[record.kind].layers, name);
    if (isLayer && Array.isArray(held)) {
      for (const item of held) {
        let place = placeIn(name, String(member(item, "id") ?? item));
        // A file that was written by hand may use an id twice.
        while (values.has(place)) place += "'";
        values.set(place, item);
      }
    } else if (isLayer && isObject(held)) {
      for (const [key, value] of Object.entries(held)) values.set(placeIn(name, key), value);
    } else if (held !== undefined) values.set(placeIn("", name), held);
  }
  return values;
}

export function recordFrom(values: Values): Saved {
  const layers = new Map<string, [string, Json][]>();
  for (const [place, value] of values) {
    const [layer, key] = partsOf(place);
    if (!layers.has(layer)) layers.set(layer, []);
    layers.get(layer)?.push([key, value]);
  }
  const top = Object.fromEntries(layers.get("") ?? []);
  layers.delete("");
  const inner = [...layers].map(([layer, held]) => [
    layer,
    isListed(placeIn(layer, "")) ? held.map(([, item]) => item) : Object.fromEntries(held),
  ]);
  return { ...top, ...emptyLayers(top.kind as Kind), ...Object.fromEntries(inner) } as Saved;
}
