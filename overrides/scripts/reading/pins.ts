/** The GM screen as it is saved in this browser. The manual's "Finding and pinning" describes the format. */

import { toast } from "../common/toast";
import { Watched } from "../common/watched";
import { storageName } from "../site";

export interface Pin {
  /** "game/id" or "game/catalogue.item". */
  entry: string;
  /** As last seen, to tell the player what a pin was if its entry goes. */
  name: string;
  wide?: boolean;
  folded?: boolean;
  /** Its long tables are shown whole. */
  tall?: boolean;
}

export interface Screen {
  format: number;
  pins: Pin[];
  awake?: boolean;
}

const FORMAT = 1;

/** Tells of changes made in this tab or any other. */
export const screenChanges = new Watched();

/** What is saved; or, if that cannot be used, why not. */
export function savedScreen(): Screen | "newer" | "damaged" | "blocked" {
  let saved: Partial<Screen> | null;
  try {
    saved = JSON.parse(localStorage.getItem(storageName("screen")) ?? `{"format": ${FORMAT}, "pins": []}`);
  } catch (error) {
    return error instanceof SyntaxError ? "damaged" : "blocked";
  }
  if (Number(saved?.format) > FORMAT) return "newer";
  const isPin = (pin: Pin | null) => typeof pin?.entry === "string" && typeof pin.name === "string";
  return saved?.format === FORMAT && Array.isArray(saved.pins) && saved.pins.every(isPin)
    ? (saved as Screen)
    : "damaged";
}

export const TROUBLES = {
  newer: "A newer version of this site saved your GM screen. Update the site to use it.",
  damaged: "Your saved GM screen could not be read. It will be set aside, not erased, when you pin something.",
  blocked: "Pins cannot be saved: this browser's storage is full or switched off.",
};

export function pins(): Pin[] {
  const screen = savedScreen();
  return typeof screen === "string" ? [] : screen.pins;
}

/** Of two games with as many pins, the one that was pinned from first. */
export function mostPinnedGame(): string | undefined {
  const games = pins()
    .map((pin) => pin.entry.split("/")[0])
    .filter((game) => game !== "tools");
  const count = (game: string) => games.filter((other) => other === game).length;
  return [...new Set(games)].sort((a, b) => count(b) - count(a))[0];
}

/** Every change starts from what is saved now, so that one tab never undoes another's work. */
export function changeScreen(change: (screen: Screen) => void): boolean {
  const saved = savedScreen();
  if (saved === "newer" || saved === "blocked") {
    toast(TROUBLES[saved]);
    return false;
  }
  const screen = saved === "damaged" ? { format: FORMAT, pins: [] } : saved;
  change(screen);
  const name = storageName("screen");
  try {
    if (saved === "damaged") localStorage.setItem(`${name}-damaged`, localStorage.getItem(name) ?? "");
    localStorage.setItem(name, JSON.stringify(screen));
  } catch {
    toast(TROUBLES.blocked);
    return false;
  }
  screenChanges.changed();
  return true;
}

export function addPin(pin: Pin, at = Number.POSITIVE_INFINITY): boolean {
  return changeScreen((screen) => {
    if (!screen.pins.some((other) => other.entry === pin.entry)) screen.pins.splice(at, 0, pin);
  });
}

export function removePin(entry: string): boolean {
  return changeScreen((screen) => {
    screen.pins = screen.pins.filter((pin) => pin.entry !== entry);
  });
}

/** A pin whose entry is renamed to one that is pinned too merges with it. */
export function amendPin(entry: string, changes: Partial<Pin>): void {
  changeScreen((screen) => {
    const amended = screen.pins.map((pin) => (pin.entry === entry ? { ...pin, ...changes } : pin));
    screen.pins = amended.filter((pin, at) => amended.findIndex((other) => other.entry === pin.entry) === at);
  });
}

export function movePin(entry: string, places: number): void {
  changeScreen((screen) => {
    const from = screen.pins.findIndex((pin) => pin.entry === entry);
    if (from >= 0) screen.pins.splice(Math.max(0, from + places), 0, ...screen.pins.splice(from, 1));
  });
}

window.addEventListener("storage", (event) => {
  if (event.key === null || event.key === storageName("screen")) screenChanges.changed();
});
// A page kept for the back button hears no storage events while it is away.
window.addEventListener("pageshow", (event) => event.persisted && screenChanges.changed());
