/** Small values that outlive the page. */

import { storageName } from "../site";
import { Watched } from "./watched";

/** One value in local storage, shared by every copy of an entry on the page and by other tabs. */
export class Stored<T> extends Watched {
  readonly #key: string;
  #value: T;

  constructor(
    readonly name: string,
    private readonly fallback: T,
  ) {
    super();
    this.#key = storageName(name);
    this.#value = this.#read();
    addEventListener("storage", (event) => {
      if (event.key !== this.#key && event.key !== null) return;
      this.#value = this.#read();
      this.changed();
    });
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    this.#value = value;
    try {
      if (this.isEmpty) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, JSON.stringify(value));
    } catch {
      // With storage full or forbidden, play goes on and the value lasts until the tab closes.
    }
    this.changed();
  }

  get isEmpty(): boolean {
    return JSON.stringify(this.value) === JSON.stringify(this.fallback);
  }

  empty(): void {
    this.value = this.fallback;
  }

  #read(): T {
    try {
      const value: unknown = JSON.parse(localStorage.getItem(this.#key) ?? "null");
      return shapeOf(value) === shapeOf(this.fallback) ? (value as T) : this.fallback;
    } catch {
      return this.fallback;
    }
  }
}

function shapeOf(value: unknown): string {
  return Object.prototype.toString.call(value);
}

const byKey = new Map<string, Stored<unknown>>();

export function stored<T>(name: string, fallback: T): Stored<T> {
  if (!byKey.has(name)) byKey.set(name, new Stored<unknown>(name, fallback));
  return byKey.get(name) as Stored<T>;
}

/** What follows `prefix` in the name of each value that is stored, or that this tab has used. */
export function storedNames(prefix: string): string[] {
  const start = storageName(prefix);
  let keys: string[] = [];
  try {
    keys = Object.keys(localStorage);
  } catch {
    // Storage is forbidden.
  }
  const all = [...keys, ...[...byKey.keys()].map(storageName)];
  return [...new Set(all.flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : [])))];
}
