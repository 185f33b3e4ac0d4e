/** `<rb-studio-start>`: the author's games, and the ways to begin another. */

import { html, nothing, type TemplateResult } from "lit";
import { openDialog } from "../common/dialog";
import { LightElement } from "../common/element";
import type { StudioStarts } from "../core";
import { choice } from "./controls";
import { type About, changeAbout, eraseProject, listProjects } from "./keeping/database";
import { canUseFolders } from "./keeping/folder";
import { type Found, picked } from "./keeping/gathering";
import type { Project } from "./keeping/project";
import { addressOf } from "./route";
import { when } from "./sentences";
import { fromFiles, fromFolder, fromNothing, fromTemplate } from "./starts";

/** `incoming` is imported into it at once. */
export type Begin = (make: () => Promise<Project | undefined>, incoming?: Found[]) => void;

export class StartPage extends LightElement {
  static override properties = { starts: {}, projects: { state: true } };
  declare starts: StudioStarts | undefined;
  declare begin: Begin;
  private projects: About[] = [];

  override connectedCallback(): void {
    super.connectedCallback();
    void this.#list();
  }

  async #list(): Promise<void> {
    this.projects = await listProjects().catch(() => []);
  }

  #offerBack({ id, name }: About): void {
    openDialog(name, ({ close }) => {
      const then = async (done: Promise<unknown>): Promise<void> => {
        close();
        await done;
        await this.#list();
      };
      return html`<div class="rb-wrap rb-st-buttons">
        <button type="button" class="rb-button rb-button--primary" @click=${() => then(changeAbout(id, (about) => delete about.deleted))}>Bring it back</button>
        <button type="button" class="rb-button" @click=${() => then(eraseProject(id))}>Erase it for good</button></div>`;
    });
  }

  #picker(
    name: string,
    about: string,
    take: (found: Found[]) => void,
    kind: "files" | "zip" | "folder",
  ): TemplateResult {
    const pick = (event: Event): void => {
      const found = picked(event.target as HTMLInputElement);
      if (found.length > 0) take(found);
    };
    return html`<li><div class="rb-st-choice rb-char-file"><strong>${name}</strong> <span>${about}</span>
      <input type="file" accept=${kind === "zip" ? ".zip" : nothing} ?multiple=${kind === "files"} ?webkitdirectory=${kind === "folder"} aria-label=${name} @change=${pick} /></div></li>`;
  }

  protected override render(): TemplateResult {
    const [own, deleted] = [false, true].map((isDeleted) =>
      this.projects.filter((each) => Boolean(each.deleted) === isDeleted),
    );
    const open = (found: Found[]) => this.begin(() => fromFiles(found));
    const project = ({ id, name, changed }: About) =>
      html`<li><a class="rb-st-choice" href=${addressOf(id)}><strong>${name}</strong> <span>Changed ${when(changed)}</span></a></li>`;
    return html`<main class="rb-st-start">
      <h1>The studio</h1>
      <p>Write a tabletop game, and watch its dice roll as you type. It needs no account, and your work stays on this device.</p>
      ${own.length > 0 ? html`<h2>Your games</h2><ul class="rb-st-choices rb-bare-list">${own.map(project)}</ul>` : nothing}
      <h2>Begin a game</h2>
      <ul class="rb-st-choices rb-bare-list">
        ${choice("Blank game", "Start from nothing.", () => this.begin(fromNothing))}
        ${this.#picker("Import files", "Start from a book that you have: Word, Markdown, a spreadsheet or a zip of them.", (found) => this.begin(fromNothing, found), "files")}
      </ul>
      <h2>Or change one of ours</h2>
      <ul class="rb-st-choices rb-bare-list">${this.starts?.templates.map((each) => choice(each.name, each.about, () => this.begin(() => fromTemplate(each))))}</ul>
      <h2>Open a project</h2>
      <ul class="rb-st-choices rb-bare-list">
        ${this.#picker("Open a zip", "A copy that you downloaded, or that someone sent.", open, "zip")}
        ${
          canUseFolders()
            ? choice("Open a folder", "Work straight in a project’s folder on this computer.", () =>
                this.begin(fromFolder),
              )
            : this.#picker("Open a folder", "Copy in a project’s folder.", open, "folder")
        }
      </ul>
      ${
        deleted.length > 0
          ? html`<details class="rb-st-details"><summary>Deleted games</summary>
            <ul class="rb-st-choices rb-bare-list">${deleted.map((each) => choice(each.name, `Changed ${when(each.changed)}`, () => this.#offerBack(each)))}</ul></details>`
          : nothing
      }
      <p class="rb-quiet"><a href="../../">Back to the site</a></p>
    </main>`;
  }
}
