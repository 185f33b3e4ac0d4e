/** The studio: write, import, try and publish a game in the browser. Python knows the rules; this draws and stores. */

import { html, nothing, type TemplateResult } from "lit";
import "../common";
import { ToolPage } from "../common/element";
import { toast } from "../common/toast";
import { Watcher } from "../common/watched";
import type { StudioStarts } from "../core";
import { onCopy, refresh } from "../offline/copy";
import { startImport } from "./dialogs/importing";
import { fromClipboard } from "./dialogs/pasting";
import { EditorPage } from "./editor-page";
import { FormElement } from "./forms/form-element";
import { GridElement } from "./forms/grid-element";
import { TextBoxElement } from "./forms/text-box";
import { dropped, type Found } from "./keeping/gathering";
import { Project } from "./keeping/project";
import { renderNotice } from "./notices";
import { OutlineElement } from "./outline";
import { PreviewElement } from "./preview/element";
import { python } from "./python/client";
import { addressOf, currentRoute, goTo, type Subject } from "./route";
import { asSentence } from "./sentences";
import { type Begin, StartPage } from "./start-page";
import { fetchStarts, fromFiles, fromNothing, houseRules } from "./starts";
import { locate } from "./subject";
import { YamlElement } from "./text/yaml-element";
import { Workshop } from "./workshop";

/** Inside a box, Ctrl+Z is the box's own. */
function undoLastStep({ key, ctrlKey, metaKey, target }: KeyboardEvent): void {
  if (key !== "z" || !(ctrlKey || metaKey) || (target as Element).closest("input, textarea, .cm-editor")) return;
  const offer = document.querySelector<HTMLElement>(".rb-toast button");
  if (offer) offer.click();
  else toast("To go further back, choose Earlier versions in the menu.");
}

class Studio extends ToolPage {
  static override properties = {
    workshop: { state: true },
    wanted: { state: true },
    starts: { state: true },
    said: { state: true },
    hasUpdate: { state: true },
  };
  private workshop: Workshop | undefined;
  private wanted: Subject = { game: "", kind: "game", id: "" };
  private starts: StudioStarts | undefined;
  /** Why a project did not open, or that one is opening. */
  private said = "";
  private hasUpdate = false;
  #isBeginning = false;

  constructor() {
    super();
    new Watcher(this, () => [python, this.workshop]);
    addEventListener("hashchange", () => this.#follow());
    addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
    addEventListener("drop", (event) => this.#drop(event));
    addEventListener("keydown", undoLastStep);
    addEventListener("paste", (event) => this.#paste(event));
    addEventListener("beforeunload", (event) => {
      const project = this.workshop?.project;
      if (project && !project.isSaved && (project.fault || !project.journal.isSafe)) event.preventDefault();
    });
    // A tab that has slept may have missed what the others said.
    document.addEventListener("visibilitychange", () => void this.workshop?.project.refresh());
    onCopy(({ phase, update }) => {
      document.documentElement.dataset.offline = phase;
      this.hasUpdate = update === "waiting";
    });
    fetchStarts().then(
      (starts) => (this.starts = starts),
      (error) => (this.said = asSentence(error.message)),
    );
    void this.#follow();
  }

  async #follow(): Promise<void> {
    const [id, game = "", kind = "game", key = ""] = currentRoute();
    if (id === "house-rules") {
      goTo(addressOf(), true);
      return this.#begin(() => houseRules(game));
    }
    this.wanted = { game, kind: kind as Subject["kind"], id: key };
    if (id === (this.workshop?.project.about.id ?? "")) return;
    await this.workshop?.catchUp();
    const project = id ? await Project.open(id).catch(() => undefined) : undefined;
    if (id !== currentRoute()[0] || id === this.workshop?.project.about.id) return;
    this.#work(project);
    if (id && !project) this.said = "That game is not in this browser. If you have a copy, open its zip.";
  }

  #work(project: Project | undefined): void {
    this.workshop?.close();
    this.workshop = project && new Workshop(project);
    if (project) this.said = "";
  }

  readonly #begin: Begin = async (make, incoming) => {
    if (this.#isBeginning) return;
    [this.#isBeginning, this.said] = [true, "Opening…"];
    try {
      const project = await make();
      this.said = "";
      if (project) {
        this.#work(project);
        goTo(addressOf(project.about.id));
        if (incoming) await this.#take(incoming);
      }
    } catch (error) {
      this.said = `${asSentence((error as Error).message)} Nothing has changed.`;
    }
    this.#isBeginning = false;
  };

  async #take(found: Found[]): Promise<void> {
    const { workshop } = this;
    if (found.length === 0) return;
    if (workshop) {
      await workshop.catchUp();
      return startImport(workshop, locate(workshop, this.wanted)?.game ?? "my-game", found);
    }
    const isProject =
      found.some(([path]) => /game\.ya?ml$/.test(path)) || (found.length === 1 && /\.zip$/i.test(found[0][0]));
    this.#begin(isProject ? () => fromFiles(found) : fromNothing, isProject ? undefined : found);
  }

  async #drop(event: DragEvent): Promise<void> {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (!document.querySelector("dialog[open]")) await this.#take(await dropped(event.dataTransfer));
  }

  #paste({ target, clipboardData, defaultPrevented }: ClipboardEvent): void {
    const isTyping = target instanceof Element && target.closest("input, textarea, .cm-editor, dialog");
    if (clipboardData && !defaultPrevented && !isTyping)
      void this.#take(fromClipboard(clipboardData, this.workshop?.project));
  }

  protected override render(): TemplateResult {
    const { workshop, wanted, starts, said } = this;
    return html`${renderNotice(workshop, this.hasUpdate)}
      <div role="status">${said ? html`<p class="rb-notice">${said}</p>` : nothing}</div>
      ${
        workshop
          ? html`<rb-studio-editor .workshop=${workshop} .wanted=${wanted} .starts=${starts}></rb-studio-editor>`
          : html`<rb-studio-start .starts=${starts} .begin=${this.#begin}></rb-studio-start>`
      }`;
  }
}

// The studio is saved for offline use once it has started, since the two would compete for the network.
void python
  .start()
  .catch(() => {})
  .then(refresh);
addEventListener("online", refresh);

customElements.define("rb-studio-preview", PreviewElement);
customElements.define("rb-studio-words", TextBoxElement);
customElements.define("rb-studio-text", YamlElement);
customElements.define("rb-studio-grid", GridElement);
customElements.define("rb-studio-form", FormElement);
customElements.define("rb-studio-outline", OutlineElement);
customElements.define("rb-studio-editor", EditorPage);
customElements.define("rb-studio-start", StartPage);
customElements.define("rb-studio", Studio);

/** For the tests and benchmarks, which import the page's own instance of this module. */
export { python };
