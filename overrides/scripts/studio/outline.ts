/** `<rb-studio-outline>`: a game's chapters and entries. Only the chapter being worked in is laid open. */

import { html, nothing, type TemplateResult } from "lit";
import { LightElement } from "../common/element";
import type { Outline, OutlineChapter, OutlineEntry } from "../core";
import { typed } from "./controls";
import { addressOf, goTo, type Subject } from "./route";
import { type Located, subjectOf } from "./subject";
import { kindOf } from "./text/completions";
import type { Workshop } from "./workshop";

const FEW_ENTRIES = 40;
const MOST_FOUND = 100;

export class OutlineElement extends LightElement {
  static override properties = { workshop: {}, subject: {}, sought: { state: true } };
  declare workshop: Workshop;
  declare subject: Located | undefined;
  private sought = "";

  #link(to: Subject, content: unknown): TemplateResult {
    const isCurrent = to.kind === this.subject?.kind && to.id === (this.subject.entry?.id ?? this.subject.id);
    return html`<a href=${addressOf(this.workshop.project.about.id, to)} aria-current=${isCurrent ? "page" : nothing}>${content}</a>`;
  }

  #entries(game: Outline, entries: OutlineEntry[], faulty: Set<string>): unknown {
    const line = ({ id, name, section, depth, secret, inherited }: OutlineEntry) =>
      html`<li style="--rb-depth:${Math.min(depth, 4)}" ?data-inherited=${inherited}>${this.#link(
        { game: game.id, kind: "entry", id },
        html`<span>${name}</span> ${faulty.has(id) ? html`<small data-fault>fault</small>` : nothing}
          <small>${[secret && "secret", section !== "rules" && kindOf(section)].filter(Boolean).join(" ")}</small>`,
      )}</li>`;
    return entries.length > 0 ? html`<ul class="rb-bare-list">${entries.map(line)}</ul>` : nothing;
  }

  #book(game: Outline): TemplateResult {
    const { workshop, sought } = this;
    const all = game.chapters.flatMap(({ entries }) => entries);
    const faulty = new Set(
      workshop.faults.filter(({ warning }) => !warning).map((fault) => subjectOf(workshop, fault).id.split(".")[0]),
    );
    const chapter = ({ name, entries }: OutlineChapter): TemplateResult => html`<li>
      ${this.#link({ game: game.id, kind: "chapter", id: name }, html`<strong>${name}</strong>`)}
      ${all.length <= FEW_ENTRIES || name === this.subject?.chapter?.name ? this.#entries(game, entries, faulty) : nothing}</li>`;
    const found = all.filter(({ name }) => name.toLowerCase().includes(sought.toLowerCase())).slice(0, MOST_FOUND);
    return html`${
      all.length > FEW_ENTRIES
        ? html`<input type="search" class="rb-input" aria-label="Find an entry" placeholder="Find an entry" @input=${(event: Event) => (this.sought = typed(event))} />`
        : nothing
    }
      ${this.#link({ game: game.id, kind: "game", id: "" }, html`<strong>Title page</strong>`)}
      ${sought ? this.#entries(game, found, faulty) : html`<ul class="rb-bare-list">${game.chapters.map(chapter)}</ul>`}`;
  }

  protected override render(): TemplateResult {
    const { games = [], project } = this.workshop;
    const game = this.workshop.game(this.subject?.game ?? "");
    const choose = (event: Event) => goTo(addressOf(project.about.id, { game: typed(event), kind: "game", id: "" }));
    const texts = [...project.files.keys()]
      .filter((path) => /\.(ya?ml|txt)$/i.test(path) && !path.startsWith("."))
      .sort();
    const file = (path: string) =>
      html`<li>${this.#link({ game: path.split("/")[1] ?? game?.id ?? "", kind: "file", id: path }, path.replace("rules_data/", ""))}</li>`;
    return html`${
      games.length > 1
        ? html`<select class="rb-input" aria-label="Game" @change=${choose}>${games.map(({ id, name }) => html`<option value=${id} .selected=${id === game?.id}>${name}</option>`)}</select>`
        : nothing
    }
      ${game ? this.#book(game) : nothing}
      <details class="rb-st-details" ?open=${!game}><summary>Files</summary><ul class="rb-bare-list">${texts.map(file)}</ul></details>`;
  }
}
