/** The ways in which a project begins. */

import { newId } from "../common/ids";
import type { StudioStarts } from "../core";
import { askToPersist } from "../offline/storage";
import { fetchFile } from "../site";
import { contentsOf, type Files } from "./keeping/content";
import type { About } from "./keeping/database";
import { filesIn, linkTo, pickFolder } from "./keeping/folder";
import { checkLimits, type Found, projectAmong, readAll } from "./keeping/gathering";
import { Project } from "./keeping/project";
import { python } from "./python/client";

let starts: Promise<StudioStarts> | undefined;

export function fetchStarts(): Promise<StudioStarts> {
  starts ??= fetchFile("assets/studio/starts.json").then((response) => response.json());
  starts.catch(() => (starts = undefined));
  return starts;
}

/** Its `id` is what a published game keeps its players' characters under, whatever it comes to be called. */
async function begin(name: string, own: Files, folder?: About["folder"]): Promise<Project> {
  const id = newId();
  const settings = `site_name: ${JSON.stringify(name)}\nplugins:\n  - rulebinder:\n      id: ${JSON.stringify(id)}\n`;
  const usual: Files = new Map([...Object.entries((await fetchStarts()).shared), ["mkdocs.yml", settings]]);
  const files = own.has("mkdocs.yml") || folder ? own : new Map([...usual, ...own]);
  void askToPersist();
  return new Project(
    { id, name, changed: Date.now(), copied: Date.now(), versions: [], saved: {}, folder },
    files,
    true,
  );
}

export function fromNothing(): Promise<Project> {
  return begin("My game", new Map([["rules_data/my-game/game.yaml", "name: My game\ncontents:\n  Rules: []\n"]]));
}

export function fromTemplate({ name, files }: StudioStarts["templates"][number]): Promise<Project> {
  return begin(name, new Map(Object.entries(files)));
}

async function unzipped(found: Found): Promise<Files> {
  checkLimits([found]);
  const incoming = new Map([[found[0].replace(/.*\//, ""), new Uint8Array(await found[1].arrayBuffer())]]);
  return contentsOf(projectAmong([...(await python.ask({ do: "open" }, { incoming })).files]));
}

export async function fromFiles(found: Found[]): Promise<Project> {
  const isZip = found.length === 1 && /\.zip$/i.test(found[0][0]);
  const files = isZip ? await unzipped(found[0]) : await readAll(projectAmong(found));
  return begin(found[0][0].replace(/\/.*|\.zip$/i, ""), files);
}

export async function fromFolder(): Promise<Project | undefined> {
  const handle = await pickFolder();
  if (!handle) return undefined;
  const there = await filesIn(handle);
  if (!there.some(([path]) => /^rules_data\/[^/]+\/game\.ya?ml$/.test(path))) {
    throw new Error(`“${handle.name}” is not a project’s folder. Choose the one that has rules_data in it.`);
  }
  return begin(handle.name, await readAll(there), linkTo(handle, there, []));
}

export async function houseRules(game: string): Promise<Project> {
  const response = await fetchFile(`games/${encodeURIComponent(game)}.zip`).catch(() => {
    throw new Error("That game could not be fetched. Its site may not offer house rules, or there is no connection.");
  });
  const files = await unzipped([`${game}.zip`, await response.blob()]);
  const own = `name: House rules\nextends: ${JSON.stringify(game)}\n`;
  return begin("House rules", files.set(`rules_data/${game}-house/game.yaml`, own));
}
