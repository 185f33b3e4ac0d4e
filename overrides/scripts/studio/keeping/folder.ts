/** Keeps a project and a folder on disk alike, in a browser that lets a page work in one. */

import { toast } from "../../common/toast";
import { Watched } from "../../common/watched";
import { storageName } from "../../site";
import { type Changes, isSame } from "./content";
import type { About } from "./database";
import { belongs, MOST_FILES, readAll } from "./gathering";
import type { Project } from "./project";

type Handle = FileSystemDirectoryHandle & {
  entries(): AsyncIterable<[string, Handle | FileSystemFileHandle]>;
  queryPermission(how: typeof TO_WRITE): Promise<PermissionState>;
  requestPermission(how: typeof TO_WRITE): Promise<PermissionState>;
};

declare global {
  interface Window {
    showDirectoryPicker?(how: typeof TO_WRITE): Promise<Handle>;
  }
}

const TO_WRITE = { mode: "readwrite" };
const LOOK_EVERY_MS = 2000;

export const canUseFolders = (): boolean => window.showDirectoryPicker !== undefined;

/** Nothing if the author thinks better of it. */
export async function pickFolder(): Promise<Handle | undefined> {
  return window.showDirectoryPicker?.(TO_WRITE).catch(() => undefined);
}

export async function filesIn(folder: FileSystemDirectoryHandle, within = "", found: [string, File][] = []) {
  for await (const [name, entry] of (folder as Handle).entries()) {
    if (found.length > MOST_FILES || !belongs(within + name)) continue;
    if (entry.kind === "file") found.push([within + name, await entry.getFile()]);
    else await filesIn(entry, `${within}${name}/`, found);
  }
  return found;
}

const stampOf = (file: File): string => `${file.lastModified} ${file.size}`;

export function linkTo(handle: Handle, there: [string, File][], unwritten: string[]): About["folder"] {
  return { handle, seen: Object.fromEntries(there.map(([path, file]) => [path, stampOf(file)])), unwritten };
}

export class Folder extends Watched {
  /** Why the folder is not being kept up to date. */
  fault: "permission" | "unreachable" | undefined;
  #timer: number | undefined;
  #isBusy = false;
  readonly #stop: () => void;

  constructor(private readonly project: Project) {
    super();
    this.#stop = project.watch(() => project.about.folder?.unwritten.length && !this.fault && void this.#look());
    this.#timer = setInterval(() => document.hidden || void this.#look(), LOOK_EVERY_MS);
    void this.#look();
  }

  close(): void {
    this.#stop();
    clearInterval(this.#timer);
  }

  /** A browser asks again at each visit, and only after a tap. */
  async allow(): Promise<void> {
    await (this.project.about.folder?.handle as Handle | undefined)?.requestPermission(TO_WRITE);
    await this.#look();
  }

  async #look(): Promise<void> {
    const handle = this.project.about.folder?.handle as Handle | undefined;
    if (!handle || this.#isBusy) return;
    const before = this.fault;
    this.#isBusy = true;
    try {
      this.fault = (await handle.queryPermission(TO_WRITE)) === "granted" ? undefined : "permission";
      if (!this.fault) await navigator.locks.request(storageName("folders"), () => this.#match(handle));
    } catch {
      this.fault = "unreachable";
    }
    this.#isBusy = false;
    if (this.fault !== before) this.changed();
  }

  async #match(handle: Handle): Promise<void> {
    const { project } = this;
    const there = new Map(await filesIn(handle));
    const { seen = {}, unwritten = [] } = project.about.folder ?? {};
    const moved = [...there].filter(([path, file]) => seen[path] !== stampOf(file));
    const gone = Object.keys(seen).filter((path) => !there.has(path));
    if (moved.length + gone.length + unwritten.length === 0) return;
    // A drive that has been pulled out must not empty the project.
    if (there.size === 0 && gone.length > 0) throw new Error("the folder is empty");
    const outside: Changes = new Map([...(await readAll(moved)), ...gone.map((path): [string, null] => [path, null])]);
    await project.settled;
    this.#takeIn(outside);
    await project.settled;

    const stamps = Object.fromEntries([...there].map(([path, file]) => [path, stampOf(file)]));
    const written = new Map((project.about.folder?.unwritten ?? []).map((path) => [path, project.files.get(path)]));
    for (const [path, content] of written) {
      if (outside.has(path) && isSame(outside.get(path), content)) continue;
      const file = await write(handle, path, content, there.has(path));
      if (file) stamps[path] = stampOf(file);
      else delete stamps[path];
    }
    await project.note((about) => {
      const isWritten = (path: string) => written.has(path) && written.get(path) === project.files.get(path);
      if (about.folder)
        about.folder = { handle, seen: stamps, unwritten: about.folder.unwritten.filter((path) => !isWritten(path)) };
      about.copied = Date.now();
    });
  }

  /** Where a file has changed in both places the studio's wins, and the folder's becomes an earlier version. */
  #takeIn(outside: Changes): void {
    const { project } = this;
    const news: Changes = new Map([...outside].filter(([path, content]) => !isSame(project.files.get(path), content)));
    if (news.size === 0) return;
    const unwritten = project.about.folder?.unwritten ?? [];
    const ours = new Map(
      [...project.change("Changed in the folder", news)].filter(([path]) => unwritten.includes(path)),
    );
    if (ours.size > 0) project.change("Kept the studio’s version", ours);
    toast(
      ours.size > 0
        ? "A file changed here and in the folder. The folder’s is under Earlier versions."
        : "The folder has changed, and the studio has followed it.",
    );
  }
}

async function write(
  root: FileSystemDirectoryHandle,
  path: string,
  content: string | Uint8Array | undefined,
  isThere: boolean,
) {
  if (content === undefined && !isThere) return undefined;
  const names = path.split("/");
  const name = names.pop() as string;
  let folder = root;
  for (const inner of names) folder = await folder.getDirectoryHandle(inner, { create: true });
  if (content === undefined) return void (await folder.removeEntry(name));
  const handle = await folder.getFileHandle(name, { create: true });
  // The browser writes beside the file, and swaps it in on closing.
  const stream = await handle.createWritable();
  await stream.write(content as FileSystemWriteChunkType);
  await stream.close();
  return handle.getFile();
}
