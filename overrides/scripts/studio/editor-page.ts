/** `<rb-studio-editor>`: the outline, what is being edited, and its preview. */

import { html, nothing, type TemplateResult } from "lit";
import { LightElement } from "../common/element";
import { icon } from "../common/icons";
import { stored } from "../common/stored";
import { Watcher } from "../common/watched";
import type { FileFault, StudioStarts } from "../core";
import { iconButton, segments } from "./controls";
import { showHelp } from "./dialogs/help";
import { startImport } from "./dialogs/importing";
import { offerNew } from "./dialogs/new-entry";
import { offerToOrganise, rename } from "./dialogs/organising";
import { showProjectMenu } from "./dialogs/project-menu";
import { offerToPublish } from "./dialogs/publishing";
import { renderFault } from "./faults";
import { picked } from "./keeping/gathering";
import { python } from "./python/client";
import { addressOf, goTo, type Subject } from "./route";
import { type Located, locate, subjectOf } from "./subject";
import { kindOf } from "./text/completions";
import type { Workshop } from "./workshop";

const view = stored<string>("view", "form");

export class EditorPage extends LightElement {
  static override properties = { workshop: {}, wanted: {}, starts: {}, pane: { state: true } };
  declare workshop: Workshop;
  declare wanted: Subject;
  declare starts: StudioStarts | undefined;
  /** On a narrow screen, what stands in front of the editor. */
  private pane: "outline" | "preview" | undefined;
  #justAdded = "";
  #line = { visit: "", number: 1 };
  #focusOn = "";

  constructor() {
    super();
    new Watcher(this, () => [this.workshop, view]);
  }

