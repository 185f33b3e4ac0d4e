/** `<rb-journal>`: the open journal, as a page or on the GM screen. The newest line is first, under the box to write in. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { candidates } from "../characters/changes/replica";
import { stacksOf } from "../characters/changes/steps";
import { games } from "../characters/games";
import { undo } from "../characters/history";
import { nameOf } from "../characters/keeping/records";
import { store } from "../characters/keeping/store";
import { type Journal, type JournalPage, type Line, MOST_LINE_LETTERS } from "../characters/keeping/table-records";
import { counted } from "../common/counts";
import { ToolPage } from "../common/element";
import { icon } from "../common/icons";
import { newId } from "../common/ids";
import { type Stored, stored } from "../common/stored";
import { toast } from "../common/toast";
import { Watcher } from "../common/watched";
import { rulesChanges, rulesOf } from "../encounters/rules";
import { toggle } from "../forms";
import { folded } from "../reading/picker";
import { pinButton } from "../reading/pin-button";
import { renderClocks } from "./clocks";
import { editLine, openJournalMenu, openSaved, pickLinked, renderJournalForm } from "./dialogs";
import { renderMarkdown } from "./drawing";
import { renderKept } from "./kept";
import { dayOf, latestLines, type Placed } from "./lines";
import type { Linked } from "./links";
import { linkTo } from "./markdown";
import { chosen, countOf, currentJournal, pagesOf, recording, rewrite, writeIn } from "./writing";

const LINES_AT_FIRST = 20;
const MORE_LINES = 100;

const draftOf = ({ id }: Journal): Stored<string> => stored(`draft/${id}`, "");
/** The sheet or the entry that is open beside the journal. */
const atHandOf = ({ id }: Journal): Stored<Partial<Linked>> => stored(`at-hand/${id}`, {});

