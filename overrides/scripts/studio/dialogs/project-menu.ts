/** What is done to a project as a whole, and its earlier versions. */

import { html, nothing } from "lit";
import { openDialog } from "../../common/dialog";
import { toast } from "../../common/toast";
import { choice } from "../controls";
import { downloadCopy } from "../keeping/copies";
import { canUseFolders, filesIn, linkTo, pickFolder } from "../keeping/folder";
import { picked } from "../keeping/gathering";
import type { Project } from "../keeping/project";
import type { Version } from "../keeping/versions";
import { addressOf, goTo } from "../route";
import { when } from "../sentences";
import type { Workshop } from "../workshop";
import { startImport } from "./importing";
import { askForText } from "./pasting";

function showVersions(workshop: Workshop): void {
  const { project } = workshop;
  openDialog(
    "Earlier versions",
    ({ close }) => {
      const bringBack = async (version: Version): Promise<void> => {
        close();
        await workshop.catchUp();
        await project.bringBack(version);
        toast("Brought back. The version that you left is under Earlier versions too.");
      };
      const { versions } = project.about;
      return html`<p>${versions.length > 0 ? "Choose a change, to have the whole game as it was just before it." : "Nothing has changed yet."}</p>
        <ul class="rb-st-choices rb-st-choices--list rb-bare-list">${versions.toReversed().map((each) => choice(each.label, when(each.at), () => bringBack(each)))}</ul>`;
    },
    [project],
  );
}

async function keepInFolder(project: Project): Promise<void> {
  const handle = await pickFolder();
  if (!handle) return;
  if ((await filesIn(handle)).length > 0)
    toast(`“${handle.name}” has files in it. Choose an empty folder, so that none is overwritten.`);
  else await project.note((about) => (about.folder = linkTo(handle, [], [...project.files.keys()])));
}

export function showProjectMenu(workshop: Workshop, game: string): void {
  const { project } = workshop;
  const { folder, name } = project.about;
  openDialog(name, ({ close }) => {
    const item = (label: string, about: string, tap: () => unknown) =>
      choice(label, about, () => {
        close();
        tap();
      });
    const importFolder = (event: Event): void => {
      const found = picked(event.target as HTMLInputElement);
      close();
      void startImport(workshop, game, found);
    };
    const remove = async (): Promise<void> => {
      await project.note((about) => (about.deleted = true));
      goTo(addressOf());
    };
    return html`<ul class="rb-st-choices rb-st-choices--list rb-bare-list">
      ${item("Download a copy", "A zip of all your files, secrets too. The studio can open it again.", () => downloadCopy(project))}
      ${item("Earlier versions", "Go back to before any change.", () => showVersions(workshop))}
      ${canUseFolders() && !folder ? item("Keep in a folder", "Save every change to this computer’s disk too.", () => keepInFolder(project)) : nothing}
      ${folder ? item("Stop using the folder", `“${folder.handle.name}” stays as it is.`, () => project.note((about) => delete about.folder)) : nothing}
      <li><label class="rb-st-choice rb-char-file"><strong>Import a folder</strong> <span>Such as an Obsidian vault.</span>
        <input type="file" webkitdirectory @change=${importFolder} /></label></li>
      ${item("Import pasted text", "From a document, a web page or a spreadsheet.", () => askForText(workshop, game))}
      ${item("Delete this game", "It can be brought back from the studio’s first page.", remove)}
    </ul>`;
  });
}
