/**
 * What has been typed and is not yet in the database. A transaction or a worker dies with its tab, but a write to
 * localStorage is over before the key's handler returns; whichever tab next opens the project finishes what is left.
 */

import { newId } from "../../common/ids";
import type { SetRequest } from "../../core";
import { storageName } from "../../site";
import type { Splice } from "./content";

/** `length` is that of the text that it was made to. */
export type Line = { number: number; path: string; length: number; splice: Splice };

export interface Notes {
  lines: Line[];
  /** Edits in forms, which Python has yet to put into the text. */
  edits: SetRequest[];
}

const prefixOf = (project: string) => `${storageName("typing")}:${project}:`;

export class Journal implements Notes {
  readonly tab = newId();
  lines: Line[] = [];
  edits: SetRequest[] = [];
  /** Whether all of it would outlast the tab. */
  isSafe = true;
  #number = 0;
  #release = (): void => {};

  constructor(private readonly project: string) {
    void navigator.locks?.request(this.#key, () => new Promise<void>((resolve) => (this.#release = resolve)));
  }

  get #key(): string {
    return prefixOf(this.project) + this.tab;
  }

  get last(): number {
    return this.#number;
  }

  add(path: string, length: number, splice: Splice): void {
    this.lines.push({ number: ++this.#number, path, length, splice });
  }

  write(): void {
    try {
      if (this.lines.length + this.edits.length === 0) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, JSON.stringify({ lines: this.lines, edits: this.edits }));
      this.isSafe = true;
    } catch {
      this.isSafe = false;
    }
  }

  close(): void {
    this.#release();
  }

  /** The journals of tabs that have closed. Each stays until it is struck. */
  async leftOver(): Promise<(Notes & { tab: string; strike(): void })[]> {
    const live = ((await navigator.locks?.query())?.held ?? []).map(({ name }) => name);
    const prefix = prefixOf(this.project);
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix) && !live.includes(key));
      return keys.map((key) => ({
        ...(JSON.parse(localStorage.getItem(key) ?? "") as Notes),
        tab: key.slice(prefix.length),
        strike: () => localStorage.removeItem(key),
      }));
    } catch {
      return [];
    }
  }
}
