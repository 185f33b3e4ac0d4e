/** Files from outside: picked, dropped or found in a folder. Nothing is read until the limits have been checked. */

import { contentOf, type Files } from "./content";

export type Found = [path: string, file: { size: number; arrayBuffer(): Promise<ArrayBuffer> }];

export const MOST_FILES = 5000;
export const MOST_BYTES = 200_000_000;
const DATA = "rules_data/";
const HIDDEN_BUT_KEPT = [".github", ".gitignore", ".imported.json"];
const NOT_THE_PROJECTS = /^(site|site-gm|vendor)(\/|$)|^site(-gm)?\.zip$/;

export const isVisible = (name: string): boolean =>
  (!name.startsWith(".") || HIDDEN_BUT_KEPT.includes(name)) && !["node_modules", "__MACOSX"].includes(name);

/** Of a path from the project's folder. What a build or a tool has left there is not the project's. */
export const belongs = (path: string): boolean => path.split("/").every(isVisible) && !NOT_THE_PROJECTS.test(path);

export function checkLimits(found: Found[]): void {
  if (found.length > MOST_FILES) throw new Error(`That is more than ${MOST_FILES.toLocaleString("en")} files.`);
  if (found.reduce((sum, [, { size }]) => sum + size, 0) > MOST_BYTES) {
    throw new Error(`That is more than ${MOST_BYTES / 1e6} MB.`);
  }
}

export async function readAll(found: Found[]): Promise<Files> {
  checkLimits(found);
  const files: Files = new Map();
  for (const [path, file] of found) files.set(path, contentOf(path, new Uint8Array(await file.arrayBuffer())));
  return files;
}

/** The site folder among these paths, or a game's own folder made into one. */
export function projectAmong<T>(all: [string, T][]): [string, T][] {
  const visible = all.filter(([path]) => path.split("/").every(isVisible));
  const games = visible.map(([path]) => path).filter((path) => /(^|\/)game\.ya?ml$/.test(path));
  const [first] = games.sort((a, b) => a.length - b.length);
  if (first === undefined) {
    throw new Error(
      "This is not a Rulebinder project, since it has no game.yaml. To bring in a book, use Import files.",
    );
  }
  const isSite = /(^|\/)rules_data\/[^/]+\/game\.ya?ml$/.test(first);
  const root = first.slice(0, isSite ? first.lastIndexOf(DATA) : first.lastIndexOf("/") + 1);
  const home = isSite ? "" : `${DATA}${root.split("/").at(-2) ?? "my-game"}/`;
  return visible
    .filter(([path]) => path.startsWith(root))
    .map(([path, each]): [string, T] => [home + path.slice(root.length), each])
    .filter(([path]) => belongs(path));
}

export function picked(input: HTMLInputElement): Found[] {
  const found = [...(input.files ?? [])].map((file): Found => [file.webkitRelativePath || file.name, file]);
  // So that the same file can be picked again.
  input.value = "";
  return found;
}

/** Folders are walked. The entries must be taken before the drop's event is over. */
export async function dropped(transfer: DataTransfer): Promise<Found[]> {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const tops = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const found: Found[] = [];
  const walk = async (entry: FileSystemEntry): Promise<void> => {
    if (found.length > MOST_FILES || entry.name === ".git") return;
    if (entry.isFile) {
      const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
      found.push([entry.fullPath.slice(1), file]);
      return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const more = () => new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    for (let some = await more(); some.length > 0; some = await more()) for (const inner of some) await walk(inner);
  };
  for (const { entry, file } of tops) {
    if (entry?.isDirectory) await walk(entry);
    else if (file) found.push([file.name, file]);
  }
  return found;
}
