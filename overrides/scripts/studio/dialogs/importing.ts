/** An import: its report and its pages are shown first, and nothing changes until it is accepted. */

import { html, nothing, type TemplateResult } from "lit";
import { type Dialog, openDialog } from "../../common/dialog";
import { toast } from "../../common/toast";
import type { ImportedEntry, ImportRemark, ImportRequest } from "../../core";
import { typed, withCode } from "../controls";
import { contentsOf, type Files, isSame } from "../keeping/content";
import { checkLimits, type Found } from "../keeping/gathering";
import { python, type Reply } from "../python/client";
import { addressOf, goTo } from "../route";
import { asSentence } from "../sentences";
import type { Workshop } from "../workshop";

type Reading = ImportRequest["readings"][string];

const MOST_LISTED = 150;
const READINGS: Record<Reading, string> = {
  rolled: "a table to roll on",
  catalogue: "a catalogue",
  text: "plain text",
};
const FLAGS: Record<string, string> = {
  "skip-unreadable": "Skip files that cannot be read",
  "keep-lists": "Leave lists as text",
  merge: "Update my entries of the same name",
  overwrite: "Replace my edits",
};

export async function startImport(workshop: Workshop, game: string, found: Found[]): Promise<void> {
  try {
    checkLimits(found);
    const read = found.map(async ([path, file]) => [path, new Uint8Array(await file.arrayBuffer())] as const);
    if (found.length > 0) new Trial(workshop, game, new Map(await Promise.all(read)));
  } catch (error) {
    toast(`${(error as Error).message} Nothing was imported.`);
  }
}

class Trial {
  readonly #request: ImportRequest;
  readonly #dialog: Dialog;
  #result: Reply<"import"> | undefined;
  #fault = "";
  #runs = 0;
  #isBusy = true;
  #shown = "";

  constructor(
    private readonly workshop: Workshop,
    game: string,
    private readonly incoming: Files,
  ) {
    this.#request = { do: "import", game, edition: "gm", readings: {}, flags: [], language: "" };
    this.#dialog = openDialog(`Import ${this.#name}`, () => this.#render());
    this.#dialog.element.classList.add("rb-st-import");
    void this.#run();
  }

