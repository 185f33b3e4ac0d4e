/** The journal's dialogs: the saved journals, one journal's menu, a line to edit, and a link to insert. */

import { html, type TemplateResult } from "lit";
import { type Dialog, openDialog } from "../characters/drawing/dialog";
import { games } from "../characters/games";
import { download } from "../characters/keeping/backup";
import { type Journal, MOST_LINE_LETTERS, MOST_NAME_LETTERS } from "../characters/keeping/table-records";
import { discard, openChoices } from "../characters/pages/menu";
import { renderSavedOf } from "../characters/pages/saved";
import { counted } from "../common/counts";
import { icon } from "../common/icons";
import { saveFile } from "../common/save-file";
import { toast } from "../common/toast";
import { fetchRules, rulesChanges } from "../encounters/rules";
import { submitted } from "../forms/plain-forms";
import { Picker, renderNamed } from "../reading/picker";
import { inOneFile } from "../site";
import { asMarkdown, type Lead, targetsIn } from "./exporting";
import { dayOf, latestLines, type Placed } from "./lines";
import { addressOfRule, type Linked, linkable, linked } from "./links";
import { amend, chosen, countOf, newJournal, pagesOf, rewrite } from "./writing";

/** With a journal, it changes that one's name and game. */
export function renderJournalForm(journal: Journal | undefined, done: () => void): TemplateResult {
  const submit = (event: SubmitEvent): void => {
    const { game = "", name: typed } = submitted(event);
    const name = typed || games.nameOf(game) || "My campaign";
    if (journal) amend(journal, "rename", { "/name": name, "/game": game });
    else newJournal(game, name);
    done();
  };
  const all = [
    ...(games.list ?? []),
    ...(journal?.game && games.lacks(journal.game) ? [{ id: journal.game, name: journal.game }] : []),
  ];
  return html`<form class="rb-stack rb-form" @submit=${submit}>
    <label class="rb-stack">Name of the campaign
      <input class="rb-input" name="name" maxlength=${MOST_NAME_LETTERS} autocomplete="off" .value=${journal?.name ?? ""} /></label>
    <label class="rb-stack">Game <select class="rb-input" name="game">
      ${[...all, { id: "", name: "None" }].map(({ id, name }, at) => html`<option value=${id} ?selected=${journal ? id === journal.game : at === 0}>${name}</option>`)}
    </select></label>
    <div><button class="rb-button rb-button--primary">${journal ? "Save" : "Begin a journal"}</button></div>
  </form>`;
}

export function openSaved(): void {
  openDialog("Journals", ({ close }) => {
    const create = (): void => {
      close();
      openDialog("New journal", (dialog) => renderJournalForm(undefined, dialog.close), [games]);
    };
    const choose = (id: string): void => {
      chosen().value = id;
      close();
    };
    return html`<button type="button" class="rb-button rb-button--primary" @click=${create}>${icon("plus")} New journal</button>
      ${renderSavedOf("journal", (one) => `${games.nameOf(one.game) || "No game"} · ${counted(countOf(pagesOf(one)), "line")}`, choose)}`;
  });
}

async function exportMarkdown(journal: Journal): Promise<void> {
  await fetchRules(journal.game);
  const lines = latestLines(pagesOf(journal), Infinity)
    .map(({ line }) => line)
    .reverse();
  const leads = new Map<string, Lead>();
  for (const target of targetsIn([...lines, ...Object.values(journal.kept)].map(({ text }) => text))) {
    const found = linked(target, { game: journal.game, journal });
    const href = found?.to === "rule" && !inOneFile ? await addressOfRule(found.id) : undefined;
    const to =
      found?.to === "rule" || (!found && target.startsWith("@")) ? "web" : found?.to === "kept" ? "heading" : "note";
    leads.set(target, { name: found?.name ?? target, href, to });
  }
  const text = asMarkdown(journal, games.nameOf(journal.game), lines, (target) => leads.get(target) as Lead);
  const words = journal.name.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  saveFile(`${words.slice(0, 60) || "Journal"}.md`, "text/markdown", text);
}

export function openJournalMenu(journal: Journal): void {
  openChoices(journal.name, [
    ["Export as Markdown", "To read, or to put in an Obsidian vault", () => exportMarkdown(journal)],
    [
      "Export",
      "As a file that another device can import",
      () => download([journal, ...pagesOf(journal)], journal.name),
    ],
    ["Name and game", "", () => openDialog("Name and game", ({ close }) => renderJournalForm(journal, close), [games])],
    ["Delete", "It can be brought back from the list of journals", () => discard(journal)],
  ]);
}

export function editLine(placed: Placed): void {
  const { line } = placed;
  openDialog("Edit this line", ({ close }) => {
    const submit = (event: SubmitEvent): void => {
      const form = submitted(event);
      const [year = 0, month = 1, day = 1] = String(form.day).split("-").map(Number);
      const date = new Date(line.at);
      date.setFullYear(year, month - 1, day);
      close();
      const text = String(form.text).replaceAll("\r\n", "\n").slice(0, MOST_LINE_LETTERS);
      toast("Saved.", rewrite(placed, { ...line, text, at: date.toISOString() }, "edit"));
    };
    const remove = (): void => {
      close();
      toast("Deleted the line.", rewrite(placed, undefined, "delete"));
    };
    return html`<form class="rb-stack rb-form" @submit=${submit}>
      <textarea class="rb-input" name="text" rows="8" aria-label="Text" required maxlength=${MOST_LINE_LETTERS} .value=${line.text}></textarea>
      <label class="rb-stack">Date <input class="rb-input" name="day" type="date" required min="1000-01-01" max="9999-12-30" value=${dayOf(line.at)} /></label>
      <div class="rb-char-buttons rb-wrap"><button class="rb-button rb-button--primary">Save</button>
        <button type="button" class="rb-button" @click=${remove}>Delete</button></div>
    </form>`;
  });
}

export function pickLinked(
  journal: Journal,
  title: string,
  take: (found: Linked) => void,
  fits = (_: Linked) => true,
): void {
  const picker = new Picker();
  const body = ({ close, redraw }: Dialog): TemplateResult => {
    const row = (one: Linked): TemplateResult => {
      const tap = (): void => {
        close();
        take(one);
      };
      return html`<button type="button" class="rb-fighter-name" @click=${tap}>${renderNamed(one)}</button>`;
    };
    return picker.render("Find by name", linkable({ game: journal.game, journal }).filter(fits), row, redraw);
  };
  openDialog(title, body, [rulesChanges]);
}
