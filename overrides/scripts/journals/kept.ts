/** The people and places that a journal keeps. */

import { html, nothing, type TemplateResult } from "lit";
import { store } from "../characters/keeping/store";
import {
  type Journal,
  type KeptThing,
  MOST_KEPT,
  MOST_LINE_LETTERS,
  MOST_NAME_LETTERS,
} from "../characters/keeping/table-records";
import { openDialog } from "../common/dialog";
import { newId } from "../common/ids";
import { member } from "../common/json";
import { toast, toastWithLink } from "../common/toast";
import { submitted } from "../forms/plain-forms";
import { siteUrl } from "../site";
import { renderMarkdown } from "./drawing";
import { amend, journalFor, PAGE } from "./writing";

export function editKept(journal: Journal, thing: Partial<KeptThing>, id?: string): void {
  if (!id && Object.keys(journal.kept).length >= MOST_KEPT) {
    toast(`A journal may keep at most ${MOST_KEPT} people and places.`);
    return;
  }
  openDialog(id ? (thing.name ?? "") : "Keep a person or place", ({ close }) => {
    const submit = (event: SubmitEvent): void => {
      const { name, text = "" } = submitted(event);
      const kind = (event.submitter as HTMLButtonElement | null)?.value === "place" ? "place" : "person";
      close();
      amend(journal, `keep ${name}`, {
        [`kept/${id ?? newId()}`]: { name: name || "Unnamed", kind, text: text.slice(0, MOST_LINE_LETTERS) },
      });
      if (!document.querySelector("rb-journal"))
        toastWithLink(`Kept ${name} in ${journal.name}.`, "Journal", siteUrl(PAGE));
    };
    const remove = (): void => {
      close();
      toast(`Removed ${thing.name}.`, amend(journal, `remove ${thing.name}`, { [`kept/${id}`]: undefined }));
    };
    // Enter presses the first, which must not turn a place into a person.
    const kinds = thing.kind === "place" ? ["place", "person"] : ["person", "place"];
    return html`<form class="rb-stack rb-form" @submit=${submit}>
      <label class="rb-stack">Name <input class="rb-input" name="name" required maxlength=${MOST_NAME_LETTERS} autocomplete="off" .value=${thing.name ?? ""} /></label>
      <label class="rb-stack">Notes <textarea class="rb-input" name="text" rows="6" maxlength=${MOST_LINE_LETTERS} .value=${thing.text ?? ""}></textarea></label>
      <div class="rb-char-buttons rb-wrap">
        ${kinds.map((kind) => html`<button class="rb-button rb-button--primary" value=${kind}>Keep as a ${kind}</button>`)}
        ${id ? html`<button type="button" class="rb-button" @click=${remove}>Remove</button>` : nothing}
      </div>
    </form>`;
  });
}

export async function openKeeping(game: string | undefined, name: string, text: string): Promise<void> {
  editKept(await journalFor(game), { name, text });
}

export function showKept(journal: Journal, id: string): void {
  const thing = member(store.find("journal", journal.id)?.data.kept, id) as KeptThing | undefined;
  if (!thing) return;
  openDialog(thing.name, ({ close }) => {
    const edit = (): void => {
      close();
      editKept(journal, thing, id);
    };
    return html`<div class="rb-prose">${renderMarkdown(thing.text, { game: journal.game, journal })}</div>
      <div class="rb-char-buttons rb-wrap"><button type="button" class="rb-button" @click=${edit}>Edit</button></div>`;
  });
}

export function renderKept(journal: Journal, passes: (text: string) => boolean): TemplateResult {
  const things = Object.entries(journal.kept).filter(([, { name, text }]) => passes(`${name} ${text}`));
  things.sort(([, a], [, b]) => a.kind.localeCompare(b.kind) || a.name.localeCompare(b.name));
  const row = ([id, { name, kind }]: [string, KeptThing]): TemplateResult =>
    html`<li class="rb-row"><button type="button" class="rb-fighter-name" @click=${() => showKept(journal, id)}>
      <span><strong>${name}</strong> <small>${kind}</small></span></button></li>`;
  return html`<section><header class="rb-row"><h3>People and places</h3>
      <button type="button" class="rb-button" aria-label="New person or place" @click=${() => editKept(journal, {})}>New</button></header>
    <ul class="rb-bare-list">${things.map(row)}</ul></section>`;
}
