/** What a step changed, in a few words and without asking the rules. */

import { isObject, type Json } from "../../common/json";
import type { Effect } from "./effects";
import { partsOf } from "./places";
import type { Step } from "./steps";

const MOST_TOLD = 3;
const MOST_LETTERS = 40;
const TOLD_LAYERS = ["choices", "play", "values"];

function brief(value: Json | undefined): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (isObject(value)) return brief(value.name);
  if (typeof value === "number") return String(value);
  if (typeof value !== "string" || value.startsWith("data:")) return "";
  return value.length > MOST_LETTERS ? `${value.slice(0, MOST_LETTERS)}…` : value;
}

function told({ place, before, after, by }: Effect, isAlone: boolean): string {
  // A value that was absent stood at its default, which an amount gives away.
  const was = before === undefined && by !== undefined && typeof after === "number" ? after - by : before;
  if (isObject(after) || !brief(after)) return brief(after);
  const change = `${brief(was) ? `${brief(was)} →` : "now"} ${brief(after)}`;
  return isAlone ? change : `${place.split("/").at(-1)?.replaceAll("-", " ")} ${change}`;
}

/** Empty where there is too much to tell. */
export function gistOf({ effects }: Pick<Step, "effects">): string {
  const all = Object.values(effects)
    .flat()
    .filter(({ place }) => TOLD_LAYERS.includes(partsOf(place)[0]));
  if (all.length > MOST_TOLD) return "";
  return all
    .map((effect) => told(effect, all.length === 1))
    .filter(Boolean)
    .join(", ");
}