  get #name(): string {
    const tops = new Set([...this.incoming.keys()].map((path) => path.split("/")[0]));
    return tops.size === 1 ? [...tops][0] : `${tops.size} files`;
  }

  async #run(): Promise<void> {
    const mine = ++this.#runs;
    [this.#isBusy, this.#fault] = [true, ""];
    this.#dialog.redraw();
    try {
      await this.workshop.catchUp();
      const result = await python.ask(this.#request, { incoming: this.incoming });
      if (mine !== this.#runs) return;
      this.#result = result;
      const made = result.reply.entries.filter(({ status }) => status !== "removed");
      if (!made.some(({ id }) => id === this.#shown)) this.#shown = made[0]?.id ?? "";
    } catch (error) {
      if (mine !== this.#runs) return;
      [this.#result, this.#fault] = [undefined, asSentence((error as Error).message)];
    }
    this.#isBusy = false;
    this.#dialog.redraw();
  }

  async #accept({ files, from }: Reply<"import">): Promise<void> {
    const { project } = this.workshop;
    // Another tab may have written to the same files meanwhile.
    if ([...files.keys()].some((path) => !isSame(from.get(path), project.files.get(path)))) return this.#run();
    this.#dialog.close();
    const before = project.change(`Imported ${this.#name}`, contentsOf(files));
    toast(`Imported ${this.#name}.`, () => project.change(`Undid the import of ${this.#name}`, before));
    await this.workshop.catchUp();
    goTo(addressOf(project.about.id, { game: this.#request.game, kind: "entry", id: this.#shown }));
  }

  #read(heading: string, reading: string): void {
    if (reading) this.#request.readings[heading] = reading as Reading;
    else delete this.#request.readings[heading];
    void this.#run();
  }

  #toggle(flag: string): void {
    const { flags } = this.#request;
    this.#request.flags = flags.includes(flag) ? flags.filter((each) => each !== flag) : [...flags, flag];
    void this.#run();
  }

  #reading(heading: string, label: string, guess: string): TemplateResult {
    const chosen = this.#request.readings[heading];
    return html`<select class="rb-input" aria-label="How to read ${label}" @change=${(event: Event) => this.#read(heading, typed(event))}>
      <option value="" .selected=${!chosen}>${guess}</option>
      ${Object.entries(READINGS).map(([reading, words]) => html`<option value=${reading} .selected=${reading === chosen}>Read as ${words}</option>`)}
    </select>`;
  }

  #remarks(title: string, remarks: ImportRemark[], isOpen: boolean): unknown {
    const remark = ({ text, flag = "", heading }: ImportRemark): TemplateResult => {
      const reading = flag.replace("as-", "") as Reading;
      const label = heading ? READINGS[reading] && `Read it as ${READINGS[reading]}` : FLAGS[flag];
      const tap = () => (heading ? this.#read(heading, reading) : this.#toggle(flag));
      return html`<li><p>${withCode(asSentence(text))}</p>${label ? html`<button type="button" class="rb-button" @click=${tap}>${label}</button>` : nothing}</li>`;
    };
    if (remarks.length === 0) return nothing;
    return html`<details class="rb-st-details" ?open=${isOpen}><summary>${title} (${remarks.length})</summary>
      <ul class="rb-st-remarks rb-bare-list">${remarks.map(remark)}</ul></details>`;
  }

  #entry({ id, kind, name, status, details, heading }: ImportedEntry): TemplateResult {
    const show = (): void => {
      this.#shown = id;
      this.#dialog.redraw();
    };
    return html`<li><button type="button" class="rb-st-choice" aria-pressed=${id === this.#shown} @click=${show}>
        <strong>${name}</strong> <span>${[status === "added" ? `new ${kind}` : `${kind}, ${status}`, details].filter(Boolean).join(": ")}</span></button>
      ${heading ? this.#reading(heading, name, "As guessed") : nothing}</li>`;
  }

  #settings(): TemplateResult {
    const { flags, readings, language } = this.#request;
    const correct = (event: SubmitEvent): void => {
      event.preventDefault();
      const form = new FormData(event.target as HTMLFormElement);
      this.#read(String(form.get("heading")), String(form.get("reading")));
    };
    const setLanguage = (event: Event): void => {
      this.#request.language = typed(event).trim();
      void this.#run();
    };
    return html`${Object.keys(readings).map((heading) => html`<p class="rb-wrap rb-st-buttons">${heading} ${this.#reading(heading, heading, "As guessed")}</p>`)}
      <details class="rb-st-details"><summary>Read it differently</summary><div class="rb-st-dialog">
        <form class="rb-wrap rb-st-buttons" @submit=${correct}>
          <input class="rb-input" name="heading" aria-label="A heading in the book" placeholder="A heading in the book" required />
          <select class="rb-input" name="reading" aria-label="Read it as">${Object.entries(READINGS).map(([key, words]) => html`<option value=${key}>is ${words}</option>`)}</select>
          <button class="rb-button">Try that</button>
        </form>
        ${Object.entries(FLAGS).map(([flag, label]) => html`<label class="rb-row"><input type="checkbox" .checked=${flags.includes(flag)} @change=${() => this.#toggle(flag)} /> ${label}</label>`)}
        <label class="rb-field"><span class="rb-field-label">Its language, if the game names none</span>
          <input class="rb-input" placeholder="such as de or ja" .value=${language} @change=${setLanguage} /></label>
      </div></details>`;
  }

  #summary(): string {
    const reply = this.#result?.reply;
    if (this.#isBusy) return "Reading… A whole book may take a minute.";
    if (!reply || reply.is_refused) return `${this.#fault} Nothing has changed.`;
    const counts = new Map<string, number>();
    for (const { kind, status } of reply.entries) {
      const what = status === "added" ? `new ${kind}` : status;
      counts.set(what, (counts.get(what) ?? 0) + 1);
    }
    const told = [...counts].map(([what, count]) => `${count} ${what}${count > 1 && what.includes(" ") ? "s" : ""}`);
    const words = reply.lost_words ? `${reply.lost_words} words found no place: see “Left out”.` : "No word is lost.";
    return `${told.join(", ") || "Nothing new"}. ${words}`;
  }

  #render(): TemplateResult {
    const result = this.#result;
    const { entries = [], warnings = [], left_out = [], is_refused = false, has_preview = false } = result?.reply ?? {};
    const listed = entries.length > MOST_LISTED ? entries.filter(({ kind }) => kind !== "rule") : entries;
    const { game } = this.#request;
    const page = {
      project: `${this.workshop.project.about.id}-import`,
      address: `go/${game}/${this.#shown}/`,
      drawn: this.#runs - Number(this.#isBusy),
    };
    return html`<div class="rb-st-report">
        <p role="status">${this.#summary()}</p>
        ${this.#remarks(is_refused ? "Why not" : "Worth a look", warnings, is_refused || warnings.length < 6)}
        ${this.#remarks("Left out", left_out, Boolean(result?.reply.lost_words))} ${this.#settings()}
        <ul class="rb-st-choices rb-st-choices--list rb-bare-list">${listed.slice(0, MOST_LISTED).map((entry) => this.#entry(entry))}</ul>
      </div>
      ${has_preview ? html`<rb-studio-preview of-import .page=${page}></rb-studio-preview>` : nothing}
      <div class="rb-wrap rb-st-buttons">
        <button type="button" class="rb-button rb-button--primary" ?disabled=${this.#isBusy || !result?.files.size} @click=${() => result && this.#accept(result)}>Add to game</button>
        <button type="button" class="rb-button" @click=${() => this.#dialog.close()}>Cancel</button>
      </div>`;
  }
}
