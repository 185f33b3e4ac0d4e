/** What is being edited: where it is in the files, and where it is on the site. */

import type { FileFault, KeyPath, OutlineChapter, OutlineEntry } from "../core";
import type { Subject } from "./route";
import type { Workshop } from "./workshop";

export interface Located extends Subject {
  name: string;
  file: string;
  path: KeyPath;
  address: string;
  chapter?: OutlineChapter;
  entry?: OutlineEntry;
}

/** What has gone gives way to its game, and a game that has gone to the last. */
export function locate(workshop: Workshop, { game: wanted, kind, id }: Subject): Located | undefined {
  const game = workshop.game(wanted) ?? workshop.games?.at(-1);
  const home = game ? `${game.id}/` : "";
  if (kind === "file" && workshop.project.files.has(id)) {
    const chapter = game?.chapters.find(({ entries }) => entries.some(({ file }) => file === id));
    return { game: game?.id ?? wanted, kind, id, name: id, file: id, path: [], address: chapter?.address ?? home };
  }
  if (!game) return undefined;
  const [owner, item] = id.split(".");
  for (const chapter of game.chapters) {
    const common = { game: game.id, kind, id, chapter };
    if (kind === "chapter" && chapter.name === id) {
      return { ...common, name: id, file: game.file, path: ["contents", id], address: chapter.address };
    }
    const entry = kind === "entry" ? chapter.entries.find((each) => each.id === owner) : undefined;
    if (!entry) continue;
    const name = entry.items.find(([key]) => key === item)?.[1];
    const path = [entry.section, owner, ...(name === undefined ? [] : ["items", item])];
    const own = name === undefined ? owner : id;
    return {
      ...common,
      id: own,
      entry,
      name: name ?? entry.name,
      file: entry.file,
      path,
      address: `go/${game.id}/${own}/`,
    };
  }
  return { game: game.id, kind: "game", id: "", name: game.name, file: game.file, path: [], address: home };
}

/** The entry that a fault is in, or else its file. */
export function subjectOf(workshop: Workshop, { file, path }: FileFault): Subject {
  const game = file.split("/")[1] ?? "";
  const entry = workshop.entry(game, String(path[1]));
  if (entry?.file !== file || entry.section !== path[0]) return { game, kind: "file", id: file };
  return { game, kind: "entry", id: path[2] === "items" && path[3] ? `${entry.id}.${path[3]}` : entry.id };
}
