/** `<rb-studio-grid>`: a table or a catalogue as a spreadsheet shows it. */

import { html, nothing, type TemplateResult } from "lit";
import { askName, openDialog } from "../../common/dialog";
import { LightElement } from "../../common/element";
import { icon } from "../../common/icons";
import { same } from "../../common/json";
import { toast } from "../../common/toast";
import type { KeyPath } from "../../core";
import { box, iconButton, typed } from "../controls";
import { TOO_LATE_TO_UNDO } from "../sentences";
import { withIdFromName } from "./catalogue-grid";
import type { Form } from "./fields";
import { difference, type Grid, gridOf, pastedRows } from "./grids";
import { isNumbered, renumbered } from "./table-grid";
import { membersOf, moved, type Place, pairsOf, under, type Value, withValue } from "./values";

const ROWS_AT_ONCE = 25;

export class GridElement extends LightElement {
  static override properties = { place: {}, form: {}, first: { state: true }, sought: { state: true } };
  declare place: Place;
  declare form: Form;
  /** Has Python read pasted rows as the whole grid. */
  declare replace: (rows: string[][]) => void;
  declare openItem: (id: string) => void;
  /** Until it has been touched, a new grid holds only examples. */
  isUntouched = false;
  private first = 0;
  private sought = "";

  get #section(): string {
    return String(this.place.path[0]);
  }

  #at(path: KeyPath): Place {
    return path.reduce((place, step) => (typeof step === "number" ? place.member(step) : place.key(step)), this.place);
  }

  #change(entry: Value | undefined): void {
    if (entry === undefined) return;
    const [path, value] = difference(this.place.value, entry);
    this.isUntouched = false;
    this.#at(path).set(value);
  }

  #changeWithUndo(said: string, entry: Value): void {
    const before = this.place.value;
    this.#change(entry);
    toast(said, () => (same(this.place.value, entry) ? this.#change(before) : toast(TOO_LATE_TO_UNDO)));
  }

  #takeAway(what: string, entry: Value): void {
    this.#changeWithUndo(`Removed ${what}.`, entry);
  }

  #paste(event: ClipboardEvent, row: number, column: number): void {
    const rows = pastedRows(event.clipboardData?.getData("text/plain") ?? "");
    const isProse =
      this.#section === "catalogues" && column === gridOf(this.#section, this.place.value).headings.length - 1;
    if (rows.every((cells) => cells.length === 1) && (rows.length === 1 || isProse)) return;
    event.preventDefault();
    if (rows.length > 1 && (row < 0 || this.isUntouched)) {
      this.replace(rows);
      return;
    }
    let entry = this.place.value;
    const grid = (): Grid => gridOf(this.#section, entry);
    for (const [down, cells] of rows.entries()) {
      const at = Math.max(row, 0) + down;
      if (at === grid().size) entry = grid().withRow(column === 0 ? cells[0] : undefined);
      while (column + cells.length > grid().headings.length)
        entry = grid().withColumn(`Column ${grid().headings.length + 1}`);
      for (const [across, text] of cells.entries()) entry = grid().withCell(at, column + across, text) ?? entry;
    }
    this.#changeWithUndo(`Pasted ${rows.length} ${rows.length > 1 ? "rows" : "row"}.`, entry);
  }

  #askForRows(): void {
    openDialog("Paste rows", ({ close }) => {
      const submit = (event: SubmitEvent): void => {
        event.preventDefault();
        close();
        this.replace(pastedRows(String(new FormData(event.target as HTMLFormElement).get("rows"))));
      };
      return html`<form class="rb-st-dialog" @submit=${submit}>
        <p>Copy cells in your spreadsheet, with their headings, and paste them here. They replace the rows that are there.</p>
        <textarea class="rb-input" name="rows" rows="8" aria-label="Rows" required></textarea>
        <button class="rb-button rb-button--primary">Use these rows</button>
      </form>`;
    })
      .element.querySelector("textarea")
      ?.focus();
  }

  async #addRow(grid: Grid, column = Number(isNumbered(this.place.value))): Promise<void> {
    this.#change(grid.withRow());
    [this.sought, this.first] = ["", grid.size - (grid.size % ROWS_AT_ONCE)];
    // The form draws first, and hands this grid its new value.
    await (this.closest("rb-studio-form") as LightElement).updateComplete;
    await this.updateComplete;
    this.#focus(grid.size, column);
  }

  #focus(row: number, column: number): void {
    this.querySelector<HTMLTextAreaElement>(`[data-cell="${row} ${column}"] textarea`)?.select();
    this.querySelector<HTMLTextAreaElement>(`[data-cell="${row} ${column}"] textarea`)?.focus();
  }

  /** Enter goes down, as in a spreadsheet. */
  #onKey({ key, shiftKey, isComposing }: KeyboardEvent, grid: Grid, row: number, column: number): void {
    if (key !== "Enter" || shiftKey || isComposing) return;
    if (row + 1 < grid.size) this.#focus(row + 1, column);
    else if (grid.cell(row, column)) void this.#addRow(grid, column);
  }

  #heading(grid: Grid, heading: string, column: number): TemplateResult {
    const [first, end] = grid.own;
    if (column < first || column >= end)
      return html`<th scope="col"><span class="rb-st-heading">${heading}</span></th>`;
    const rename = (text: string) => text.trim() && this.#change(grid.withHeading(column, text));
    const remove = () => this.#takeAway(`the column ${heading}`, grid.withoutColumn(column));
    const mayGo = this.#section === "catalogues" || end - first > 1;
    // The button shows while the heading has the focus, which Safari would take from it at the press.
    const button = html`<button type="button" class="rb-button" aria-label="Remove the column ${heading}"
      @mousedown=${(event: Event) => event.preventDefault()} @click=${remove}>Remove</button>`;
    return html`<th scope="col" @paste=${(event: ClipboardEvent) => this.#paste(event, -1, column)}>
      ${box(heading, `Heading of column ${column + 1}`, false, rename)}${mayGo ? button : nothing}</th>`;
  }

  #row(grid: Grid, row: number): TemplateResult {
    const path = grid.rowPath(row);
    const [place, all] = [this.#at(path), under(this.place.value, String(path[0]))];
    const words = this.form.faultsAt(place, true).map(({ word }) => word);
    const [pairs, members] = [pairsOf(all), membersOf(all) ?? []];
    const up = () => this.#at(path.slice(0, 1)).set({ members: moved(members, row, row - 1) });
    const cell = (heading: string, column: number): TemplateResult => {
      const text = grid.cell(row, column);
      const set = (now: string) => this.#change(grid.withCell(row, column, now));
      return html`<td data-cell="${row} ${column}" @paste=${(event: ClipboardEvent) => this.#paste(event, row, column)}
        @keydown=${(event: KeyboardEvent) => this.#onKey(event, grid, row, column)}
        @focusout=${() => column === 0 && this.#change(withIdFromName(this.place.value, row))}>
        ${box(
          text,
          `${heading}, row ${row + 1}`,
          words.some((word) => text.includes(word)),
          set,
        )}</td>`;
    };
    const faults = this.form.faults(place);
    return html`<tr>${grid.headings.map(cell)}<td><span class="rb-row">
        ${this.#section === "catalogues" ? iconButton(`Open ${grid.cell(row, 0)}`, "right", () => this.openItem(String(path[1]))) : nothing}
        ${iconButton(`Remove row ${row + 1}`, "close", () => this.#takeAway(`row ${row + 1}`, withValue(this.place.value, path, null)))}
        ${row > 0 && !pairs ? iconButton(`Move row ${row + 1} up`, "up", up) : nothing}
      </span></td></tr>
      ${faults === nothing ? nothing : html`<tr><td colspan=${grid.headings.length + 1}>${faults}</td></tr>`}`;
  }

  protected override render(): TemplateResult {
    const grid = gridOf(this.#section, this.place.value);
    const sought = this.sought.toLowerCase();
    const holds = (row: number) =>
      grid.headings.some((_, column) => grid.cell(row, column).toLowerCase().includes(sought));
    const rows = [...Array(grid.size).keys()].filter((row) => !sought || holds(row));
    const first = Math.min(this.first, Math.max(0, rows.length - 1 - ((rows.length - 1) % ROWS_AT_ONCE)));
    const button = (label: unknown, tap: () => unknown) =>
      html`<button type="button" class="rb-button" @click=${tap}>${label}</button>`;
    const seek = (event: Event) => ([this.sought, this.first] = [typed(event), 0]);
    const paging = html`<div class="rb-wrap rb-st-buttons">
      <input type="search" class="rb-input" aria-label="Find a row" placeholder="Find a row" .value=${this.sought} @input=${seek} />
      <span class="rb-quiet">${Math.min(first + 1, rows.length)} to ${Math.min(first + ROWS_AT_ONCE, rows.length)} of ${rows.length}</span>
      <span data-counts-taps>${iconButton("Earlier rows", "left", () => (this.first = Math.max(0, first - ROWS_AT_ONCE)))}
      ${iconButton("Later rows", "right", () => (this.first = first + ROWS_AT_ONCE))}</span></div>`;
    return html`${grid.size > ROWS_AT_ONCE ? paging : nothing}
      <div class="rb-st-grid" data-section=${this.#section} ?data-numbered=${isNumbered(this.place.value)}><table>
        <thead><tr>${grid.headings.map((heading, column) => this.#heading(grid, heading, column))}<td></td></tr></thead>
        <tbody>${rows.slice(first, first + ROWS_AT_ONCE).map((row) => this.#row(grid, row))}</tbody>
      </table></div>
      <div class="rb-wrap rb-st-buttons">
        ${button(html`${icon("plus")} ${this.#section === "tables" ? "Add a row" : "Add an item"}`, () => this.#addRow(grid))}
        ${button(html`${icon("plus")} Add a column`, async () => this.#change(grid.withColumn(await askName("New column", "Add"))))}
        ${button("Paste rows", () => this.#askForRows())}
        ${
          this.#section === "tables"
            ? html`<label class="rb-row"><input type="checkbox" .checked=${isNumbered(this.place.value)}
              @change=${() => this.#takeAway("the old numbering", renumbered(this.place.value))} /> Choose the dice and numbers myself</label>`
            : nothing
        }
      </div>`;
  }
}
