/** `<rb-studio-form>`: a game, a chapter, an entry or an item, for people who never want to see YAML. */

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { LightElement } from "../../common/element";
import type { FileFault, FormShape, KeyPath } from "../../core";
import { percent } from "../../odds/wording";
import { renderFault } from "../faults";
import { python } from "../python/client";
import { addressOf, goTo } from "../route";
import type { Located } from "../subject";
import type { Workshop } from "../workshop";
import { fieldsOf } from "./catalogue-grid";
import { type Form, field, keys } from "./fields";
import { isNumbered } from "./table-grid";
import { Place, respelt, textOf, type Value, withValue } from "./values";

/** The keys that a form offers even when they are empty. */
const SHOWN: Record<string, string[]> = {
  game: ["summary", "text", "authors"],
  mechanics: ["text", "inputs", "let"],
  functions: ["text", "inputs", "result"],
  generators: ["text", "lines", "say"],
};
const MOST_ODDS = 40;

const isWithin = (path: KeyPath, outer: KeyPath): boolean => outer.every((step, at) => path[at] === step);

export class FormElement extends LightElement {
  static override properties = { subject: {}, workshop: {}, shapes: {}, isNew: {} };
  declare subject: Located;
  declare workshop: Workshop;
  declare shapes: Record<string, FormShape>;
  declare isNew: boolean;

  #read: { key: string; value: Value; fields: string[]; isEditable: boolean } | undefined;
  #asked = "";
  #odds: { key: string; rows: [string, number][] } = { key: "", rows: [] };
  #edits = 0;