const searchable = new WeakMap<Line, string>();
const asSought = (text: string): string => folded(text.replace(/\[\[[^[\]|]*\||\\/g, ""));

export class JournalElement extends ToolPage {
  #journal: Journal | undefined;
  #sought = "";
  #shown = LINES_AT_FIRST;

  constructor() {
    super();
    new Watcher(this, () => [
      store,
      chosen(),
      recording(),
      games,
      rulesChanges,
      this.#journal && atHandOf(this.#journal),
    ]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void store.open();
    void games.load();
  }

  protected override willUpdate(): void {
    this.#journal = store.loaded ? currentJournal() : undefined;
  }

  #renderComposer(journal: Journal): TemplateResult {
    const draft = draftOf(journal);
    const box = (): HTMLTextAreaElement => this.querySelector(".rb-composer textarea") as HTMLTextAreaElement;
    const submit = (event: Event): void => {
      event.preventDefault();
      const text = box().value.trim();
      if (text && writeIn(journal, { id: newId(), kind: "note", text })) draft.empty();
      this.requestUpdate();
    };
    const insert = ({ to, id, name }: Linked): void => {
      const link = to === "kept" ? `[[${name.replace(/[[\]|]/g, " ")}]]` : linkTo(to === "rule" ? id : `@${id}`, name);
      box().setRangeText(link, box().selectionStart, box().selectionEnd, "end");
      draft.value = box().value;
      box().focus();
    };
    return html`<form class="rb-composer rb-stack" @submit=${submit}>
      <textarea class="rb-input" rows="3" aria-label="New note" maxlength=${MOST_LINE_LETTERS} .value=${live(draft.value)}
        placeholder="What happened? Dice such as 2d6, and [[names]] in double brackets, come alive."
        @input=${() => (draft.value = box().value)}
        @keydown=${(key: KeyboardEvent) => key.key === "Enter" && (key.ctrlKey || key.metaKey) && submit(key)}></textarea>
      <div class="rb-wrap">
        <button class="rb-button rb-button--primary">${icon("quill")} Write</button>
        <button type="button" class="rb-button" @click=${() => pickLinked(journal, "Link to", insert)}>Link</button>
        ${toggle("Recording", recording().value, (on) => (recording().value = on))}
      </div>
    </form>`;
  }

  /** If two copies edited one line, both versions are shown until one is kept. */
  #renderLine(journal: Journal, placed: Placed, others: Line[]): TemplateResult {
    const { line } = placed;
    const time = new Date(line.at).toLocaleTimeString(undefined, { timeStyle: "short" });
    const setting = { game: journal.game, journal };
    const keepBoth = (other: Line) => () =>
      rewrite(placed, { ...line, text: `${line.text}\n\n${other.text}`.slice(0, MOST_LINE_LETTERS) }, "keep both");
    return html`<button type="button" class="rb-line-time" aria-label="Edit the line of ${time}" @click=${() => editLine(placed)}>${time}</button>
      <div class="rb-prose">${renderMarkdown(line.text, setting)}
        ${others.map(
          (other) => html`<div class="rb-char-notice">Another copy has: ${renderMarkdown(other.text, setting)}
          <button type="button" class="rb-button" @click=${keepBoth(other)}>Keep both</button></div>`,
        )}</div>`;
  }

  #renderLines(journal: Journal, pages: JournalPage[], matches: (text: string) => boolean): TemplateResult {
    const passes = (line: Line): boolean => {
      if (!searchable.has(line)) searchable.set(line, `${dayOf(line.at)} ${asSought(line.text)}`);
      return matches(searchable.get(line) as string);
    };
    const found = latestLines(pages, this.#shown + 1, this.#sought.trim() ? passes : undefined);
    const lines = found.slice(0, this.#shown);
    const names = [
      rulesOf(journal.game),
      JSON.stringify(Object.values(journal.kept).map(({ name }) => name)),
      JSON.stringify(
        store
          .list("character")
          .map(({ data }) => nameOf(data))
          .sort(),
      ),
    ];
    const more = (): void => {
      this.#shown += MORE_LINES;
      this.requestUpdate();
    };
    const row = (placed: Placed, at: number): TemplateResult => {
      const { line, page } = placed;
      const cell = store.find("journal-page", page)?.replica.cells[`lines/${line.id}`];
      const versions = cell && cell.writes.length > 1 ? (candidates(cell) as (Line | undefined)[]) : [];
      const others = versions.filter(
        (other): other is Line => typeof other?.text === "string" && other.text !== line.text,
      );
      const day = dayOf(line.at);
      const heading = () => html`<h3>${new Date(line.at).toLocaleDateString(undefined, { dateStyle: "full" })}</h3>`;
      return html`<li>${at > 0 && day === dayOf(lines[at - 1]?.line.at ?? "") ? nothing : guard([day], heading)}
        <article data-kind=${line.kind}>${guard([line.text, line.at, others.length, ...names], () => this.#renderLine(journal, placed, others))}</article></li>`;
    };
    return html`<ol class="rb-lines rb-bare-list" aria-label="Lines, newest first">${repeat(lines, ({ line, page }) => `${page}/${line.id}`, row)}</ol>
      ${found.length > lines.length ? html`<button type="button" class="rb-button" @click=${more}>Show earlier lines</button>` : nothing}
      ${lines.length === 0 ? html`<p class="rb-quiet" role="status">${this.#sought ? "No line has those words." : "Nothing is written yet."}</p>` : nothing}`;
  }

  #renderAtHand(journal: Journal): TemplateResult {
    const { to, id = "", name } = atHandOf(journal).value;
    const choose = (): void =>
      pickLinked(
        journal,
        "Put at hand",
        (found) => (atHandOf(journal).value = found),
        (one) => one.to !== "kept",
      );
    const open =
      to === "character"
        ? html`<rb-sheet-at-hand character=${id}></rb-sheet-at-hand>`
        : html`<rb-lifted entry=${id}></rb-lifted>`;
    return html`<section><header class="rb-row"><h3>${name ?? "At hand"}</h3>
        <button type="button" class="rb-button" aria-label="Choose what is at hand" @click=${choose}>Choose</button></header>
      ${to ? open : html`<p class="rb-quiet">Keep a sheet, a deck or a table here, and play without leaving the page.</p>`}</section>`;
  }

  /** The latest edit or deletion, on whichever page it was. */
  #undo(journal: Journal): void {
    const records = [journal, ...pagesOf(journal)].flatMap(({ kind, id }) => store.find(kind, id) ?? []);
    const steps = records.flatMap((kept) =>
      stacksOf(kept.history)
        .done.slice(-1)
        .map((step) => ({ kept, step })),
    );
    const [last] = steps.sort((a, b) => b.step.at.localeCompare(a.step.at));
    toast(
      last && undo(last.kept)
        ? `Undid: ${last.step.label}.`
        : "There is no edit to undo. To change a line, tap its time.",
    );
  }

  protected override render(): unknown {
    const journal = this.#journal;
    if (!store.loaded) return nothing;
    const saved = html`<button type="button" class="rb-button" @click=${openSaved}>Journals</button>
      ${this.closest("rb-screen") ? nothing : pinButton("tools/journal", "Journal")}`;
    if (!journal) {
      return html`<div class="rb-tool-head rb-wrap"><div><p>Keep a campaign’s notes, rolls, clocks and people. It stays in this browser.</p></div> ${saved}</div>
        ${games.list ? renderJournalForm(undefined, () => {}) : nothing}`;
    }
    const [pages, game] = [pagesOf(journal), games.nameOf(journal.game)];
    const words = folded(this.#sought).split(/\s+/);
    const matches = (text: string): boolean => words.every((word) => text.includes(word));
    const search = (event: Event): void => {
      [this.#sought, this.#shown] = [(event.target as HTMLInputElement).value, LINES_AT_FIRST];
      this.requestUpdate();
    };
    return html`<header class="rb-tool-head rb-wrap">
        <div><h2>${journal.name}</h2><p class="rb-quiet">${[game !== journal.name && game, counted(countOf(pages), "line")].filter(Boolean).join(" · ")}</p></div>
        ${saved}
        <button type="button" class="rb-icon-button" aria-label="Undo the last edit" @click=${() => this.#undo(journal)}>${icon("undo")}</button>
        <button type="button" class="rb-icon-button" aria-label="More about this journal" @click=${() => openJournalMenu(journal)}>${icon("more")}</button>
      </header>
      <div class="rb-journal">
        <div class="rb-stack rb-journal-main">
          ${this.#renderComposer(journal)}
          <input class="rb-input" type="search" aria-label="Search the journal" placeholder="Search the journal" @input=${search} />
          <div class="rb-journal-lines" tabindex="0" role="group" aria-label="The journal">${this.#renderLines(journal, pages, matches)}</div>
        </div>
        <div class="rb-stack rb-journal-side">
          ${guard([journal, this.#sought], () => [renderClocks(journal), renderKept(journal, (text) => !this.#sought || matches(asSought(text)))])}
          ${this.#renderAtHand(journal)}
        </div>
      </div>`;
  }
}
