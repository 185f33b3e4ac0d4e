/** "Publish": one file, a site as a zip, or the project's folder. */

import { html, nothing } from "lit";
import { openDialog } from "../../common/dialog";
import { saveFile } from "../../common/save-file";
import type { PublishRequest } from "../../core";
import { fetchFile } from "../../site";
import { choice } from "../controls";
import { renderFault } from "../faults";
import type { Files } from "../keeping/content";
import { fileName, saveZip } from "../keeping/copies";
import { python } from "../python/client";
import { asSentence } from "../sentences";
import { locate, subjectOf } from "../subject";
import type { Workshop } from "../workshop";

const WAYS: Record<PublishRequest["what"], [name: string, about: string, next: string]> = {
  file: [
    "One file",
    "To send to your players. It opens in a browser, with no network.",
    "Send it to your players. When you send a newer one, they keep their characters.",
  ],
  site: [
    "Website",
    "A zip for itch.io or any other host. It installs on a tablet and works offline.",
    "On itch.io, make a project of the kind HTML and upload the zip as it is. For another host, unpack it and upload what is inside.",
  ],
  project: [
    "Project folder",
    "For GitHub Pages, or for the rulebinder command.",
    "Unpack it and upload it to a GitHub repository. Under Settings, Pages, choose GitHub Actions as the source.",
  ],
};

let ownFiles: Files | undefined;

/** The players' scripts and Python, which go into whatever is published. */
async function fetchOwnFiles(): Promise<Files> {
  const paths: Record<string, string> = await (await fetchFile("assets/studio/published.json")).json();
  const read = async ([path, from]: [string, string]) =>
    [path, new Uint8Array(await (await fetchFile(from)).arrayBuffer())] as const;
  return new Map(await Promise.all(Object.entries(paths).map(read)));
}

/** Gives the name of what it has saved. */
async function publish({ project }: Workshop, request: PublishRequest): Promise<string> {
  ownFiles ??= await fetchOwnFiles();
  const { files } = await python.ask(request, { studio: ownFiles });
  if (request.what !== "project") {
    const [[name, content]] = files;
    saveFile(name, request.what === "file" ? "text/html" : "application/zip", content as BlobPart);
    return name;
  }
  const isRewritten = [...files.keys()].some((path) => path.startsWith("rules_data/"));
  const own = [...project.files].filter(([path]) => !isRewritten || /^(\.git|docs\/|mkdocs\.yml$)/.test(path));
  const name = fileName(project.about.name) + (isRewritten ? "-for-players" : "");
  saveZip(name, new Map([...own, ...files]));
  return `${name}.zip`;
}

export function offerToPublish(workshop: Workshop, game: string): void {
  let edition: PublishRequest["edition"] = "player";
  let said = "";
  let isBusy = false;
  const errors = () => workshop.faults.filter(({ warning }) => !warning);

  openDialog(
    "Publish",
    ({ redraw }) => {
      const make = async (what: PublishRequest["what"]): Promise<void> => {
        if (isBusy) return;
        [isBusy, said] = [true, "Making it… A whole book may take a minute."];
        redraw();
        try {
          await workshop.catchUp();
          await workshop.checkThoroughly();
          if (errors().length > 0) said = "Nothing was published.";
          else said = `Downloaded ${await publish(workshop, { do: "publish", what, game, edition })}. ${WAYS[what][2]}`;
        } catch (error) {
          said = `Nothing was published. ${asSentence((error as Error).message)}`;
        }
        isBusy = false;
        redraw();
      };
      const option = (own: typeof edition, label: string) => html`<label class="rb-row">
        <input type="radio" name="edition" .checked=${edition === own} @change=${() => (edition = own)} /> ${label}</label>`;
      const faults = errors().slice(0, 3);
      return html`${faults.length > 0 ? html`<p>A game is published only once it has no faults.</p>${faults.map((fault) => renderFault(workshop, fault, `${locate(workshop, subjectOf(workshop, fault))?.name}:`))}` : nothing}
        <div role="radiogroup" aria-label="Edition">${option("player", "For players, without the secrets")}${option("gm", "For the GM, with the secrets")}</div>
        <ul class="rb-st-choices rb-st-choices--list rb-bare-list">
          ${Object.entries(WAYS).map(([what, [name, about]]) => choice(name, about, () => make(what as PublishRequest["what"])))}
        </ul>
        <p role="status">${said}</p>`;
    },
    [workshop],
  );
}
