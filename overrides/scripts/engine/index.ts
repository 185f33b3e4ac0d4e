/** The page's way to the core: one Python that lives across pages, and a disposable one for long work. */

import type { InGame, Replies, Requests } from "../core";
import { currentGame, onPage, storageName } from "../site";
import { CoreError } from "./errors";
import { fetchLibrary } from "./files";
import { fetchGame, loadGame } from "./games";
import { showFailure } from "./notice";
import { type OnProgress, Python } from "./python";

export { CoreError } from "./errors";

export type EngineState = "loading" | "ready" | "failed";

/** Its `do` decides what else it holds, and what the reply is. */
export type Request<Do extends keyof Requests> = { do: Do } & Requests[Do] & InGame;

// An idle Python holds some tens of megabytes, which a tablet wants back.
const SPARE_IDLE_MS = 60_000;
// What can wait does so for this long after Python has started, so that a roll that is already queued goes first.
const FIRST_ROLL_MS = 400;
const NEEDS_LIBRARY = /^(odds|character|fight)/;

const listeners = new Set<(state: EngineState) => void>();
let state: EngineState = "loading";
let main = startMain();
let mainQueue: Promise<unknown> = Promise.resolve();
let spare: Python | undefined;
let spareQueue: Promise<unknown> = Promise.resolve();
let spareTimer: number | undefined;

export function engineState(): EngineState {
  return state;
}

/** Call back now and at each change of state. Returns a function that unsubscribes. */
export function onEngine(callback: (state: EngineState) => void): () => void {
  listeners.add(callback);
  callback(state);
  return () => listeners.delete(callback);
}

/** Resolves once Python has started, or failed to, and the first requests are out of the way. */
export const afterFirstRoll: Promise<unknown> = main
  .then(() => new Promise((resolve) => setTimeout(resolve, FIRST_ROLL_MS)))
  .then(() => mainQueue)
  .catch(() => {});

/** Ask the core. Requests wait until it is ready, and are answered in order. Rejects with a `CoreError`. */
export function ask<Do extends keyof Requests>(request: Request<Do>): Promise<Replies[Do]> {
  const text = JSON.stringify(request);
  if (NEEDS_LIBRARY.test(request.do)) fetchLibrary().catch(() => {});
  const answer = mainQueue.then(async () => {
    if (!(await main).alive) main = startMain();
    const python = await main;
    if (request.game) await loadGame(python, request.game);
    return python.call<Replies[Do]>({ request: text });
  });
  mainQueue = answer.catch(() => {});
  return answer;
}

/** Ask a second Python, so that dice still roll meanwhile. Aborting ends it and rejects with the signal's reason. */
export function askApart<Do extends keyof Requests>(
  request: Request<Do>,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: OnProgress } = {},
): Promise<Replies[Do]> {
  const text = JSON.stringify(request);
  const answer = spareQueue.then(async () => {
    signal?.throwIfAborted();
    clearTimeout(spareTimer);
    if (!spare?.alive) spare = await startPython();
    const python = spare;
    const cancel = () => python.end(signal?.reason);
    try {
      if (request.game) await loadGame(python, request.game);
      signal?.throwIfAborted();
      signal?.addEventListener("abort", cancel);
      return await python.call<Replies[Do]>({ request: text }, onProgress);
    } finally {
      signal?.removeEventListener("abort", cancel);
      spareTimer = setTimeout(() => python.end(), SPARE_IDLE_MS);
    }
  });
  spareQueue = answer.catch(() => {});
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    answer.then(resolve, reject);
  });
}

async function startPython(): Promise<Python> {
  try {
    return await Python.start();
  } catch (error) {
    const fix = "reload the page";
    throw Object.assign(new CoreError({ code: "engine", message: "the dice engine could not start", fix }), {
      cause: error,
    });
  }
}

function startMain(): Promise<Python> {
  enter("loading");
  const starting = startPython();
  starting.then(
    () => enter("ready"),
    (error: Error) => {
      enter("failed");
      showFailure(error.cause, () => {
        main = startMain();
      });
    },
  );
  return starting;
}

function enter(next: EngineState): void {
  state = next;
  document.documentElement.dataset.engine = next;
  for (const listener of listeners) listener(next);
}

afterFirstRoll
  .then(async () => {
    // The connection may be gone by the time that it is needed.
    await fetchLibrary();
    // Earlier releases kept a snapshot of 31 MB there.
    indexedDB.deleteDatabase(storageName("engine"));
  })
  .catch(() => {});

// The page's game is loaded ahead of the first tap, which will report any fault in doing so.
onPage(() => {
  const game = currentGame();
  if (game) Promise.allSettled([fetchGame(game), ask({ do: "ping", game })]);
});
