/** Keeps this device's copy of the site whole, fetches updates beside it, and switches when the player says so. */

import { stored } from "../common/stored";
import { fileUrl } from "../site";
import { type GameChoice, gameChoices, narrowed, sizeOf, type Ticks } from "./choice";
import { download } from "./download";
import { SiteCache, type Version } from "./site-cache";

/** Published as `<html data-offline>`. */
export type Phase = "checking" | "saving" | "ready" | "incomplete" | "insecure" | "unavailable" | "preview";

export interface CopyState {
  phase: Phase;
  /** Of the whole copy, in bytes. */
  size?: number;
  /** Empty on a site with one game. */
  games?: GameChoice[];
  progress?: { done: number; total: number };
  update?: "checking" | "none" | "unreachable" | "downloading" | "waiting" | "interrupted";
  fault?: string;
}

const PATIENCE_MS = 20_000;

const siteCache = new SiteCache(fileUrl(""));
const tabs = new BroadcastChannel(siteCache.name);
const listeners = new Set<(state: CopyState) => void>();
let state: CopyState = { phase: "checking" };
let refreshing: Promise<void> | undefined;
let outdated = new AbortController();
const ticks = stored<Ticks>("offline-games", {});

// Another tab has switched versions, and old scripts must not meet new data.
tabs.onmessage = () => location.reload();

/** Call back now and at each change. Returns a function that unsubscribes. */
export function onCopy(callback: (state: CopyState) => void): () => void {
  listeners.add(callback);
  callback(state);
  return () => listeners.delete(callback);
}

/** Complete the copy, and look for a newer version. */
export function refresh(): Promise<void> {
  refreshing ??= check()
    .catch((error) => change({ phase: "unavailable", fault: String(error) }))
    .finally(() => {
      refreshing = undefined;
    });
  return refreshing;
}

export function keepGame(id: string, wanted: boolean): void {
  ticks.value = { ...ticks.value, [id]: wanted };
  if (state.games?.find((game) => game.id === id)?.wanted === wanted) return;
  change({ games: state.games?.map((game) => (game.id === id ? { ...game, wanted } : game)) });
  // Before the list of games is known, the first check has yet to read the ticks.
  if (!state.games?.length) return;
  outdated.abort();
  void Promise.resolve(refreshing).then(refresh);
}

export function keepGameInUse(id: string): void {
  if (!Object.hasOwn(ticks.value, id)) keepGame(id, true);
}

/** Switch every tab to the version that is waiting. */
export async function applyUpdate(): Promise<void> {
  await navigator.locks.request(siteCache.name, async () => {
    const next = await siteCache.read("next");
    if (next && (await isWhole(next))) await siteCache.write("current", next);
    await siteCache.forget("next");
  });
  tabs.postMessage("switched");
  location.reload();
}

function change(changes: Partial<CopyState>): void {
  state = { ...state, ...changes };
  for (const listener of listeners) listener(state);
}

async function isWhole(version: Version): Promise<boolean> {
  return (await siteCache.missing(version)).length === 0;
}

async function check(): Promise<void> {
  if (!isSecureContext) return change({ phase: "insecure" });
  if (!("serviceWorker" in navigator)) return change({ phase: "unavailable" });
  change({ update: state.update === "waiting" ? "waiting" : "checking" });
  // What is already here is reported first: a weak signal can take a long time to fail.
  if (await navigator.serviceWorker.getRegistration().then((found) => found?.active && found.scope === fileUrl(""))) {
    await takeStock();
  }

  const published = await siteCache.published(PATIENCE_MS).catch(() => null);
  if (published && "preview" in published) return leavePreviewAlone();
  if (published) {
    await navigator.serviceWorker.register(fileUrl("sw.js"));
    await navigator.serviceWorker.ready;
    await navigator.locks.request(siteCache.name, () => fetchVersion(published));
  } else {
    if (state.update !== "waiting") change({ update: "unreachable" });
    if (state.phase !== "ready") change({ phase: "incomplete", fault: "The site could not be reached." });
  }
}

async function takeStock(): Promise<void> {
  const [current, next] = await Promise.all([siteCache.read("current"), siteCache.read("next")]);
  const isWaiting = next !== undefined && (await isWhole(next));
  if (isWaiting) change({ update: "waiting" });
  if (!current) return;
  const isIntact = await isWhole(current);
  const games = gameChoices(isWaiting ? next : current, current, ticks.value);
  const lacksGame = gameChoices(current, current, ticks.value).some(({ wanted, saved }) => wanted && !saved);
  change({ phase: isIntact && !lacksGame ? "ready" : "incomplete", size: sizeOf(current), games });
  // The host no longer has the files of the version that is in use.
  if (lacksGame && isWaiting) change({ fault: "A game that you have ticked comes with the update." });
}

async function fetchVersion(published: Version): Promise<void> {
  const current = await siteCache.read("current");
  const isUpdate = current !== undefined && current.version !== published.version;
  const games = gameChoices(published, current, ticks.value);
  const wanted = narrowed(published, games);
  outdated = new AbortController();
  change({ games });
  await siteCache.keepOnly(current ? [current, wanted] : [wanted]);
  if ((await siteCache.read("next"))?.version !== published.version) await siteCache.forget("next");
  const onProgress = (done: number, total: number) => {
    if (total === 0) return;
    const activity = isUpdate ? ({ update: "downloading" } as const) : ({ phase: "saving" } as const);
    change({ ...activity, progress: { done, total }, fault: undefined });
  };
  try {
    await download(siteCache, wanted, onProgress, outdated.signal);
    outdated.signal.throwIfAborted();
    await siteCache.write(isUpdate ? "next" : "current", wanted);
    // Only now, with the host in reach, does an unticked game go: a slip of the finger can be undone.
    if (!isUpdate && current && sizeOf(current) !== sizeOf(wanted)) await siteCache.keepOnly([wanted]);
    change({ update: "none", progress: undefined, fault: undefined });
    await takeStock();
  } catch (error) {
    if (outdated.signal.aborted) return change({ progress: undefined });
    const { name, message } = error as Error;
    const fault = name === "QuotaExceededError" ? "This device has no room left." : message;
    change({ ...(isUpdate ? { update: "interrupted" } : { phase: "incomplete" }), progress: undefined, fault });
  }
}

async function leavePreviewAlone(): Promise<void> {
  change({ phase: "preview" });
  if (!(await siteCache.read("current"))) return;
  // The page in view came from a copy of a build that was once served at this address.
  await siteCache.clear();
  location.reload();
}
