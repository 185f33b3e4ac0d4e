/** The core's odds, and how to ask for them without holding up a roll. */

import type { OddsReply, OddsRequest } from "../core";
import { ask, askApart, CoreError } from "../engine";
import { onNewRules } from "../site";
import { namedInText, type Odds } from "./wording";

export interface Work {
  signal: AbortSignal;
  /** Called with 0 when the work turns out to be long, then as it advances. */
  onProgress: (fraction: number) => void;
}

const MOST_OUTCOMES_KEPT = 40_000;
// Cancelling long work costs a whole Python, so it does not start while the player is still tapping.
const SETTLE_MS = 200;
const QUICK_MS = 50;

/** What proved long last time. Even a refusal keeps the dice waiting, so it is not asked for again. */
const heavy = new Set<string>();

const known = new Map<string, Odds>();
let outcomesKept = 0;

onNewRules(() => {
  heavy.clear();
  known.clear();
  outcomesKept = 0;
});

export function knownOdds(request: OddsRequest): Odds | undefined {
  return known.get(JSON.stringify(request));
}

export function isTooLarge(error: unknown): boolean {
  return error instanceof CoreError && error.code === "too-large";
}

/** The Python that rolls is asked only for what it can answer at once. */
export async function workOut(request: OddsRequest, work: Work, settle = true): Promise<Odds> {
  const remembered = knownOdds(request);
  if (remembered) return remembered;
  const odds = namedInText(await compute(request, work, settle));
  outcomesKept += odds.outcomes.length;
  for (const [key, oldest] of known) {
    if (outcomesKept <= MOST_OUTCOMES_KEPT) break;
    known.delete(key);
    outcomesKept -= oldest.outcomes.length;
  }
  known.set(JSON.stringify(request), odds);
  return odds;
}

async function compute(request: OddsRequest, work: Work, settle: boolean): Promise<OddsReply> {
  const subject = JSON.stringify([request.do, request.game, request.what]);
  if (!request.simulate && !heavy.has(subject)) {
    try {
      return await ask({ ...request, effort: "quick" });
    } catch (error) {
      if (!isTooLarge(error)) throw error;
      heavy.add(subject);
    }
  }
  work.signal.throwIfAborted();
  work.onProgress(0);
  if (settle) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const from = performance.now();
  const odds = await askApart(request, work);
  if (performance.now() - from < QUICK_MS) heavy.delete(subject);
  return odds;
}
