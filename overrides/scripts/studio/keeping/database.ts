/** IndexedDB: the studio's projects, their files and their earlier versions. */

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { newId } from "../../common/ids";
import { storageName } from "../../site";
import { type Changes, type Content, type Files, isSame, merged } from "./content";
import { type Before, continues, sizeOf, surplus, type Version } from "./versions";

export interface About {
  id: string;
  name: string;
  changed: number;
  /** When a copy last left the browser, or else when the project was begun. */
  copied: number;
  deleted?: boolean;
  versions: Version[];
  /** For each tab, the last line of its journal that is in the files. */
  saved: Record<string, number>;
  folder?: { handle: FileSystemDirectoryHandle; seen: Record<string, string>; unwritten: string[] };
}

interface Schema extends DBSchema {
  projects: { key: string; value: About };
  files: { key: [project: string, path: string]; value: Content };
  versions: { key: [project: string, key: string]; value: Before };
}

export interface Save {
  label: string;
  changes: Changes;
  /** What this tab took the files to be. */
  base: Files;
  journal?: [tab: string, line: number];
  /** Room for earlier versions, if less than usual. */
  room?: number;
}

const FORMAT = 1;
const STORES = ["projects", "files", "versions"] as const;
let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function using<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  connection ??= openDB<Schema>(storageName("projects"), FORMAT, {
    upgrade: (fresh) => STORES.map((name) => fresh.createObjectStore(name)),
  });
  try {
    return await work(await connection);
  } catch (error) {
    // Safari loses its connection when a tab has slept.
    connection = undefined;
    throw error;
  }
}

const allOf = (project: string) => IDBKeyRange.bound([project], [project, []]);

export function listProjects(): Promise<About[]> {
  return using(async (database) => (await database.getAll("projects")).sort((a, b) => b.changed - a.changed));
}

export function readProject(id: string): Promise<{ about: About; files: Files } | undefined> {
  return using(async (database) => {
    const transaction = database.transaction(STORES);
    const store = transaction.objectStore("files");
    const asked = [
      transaction.objectStore("projects").get(id),
      store.getAllKeys(allOf(id)),
      store.getAll(allOf(id)),
    ] as const;
    const [about, keys, contents] = await Promise.all(asked);
    return about && { about, files: new Map(keys.map(([, path], at) => [path, contents[at]])) };
  });
}

export function readBefores(id: string, versions: Version[]): Promise<Before[]> {
  return using(async (database) => {
    const { store } = database.transaction("versions");
    return Promise.all(versions.map(async ({ key }) => (await store.get([id, key])) ?? []));
  });
}

export function changeAbout(id: string, change: (about: About) => void): Promise<About | undefined> {
  return using(async (database) => {
    const { store, done } = database.transaction("projects", "readwrite");
    const about = await store.get(id);
    if (about) change(about);
    await Promise.all([about && store.put(about, id), done]);
    return about;
  });
}

export function eraseProject(id: string): Promise<unknown> {
  return using((database) => {
    const transaction = database.transaction(STORES, "readwrite");
    const erase = (name: (typeof STORES)[number]) =>
      transaction.objectStore(name).delete(name === "projects" ? id : allOf(id));
    return Promise.all([...STORES.map(erase), transaction.done]);
  });
}

/** All or nothing. Whatever another tab has written meanwhile is merged or, failing that, becomes an earlier version. */
export function save(known: About, { label, changes, base, journal, room }: Save) {
  return using(async (database) => {
    const transaction = database.transaction(STORES, "readwrite", { durability: "strict" });
    const [files, versions] = [transaction.objectStore("files"), transaction.objectStore("versions")];
    const { id } = known;

    const write = async (): Promise<{ about: About; written: Changes; overwrote: boolean }> => {
      const stored = await transaction.objectStore("projects").get(id);
      const about: About = stored ?? { ...known, versions: [] };
      const [written, before]: [Changes, Before] = [new Map(), []];
      let overwrote = false;
      for (const [path, ours] of changes) {
        const [theirs = null, old] = [await files.get([id, path]), base.get(path)];
        let content = ours;
        if (stored && !isSame(theirs, old) && !isSame(theirs, ours)) {
          const areTexts = typeof old === "string" && typeof ours === "string" && typeof theirs === "string";
          const both = areTexts ? merged(old, ours, theirs) : undefined;
          overwrote ||= both === undefined;
          content = both ?? ours;
        }
        written.set(path, content);
        if (isSame(theirs, content)) continue;
        before.push([path, theirs]);
        await (content === null ? files.delete([id, path]) : files.put(content, [id, path]));
      }
      if (stored && before.length > 0) {
        const last = about.versions.at(-1);
        const run = !overwrote && continues(last, label, before, written) ? about.versions.pop() : undefined;
        const key = run?.key ?? newId();
        const all = [...new Map([...before, ...((await versions.get([id, key])) ?? [])])];
        about.versions.push({ key, at: run?.at ?? Date.now(), label, size: sizeOf(all) });
        await versions.put(all, [id, key]);
        for (const old of about.versions.splice(0, surplus(about.versions, room))) await versions.delete([id, old.key]);
        if (about.folder) about.folder.unwritten = [...new Set([...about.folder.unwritten, ...written.keys()])];
        about.changed = Date.now();
      }
      if (journal) about.saved = Object.fromEntries([...Object.entries(about.saved).slice(-20), journal]);
      await transaction.objectStore("projects").put(about, id);
      return { about, written, overwrote };
    };
    const abort = (error: unknown): never => {
      // A call that throws, unlike a request that fails, leaves the transaction free to commit its first half.
      if (!transaction.error) transaction.abort();
      throw error;
    };
    return (await Promise.all([write().catch(abort), transaction.done]))[0];
  });
}
