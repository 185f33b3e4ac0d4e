/** What a journal holds beside its lines: clocks, and people and places. */

import { html, nothing, svg, type TemplateResult } from "lit";
import { member, newId } from "../characters/keeping/json";
import { store } from "../characters/keeping/store";
import {
  type Clock,
  type Journal,
  type KeptThing,
  MOST_CLOCKS,
  MOST_KEPT,
  MOST_LINE_LETTERS,
  MOST_NAME_LETTERS,
  MOST_SEGMENTS,
} from "../characters/keeping/table-records";
import { openDialog } from "../common/dialog";
import { icon } from "../common/icons";
import { toast, toastWithLink } from "../common/toast";
import { siteUrl } from "../site";
import { renderMarkdown } from "./drawing";
import { escaped } from "./markdown";
import { amend, isRecording, journalFor, PAGE, writeIn } from "./writing";

const fieldsOf = (event: SubmitEvent): Record<string, string> => {
  event.preventDefault();
  const form = new FormData(event.target as HTMLFormElement);
  return Object.fromEntries([...form].map(([name, value]) => [name, String(value).trim()]));
};

export function ticksOf(journal: Journal, id: string, { size }: Clock): number {
  return Math.min(Math.max(Number(member(journal.ticks, id) ?? 0), 0), size);
}

function tick(given: Journal, id: string, clock: Clock, by: number): void {
  const journal = store.find("journal", given.id)?.data ?? given;
  const after = ticksOf(journal, id, clock) + by;
  if (after < 0 || after > clock.size) return;
  amend(journal, clock.name, { [`ticks/${id}`]: after }, after - Number(member(journal.ticks, id) ?? 0));
  const text = `**${escaped(clock.name)}**: ${after} of ${clock.size}`;
  if (isRecording()) writeIn(journal, { id: newId(), kind: "clock", text });
}

function renderFace(size: number, ticks: number): TemplateResult {
  const point = (at: number): string =>
    `${20 + 18 * Math.sin((at / size) * 2 * Math.PI)} ${20 - 18 * Math.cos((at / size) * 2 * Math.PI)}`;
  const segment = (at: number): TemplateResult =>
    svg`<path ?data-full=${at < ticks} d="M20 20L${point(at)}A18 18 0 0 1 ${point(at + 0.5)}A18 18 0 0 1 ${point(at + 1)}z" />`;
  return html`<svg viewBox="0 0 40 40" aria-hidden="true">${Array.from({ length: size }, (_, at) => segment(at))}</svg>`;
}

function editClock(journal: Journal, id = newId(), clock?: Clock): void {
  if (!clock && Object.keys(journal.clocks).length >= MOST_CLOCKS) {
    toast(`A journal may have at most ${MOST_CLOCKS} clocks.`);
    return;
  }
  openDialog(clock ? clock.name : "New clock", ({ close }) => {
    const submit = (event: SubmitEvent): void => {
      const { name, size } = fieldsOf(event);
      close();
      amend(journal, "clock", { [`clocks/${id}`]: { name: name || "Clock", size: Number(size) } });
    };
    const remove = (): void => {
      close();
      toast(
        `Removed ${clock?.name}.`,
        amend(journal, "remove a clock", { [`clocks/${id}`]: undefined, [`ticks/${id}`]: undefined }),
      );
    };
    return html`<form class="rb-stack rb-form" @submit=${submit}>
      <label class="rb-stack">Name <input class="rb-input" name="name" required maxlength=${MOST_NAME_LETTERS} autocomplete="off" .value=${clock?.name ?? ""} /></label>
      <label class="rb-stack">Segments <input class="rb-input" name="size" type="number" min="1" max=${MOST_SEGMENTS} required value=${clock?.size ?? 6} /></label>
      <div class="rb-char-buttons rb-wrap"><button class="rb-button rb-button--primary">Save</button>
        ${clock ? html`<button type="button" class="rb-button" @click=${remove}>Remove</button>` : nothing}</div>
    </form>`;
  });
}

export function renderClocks(journal: Journal): TemplateResult {
  const row = ([id, clock]: [string, Clock]): TemplateResult => {
    const ticks = ticksOf(journal, id, clock);
    return html`<li class="rb-row">
      <span class="rb-journal-clock" @click=${() => tick(journal, id, clock, 1)}>${renderFace(clock.size, ticks)}</span>
      <button type="button" class="rb-fighter-name" @click=${() => editClock(journal, id, clock)}>
        <strong>${clock.name}</strong> <small>${ticks} of ${clock.size}</small></button>
      <button type="button" class="rb-icon-button" data-counts-taps aria-label="Empty a segment of ${clock.name}" @click=${() => tick(journal, id, clock, -1)}>
        ${icon("minus")}</button>
      <button type="button" class="rb-icon-button" data-counts-taps aria-label="Fill a segment of ${clock.name}" @click=${() => tick(journal, id, clock, 1)}>
        ${icon("plus")}</button>
    </li>`;
  };
  return html`<section><header class="rb-row"><h3>Clocks</h3>
      <button type="button" class="rb-button rb-button--quiet" aria-label="New clock" @click=${() => editClock(journal)}>New</button></header>
    <ul class="rb-bare-list">${Object.entries(journal.clocks).map(row)}</ul></section>`;
}

export function editKept(journal: Journal, thing: Partial<KeptThing>, id?: string): void {
  if (!id && Object.keys(journal.kept).length >= MOST_KEPT) {
    toast(`A journal may keep at most ${MOST_KEPT} people and places.`);
    return;
  }
  openDialog(id ? (thing.name ?? "") : "Keep a person or place", ({ close }) => {
    const submit = (event: SubmitEvent): void => {
      const { name, text = "" } = fieldsOf(event);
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
  return html`<section><header class="rb-row"><h3>People and places</h3>
      <button type="button" class="rb-button rb-button--quiet" aria-label="New person or place" @click=${() => editKept(journal, {})}>New</button></header>
    <ul class="rb-bare-list">${things.map(
      ([
        id,
        { name, kind },
      ]) => html`<li class="rb-row"><button type="button" class="rb-fighter-name" @click=${() => showKept(journal, id)}>
        <span><strong>${name}</strong> <small>${kind}</small></span></button></li>`,
    )}</ul></section>`;
}
