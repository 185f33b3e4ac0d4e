/** A journal's clocks. */

import { html, nothing, svg, type TemplateResult } from "lit";
import { store } from "../characters/keeping/store";
import {
  type Clock,
  type Journal,
  MOST_CLOCKS,
  MOST_NAME_LETTERS,
  MOST_SEGMENTS,
  ticksOf,
} from "../characters/keeping/table-records";
import { openDialog } from "../common/dialog";
import { icon } from "../common/icons";
import { newId } from "../common/ids";
import { member } from "../common/json";
import { toast } from "../common/toast";
import { submitted } from "../forms/plain-forms";
import { escaped } from "./markdown";
import { amend, isRecording, writeIn } from "./writing";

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
      const { name, size } = submitted(event);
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
      <span class="rb-journal-clock" data-counts-taps @click=${() => tick(journal, id, clock, 1)}>${renderFace(clock.size, ticks)}</span>
      <button type="button" class="rb-fighter-name" @click=${() => editClock(journal, id, clock)}>
        <strong>${clock.name}</strong> <small>${ticks} of ${clock.size}</small></button>
      <button type="button" class="rb-icon-button" data-counts-taps aria-label="Empty a segment of ${clock.name}" @click=${() => tick(journal, id, clock, -1)}>
        ${icon("minus")}</button>
      <button type="button" class="rb-icon-button" data-counts-taps aria-label="Fill a segment of ${clock.name}" @click=${() => tick(journal, id, clock, 1)}>
        ${icon("plus")}</button>
    </li>`;
  };
  return html`<section><header class="rb-row"><h3>Clocks</h3>
      <button type="button" class="rb-button" aria-label="New clock" @click=${() => editClock(journal)}>New</button></header>
    <ul class="rb-bare-list">${Object.entries(journal.clocks).map(row)}</ul></section>`;
}
