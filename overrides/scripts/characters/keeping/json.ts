/** Reading and changing saved JSON by path. Nothing is changed in place, so an earlier value is always a safe snapshot. */

import { isObject, type Json, member } from "../../common/json";

export type Path = (string | number)[];

export function valueAt(root: unknown, path: Path): Json | undefined {
  return path.reduce<Json | undefined>(member, root as Json);
}

function replaced(holder: Json | undefined, [key, ...rest]: Path, value: Json | undefined): Json | undefined {
  if (key === undefined) return value;
  const inner = replaced(member(holder, key), rest, value);
  if (typeof key === "number") {
    const list = Array.isArray(holder) ? [...holder] : [];
    list.splice(key, 1, ...(inner === undefined ? [] : [inner]));
    return list;
  }
  const object = isObject(holder) ? holder : {};
  if (inner !== undefined) return { ...object, [key]: inner };
  return Object.fromEntries(Object.entries(object).filter(([name]) => name !== key));
}

/** A copy with `value` at `path`. `undefined` takes away what is there. */
export function withValue<T>(root: T, path: Path, value: Json | undefined): T {
  return replaced(root as Json, path, value) as T;
}

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeperThan(inner, levels - 1));
}

/** Ten letters like those of an id, the same for equal values whatever the order of their keys. */
export function fingerprint(value: unknown): string {
  const text = JSON.stringify(value, (_, inner) =>
    isObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
  const half = (multiplier: number): string => {
    let hash = 1;
    for (let at = 0; at < text.length; at++) {
      hash = Math.imul(hash ^ text.charCodeAt(at), multiplier);
      hash ^= hash >>> 15;
    }
    return (hash >>> 7).toString(32).padStart(5, "0");
  };
  return half(0x9e3779b1) + half(0x85ebca6b);
}
