/** A project as a zip. It needs no Python. */

import { strToU8, zipSync } from "fflate";
import { saveFile } from "../../common/save-file";
import { textsIn } from "../forms/values";
import type { Files } from "./content";
import { type Project, RECOVERED } from "./project";

export const fileName = (name: string): string =>
  name
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "")
    .toLowerCase() || "game";

export function saveZip(name: string, files: Files): void {
  const members = [...files].map(([path, content]) => [
    `${name}/${path}`,
    typeof content === "string" ? strToU8(content) : content,
  ]);
  saveFile(`${name}.zip`, "application/zip", zipSync(Object.fromEntries(members)) as BlobPart);
}

/** With whatever was typed into forms while Python was not there to put it in its place. */
export function downloadCopy(project: Project): void {
  const files = new Map(project.files);
  const waiting = project.journal.edits.map(({ file, path, value }) => [
    [file, ...path].join(" › "),
    ...textsIn(value),
    "",
  ]);
  if (waiting.length > 0) files.set(RECOVERED, project.text(RECOVERED) + waiting.flat().join("\n"));
  saveZip(fileName(project.about.name), files);
  void project.note((about) => {
    about.copied = Date.now();
  });
}