  #show(subject: Subject): void {
    goTo(addressOf(this.workshop.project.about.id, subject));
  }

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (changed.has("wanted")) this.pane = undefined;
  }

  protected override updated(): void {
    if (this.#focusOn !== this.wanted.id) return;
    // A new entry's first box, once its form has come.
    const look = (tries: number): void => {
      const box = this.querySelector<HTMLElement>("rb-studio-form .cm-content");
      if (box) box.focus();
      else if (tries > 0) setTimeout(look, 50, tries - 1);
    };
    if (this.#focusOn) setTimeout(look, 0, 40);
    this.#focusOn = "?";
  }

  #closeOutline({ target }: Event): void {
    if ((target as Element).closest("a")) this.pane = undefined;
  }

  #offerNew(subject: Located): void {
    if (!this.starts) return;
    offerNew(this.workshop, this.starts, subject, (kind, id) => {
      this.#justAdded = this.#focusOn = id;
      this.#show({ game: subject.game, kind, id });
    });
  }

  #renderHeader(subject: Located | undefined): TemplateResult {
    const { workshop } = this;
    const { project } = workshop;
    // Before Python has started, the files already say which game it is.
    const game =
      subject?.game ?? [...project.files.keys()].findLast((path) => /\/game\.ya?ml$/.test(path))?.split("/")[1] ?? "";
    const toggle = (pane: "outline" | "preview") => () => (this.pane = this.pane === pane ? undefined : pane);
    const saved = project.fault
      ? "Not saved"
      : project.about.folder && !workshop.folder.fault
        ? `Saved in ${project.about.folder.handle.name}`
        : "Saved in this browser";
    return html`<header class="rb-st-header">
      <button type="button" class="rb-button rb-button--quiet" data-opens="outline" aria-expanded=${this.pane === "outline"} @click=${toggle("outline")}>${icon("menu")} <span>Outline</span></button>
      <a class="rb-button rb-button--quiet" href="#/" aria-label="All your games">${icon("back")} <span>Games</span></a>
      <h1>${workshop.game(game)?.name ?? project.about.name} <small>${saved}</small></h1>
      <button type="button" class="rb-button rb-button--quiet" data-opens="preview" aria-pressed=${this.pane === "preview"} @click=${toggle("preview")}>${icon("eye")} <span>Preview</span></button>
      <button type="button" class="rb-button" ?disabled=${!subject} @click=${() => subject && this.#offerNew(subject)}>${icon("plus")} New</button>
      <label class="rb-button rb-char-file">Import files<input type="file" multiple @change=${(event: Event) => startImport(workshop, game, picked(event.target as HTMLInputElement))} /></label>
      <button type="button" class="rb-button rb-button--primary" @click=${() => offerToPublish(workshop, game)}>Publish</button>
      <button type="button" class="rb-button rb-button--quiet" @click=${showHelp}>Help</button>
      ${iconButton("Copies, versions and more", "more", () => showProjectMenu(workshop, game))}
    </header>`;
  }

  #renderText(subject: Located): TemplateResult {
    const { workshop, starts } = this;
    const { game, file, path } = subject;
    const visit = JSON.stringify([file, path]);
    if (visit !== this.#line.visit) {
      const line = { visit, number: 1 };
      const found = ({ reply }: { reply: { line: number } }): void => {
        line.number = reply.line;
        this.requestUpdate();
      };
      this.#line = line;
      if (path.length > 0) python.ask({ do: "read", game, file, path }).then(found, () => {});
    }
    const shown = { workshop, shapes: starts?.shapes ?? {}, game, file, line: this.#line.number, visit: this.#line };
    return html`<rb-studio-text .shown=${shown}></rb-studio-text>
      <p class="rb-st-hint">${file}. Ctrl+Space completes; Esc and then Tab leaves.</p>`;
  }

  #renderForm(subject: Located): unknown {
    const { workshop, starts } = this;
    const { game, id, name, entry, kind } = subject;
    const { chapters = [], extends: base = "" } = workshop.game(game) ?? {};
    if (entry?.inherited) {
      return html`<div class="rb-st-form"><p>This comes from ${workshop.game(base)?.name}.</p>
        <button type="button" class="rb-button rb-button--primary" @click=${() => workshop.act(`Made ${entry.name} a house rule`, { do: "adopt", game, id: entry.id })}>Change it in my house rules</button></div>`;
    }
    const isEmpty =
      kind === "game"
        ? chapters.every(({ entries }) => entries.length === 0)
        : kind === "chapter" && !subject.chapter?.entries.length;
    return html`<div class="rb-st-form">
      ${isEmpty ? html`<p class="rb-st-welcome">${name} has nothing in it yet. Choose <strong>New</strong> for a rule, a table or a roll, or <strong>Import files</strong> to bring in what you have.</p>` : nothing}
      ${id.includes(".") && entry ? html`<a class="rb-button rb-button--quiet" href=${addressOf(workshop.project.about.id, { ...subject, id: entry.id })}>${icon("back")} ${entry.name}</a>` : nothing}
      ${starts && html`<rb-studio-form .workshop=${workshop} .subject=${subject} .shapes=${starts.shapes} .isNew=${this.#justAdded === id}></rb-studio-form>`}
    </div>`;
  }

  #renderSubject(subject: Located): TemplateResult {
    const { workshop } = this;
    const { kind, name, entry, path } = subject;
    const isText = kind === "file" || view.value === "text";
    const what = path.length > 2 ? "item" : entry ? kindOf(entry.section) : kind;
    return html`<div class="rb-st-subject">
        <h2>${name} <small>${what}</small></h2>
        ${kind === "file" || entry?.inherited ? nothing : html`<button type="button" class="rb-button rb-button--quiet" @click=${() => rename(workshop, subject)}>Rename</button>`}
        ${path.length === 2 ? html`<button type="button" class="rb-button rb-button--quiet" @click=${() => offerToOrganise(workshop, subject)}>Move or delete</button>` : nothing}
        ${kind === "file" ? nothing : segments("View", { form: "Form", text: "Text" }, view.value, (key) => (view.value = key))}
      </div>
      ${isText ? this.#renderText(subject) : this.#renderForm(subject)}`;
  }

  #renderFaults(): unknown {
    const { workshop } = this;
    const { faults } = workshop;
    const errors = faults.filter(({ warning }) => !warning).length;
    const count = (number: number, noun: string) => (number > 0 ? [`${number} ${noun}${number > 1 ? "s" : ""}`] : []);
    const where = (fault: FileFault): unknown => {
      const to = subjectOf(workshop, fault);
      const go = (): void => {
        const found = locate(workshop, to);
        this.#line = { visit: JSON.stringify([found?.file, found?.path]), number: fault.line };
        this.#show(to);
      };
      const name = to.kind === "file" ? `${to.id.replace(/.*\//, "")}, line ${fault.line}` : locate(workshop, to)?.name;
      return fault.file ? html`<button type="button" class="rb-st-where" @click=${go}>${name}:</button>` : nothing;
    };
    const told = [...count(errors, "fault"), ...count(faults.length - errors, "warning")].join(" and ");
    return html`<span class="rb-hidden-label" role="status">${told}</span>
      ${
        told &&
        html`<details class="rb-st-faults rb-st-details" ?open=${errors > 0 && view.value === "text"} ?data-errors=${errors > 0}><summary>${told}</summary>
        <div>${faults.map((fault) => renderFault(workshop, fault, where(fault)))}</div></details>`
      }`;
  }

  #renderPreview(subject: Located | undefined): TemplateResult {
    const { workshop } = this;
    const isHidden = subject?.entry?.secret && workshop.edition === "player";
    const remark = workshop.isStale
      ? "As it was before the fault"
      : isHidden
        ? "Players do not see this entry"
        : "Preview";
    const page = { project: workshop.project.about.id, address: subject?.address ?? "", drawn: workshop.drawn };
    const choose = (key: string) => workshop.showEdition(key as Workshop["edition"]);
    return html`<section class="rb-st-preview" aria-label="Preview">
      <div class="rb-st-subject"><p ?data-stale=${workshop.isStale || isHidden}>${remark}</p>${segments("Edition", { player: "Players", gm: "GM" }, workshop.edition, choose)}</div>
      ${
        workshop.hasPreview
          ? html`<rb-studio-preview .page=${page}></rb-studio-preview>`
          : html`<p class="rb-st-form rb-quiet">${workshop.games ? "It appears once the game has no faults." : ""}</p>`
      }
    </section>`;
  }

  protected override render(): TemplateResult {
    const { workshop } = this;
    const subject = locate(workshop, this.wanted);
    const waiting = workshop.games
      ? "This project has no game. Each is a folder in rules_data."
      : python.state === "failed"
        ? "Choose a file in the outline to edit its text."
        : "Starting…";
    return html`${this.#renderHeader(subject)}
      <div class="rb-st-panes" data-pane=${this.pane ?? nothing}>
        <nav aria-label="Outline" @click=${this.#closeOutline}>
          <rb-studio-outline .workshop=${workshop} .subject=${subject ?? { game: "", turn: python.state }}></rb-studio-outline></nav>
        <main>${subject ? this.#renderSubject(subject) : html`<p class="rb-st-form rb-quiet">${waiting}</p>`}${this.#renderFaults()}</main>
        ${this.#renderPreview(subject)}
      </div>`;
  }
}
