/** Plain data, as it is stored and as the core takes it. */

import type { Json } from "../core";

export type { Json };
export type JsonObject = { [key: string]: Json };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Own keys only: a skill that a player calls "constructor" is a skill like any other. */
export function member(holder: unknown, key: string | number): Json | undefined {
  const holds = typeof holder === "object" && holder !== null && Object.hasOwn(holder, key);
  return holds ? (holder as JsonObject)[key] : undefined;
}

export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => same(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], member(b, key)));
}