  get #key(): string {
    return JSON.stringify([this.workshop.project.about.id, this.subject.file, this.subject.path]);
  }

  protected override updated(): void {
    const asked = `${this.#key} ${this.workshop.revision}`;
    if (asked !== this.#asked && python.state !== "failed") {
      this.#asked = asked;
      this.#load().catch(() => (this.#asked = ""));
    }
    const { game, id, entry } = this.subject;
    const key = `${this.#key} ${this.workshop.drawn}`;
    if (entry?.section !== "mechanics" || key === this.#odds.key) return;
    this.#odds = { key, rows: this.#odds.key.startsWith(this.#key) ? this.#odds.rows : [] };
    python.ask({ do: "odds", game, id }).then(
      ({ reply }) => {
        if (key === this.#odds.key) this.#odds.rows = reply;
        this.requestUpdate();
      },
      () => {},
    );
  }

  async #load(): Promise<void> {
    const [key, edits, { game, file, path }] = [this.#key, this.#edits, this.subject];
    await this.workshop.catchUp();
    const { reply } = await python.ask({ do: "read", game, file, path });
    const owner = path.length > 2 ? await python.ask({ do: "read", game, file, path: path.slice(0, 2) }) : undefined;
    // What was typed meanwhile is newer than this.
    if (key !== this.#key || edits !== this.#edits) this.#asked = "";
    else
      this.#read = {
        key,
        value: reply.value,
        fields: fieldsOf(owner?.reply.value ?? null),
        isEditable: reply.is_editable,
      };
    this.requestUpdate();
  }

  /** For the subject that is shown now. An undo or a picture may call it once another is. */
  #sender(): (path: KeyPath, value: Value) => void {
    const [key, workshop, { name, file, path: own }] = [this.#key, this.workshop, this.subject];
    return (path, value) => {
      this.#edits++;
      if (this.#read?.key === key) this.#read.value = withValue(this.#read.value, path.slice(own.length), value);
      workshop.set(name, file, path, value);
      this.requestUpdate();
    };
  }

  #form(): Form {
    const { workshop, subject, shapes } = this;
    const all = workshop.faults.filter(({ file }) => file === subject.file);
    const faultsAt = (place: Place) => all.filter(({ path }) => isWithin(path, place.path));
    const [told, key, send] = [new Set<FileFault>(), this.#key, this.#sender()];
    return {
      shapes,
      faultsAt,
      follow: (old, now) => {
        const value = this.#read?.key === key && this.#read.value;
        if (value && subject.entry && subject.entry.section !== "catalogues")
          send(subject.path, respelt(value, old, now));
      },
      faults(place) {
        const isInAGrid = ({ path }: FileFault) =>
          ["rows", "items"].includes(String(path[2])) && path.length > 3 && place.path.length < 4;
        const own = faultsAt(place).filter(
          (fault) => (place.path.length === 4 && place.path[2] !== "fields") || !isInAGrid(fault),
        );
        const fresh = own.filter((fault) => !told.has(fault) || isInAGrid({ ...fault, path: place.path }));
        for (const fault of fresh) told.add(fault);
        return fresh.length > 0 ? fresh.map((fault) => renderFault(workshop, fault)) : nothing;
      },
      textBox(place, label) {
        const hasTools = place.path.length <= subject.path.length + 1;
        const [text, faulty] = [textOf(place.value), faultsAt(place).map(({ word }) => word)];
        const words = { workshop, game: subject.game, label, text, faulty, hasTools, set: place.set };
        return html`<rb-studio-words ?data-main=${hasTools} .words=${words}></rb-studio-words>`;
      },
    };
  }

  protected override render(): unknown {
    const read = this.#read;
    if (read?.key !== this.#key) return html`<p class="rb-quiet">Opening…</p>`;
    if (!read.isEditable)
      return html`<p>This file has a fault that a form cannot work around. Mend it below, or under Text.</p>`;
    const [{ path }, send] = [this.subject, this.#sender()];
    const place = new Place(read.value, path, (value) => send(path, value), send);
    const form = this.#form();
    const body = this.#body(form, place, read.fields);
    return keyed(read.key, html`${body}${path.length > 0 ? form.faults(place) : nothing}`);
  }

  #body(form: Form, place: Place, fields: string[]): unknown {
    const { subject, shapes } = this;
    const { kind, name, entry } = subject;
    if (kind === "game") {
      const sections = Object.keys(shapes.File.keys).filter((key) => !Object.hasOwn(shapes.GameShape.keys, key));
      return keys(form, place, shapes.GameShape, name, SHOWN.game, [
        "name",
        "format",
        "contents",
        "extends",
        ...sections,
      ]);
    }
    if (!entry) return keys(form, place, shapes.ChapterShape, name, ["text"], ["entries"]);
    if (subject.path.length > 2) return keys(form, place, shapes.ItemShape, name, ["text", ...fields], ["name"]);
    const { section } = entry;
    const shape = shapes[shapes.File.keys[section].named?.shapes?.[0] ?? ""];
    const hidden = ["name", "formerly", "replace"];
    if (section === "tables" || section === "catalogues") {
      const replace = (rows: string[][]) =>
        this.workshop.act(`Pasted rows into ${name}`, { do: "paste", file: subject.file, path: subject.path, rows });
      const openItem = (id: string) =>
        goTo(addressOf(this.workshop.project.about.id, { ...subject, id: `${entry.id}.${id}` }));
      const dice = isNumbered(place.value) ? ["roll"] : [];
      return html`${["text", ...dice].map((key) => field(form, place.key(key), key, shape.keys[key]))}
        <rb-studio-grid .place=${place} .form=${form} .replace=${replace} .openItem=${openItem} .isUntouched=${this.isNew}></rb-studio-grid>
        <details class="rb-st-details"><summary>More settings</summary>
          ${keys(form, place, shape, name, [], [...hidden, ...dice, "text", "rows", "columns", "items"])}</details>`;
    }
    const ending = section === "mechanics" ? [place.key("result").value === null ? "outcomes" : "result"] : [];
    const drawn = keys(form, place, shape, name, [...(SHOWN[section] ?? ["text"]), ...ending], hidden);
    return section === "mechanics" ? html`<div class="rb-st-beside">${drawn}${this.#renderOdds()}</div>` : drawn;
  }

  #renderOdds(): TemplateResult {
    const { rows } = this.#odds;
    const tallest = Math.max(...rows.map(([, chance]) => chance));
    const row = ([name, chance]: [string, number]) =>
      html`<tr><th scope="row">${name}</th><td><span style="width:${(100 * chance) / tallest}%"></span></td><td>${percent(chance)}</td></tr>`;
    const isHidden = this.subject.entry?.secret && this.workshop.edition === "player";
    return html`<aside class="rb-st-odds rb-panel" aria-label="Odds">
      <h3 class="rb-field-label">The odds${this.workshop.isStale ? ", before the fault" : ""}</h3>
      ${
        rows.length > 0 && rows.length <= MOST_ODDS
          ? html`<table>${rows.map(row)}</table>`
          : html`<p class="rb-quiet">${this.workshop.isStale ? "They appear once the game has no faults." : isHidden ? "Preview the GM’s edition to see them." : "They are in the preview."}</p>`
      }
    </aside>`;
  }
}
