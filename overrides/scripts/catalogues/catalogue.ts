/** `<rb-catalogue>`: sorts and filters the table inside it, by moving and hiding the rows that are already there. */

import { html, nothing, render } from "lit";
import { grouped } from "../common/counts";
import { untilNear } from "../common/nearing";
import type { CatalogueField } from "../core";
import { targetId } from "../reading/address";
import { entryName } from "../reading/entries";
import { unfold } from "../reading/item-card";
import { preview } from "../reading/preview";
import { sitePath } from "../site";
import { renderControls } from "./controls";
import { Filter } from "./filter";
import { type Column, type Item, readColumns, readItems } from "./items";
import { Opener } from "./opener";
import { renderSummary } from "./summary";
import { tellHiddenValues } from "./told";

/** Laying out rows is what takes the time, so a long list is shown a part at a time. */
const ROWS_AT_A_TIME = 100;
/** A quick list lays out only the rows that are on the screen. */
const QUICK_ROWS_AT_A_TIME = 500;
/** A list this short is read at a glance, and filters would outweigh it. */
const FEWEST_TO_FILTER = 6;
/** Safari refuses more than a hundred changes of address in ten seconds. */
const ADDRESS_DELAY_MS = 200;

export class Catalogue extends HTMLElement {
  #items: Item[] = [];
  /** A quick list has its rows in several. */
  #runs: HTMLTableSectionElement[] = [];
  #ordered: Item[] = [];
  #passing: Item[] = [];
  /** The words were looked for in the whole of each item. */
  #inText = false;
  #opener: Opener | undefined;
  #columns: Column[] = [];
  #filter = new Filter("", []);
  #orderedBy = "";
  #limit = 0;
  #open = false;
  /** The item that the address points at, shown whatever the filter says until the reader changes it. */
  #linked: Item | undefined;
  #addressTimer: number | undefined;
  #head: HTMLElement | undefined;
  #foot: HTMLElement | undefined;

  connectedCallback(): void {
    // A filter in the address must hold on paper, wherever the reader is.
    const near = location.search.includes(this.getAttribute("entry") ?? "") ? undefined : untilNear(this);
    if (near) void near.then(() => this.#begin());
    else this.#begin();
  }

  #begin(): void {
    const table = this.querySelector("table");
    if (this.#head || !table?.tHead) return;
    const fields: CatalogueField[] = JSON.parse(this.dataset.fields ?? "[]");
    this.#runs = [...table.tBodies];
    const rows = this.#runs.flatMap((run) => [...run.rows]);
    this.#items = readItems(rows, fields, this.#isQuick);
    this.#limit = this.#atATime;
    this.#ordered = this.#items;
    this.#columns = readColumns(this.#items, fields);
    this.#filter = new Filter(this.getAttribute("entry") ?? "", this.#columns);
    this.#head = Object.assign(document.createElement("div"), { className: "rb-filter" });
    this.#foot = Object.assign(document.createElement("div"), { className: "rb-filter-more" });
    this.prepend(this.#head);
    this.append(this.#foot);
    this.#prepare(table);
    if (this.#isQuick) this.#prepareOpening(table);
    this.followAddress();
  }

  /** A copy in an embed, a preview or a pin keeps its filter to itself. */
  get #ownsAddress(): boolean {
    return this.closest(".rb-entry")?.id === this.getAttribute("entry");
  }

  get #isQuick(): boolean {
    return this.hasAttribute("data-quick");
  }

  get #atATime(): number {
    return this.#isQuick ? QUICK_ROWS_AT_A_TIME : ROWS_AT_A_TIME;
  }

  followAddress(): void {
    if (!this.#head) return;
    if (this.#ownsAddress) {
      clearTimeout(this.#addressTimer);
      this.#filter.read(new URLSearchParams(location.search));
      const id = targetId();
      this.#linked = id ? this.#items.find((item) => item.row.id === id) : undefined;
    }
    this.#opener?.followAddress();
    this.#show();
    const row = this.#linked?.row;
    if (row && this.#opener) this.#opener.bringIntoView(row);
    else row?.scrollIntoView({ block: "center" });
    if (this.#ownsAddress && this.#filter.describe() && targetId() === this.getAttribute("entry")) this.#landOnList();
  }

  /** On paper, a quick list is the stat blocks of its items. */
  unfoldForPrint(): void {
    for (const { row } of this.#passing) unfold(row);
  }

  #prepareOpening(table: HTMLTableElement): void {
    if (this.#ownsAddress)
      this.#opener = new Opener({
        element: this,
        passing: () => this.#passing.map(({ row }) => row),
        address: () => this.#address(),
        redraw: () => this.#show(),
      });
    table.addEventListener("click", (event) => {
      const row = event.target instanceof Element ? event.target.closest<HTMLTableRowElement>("tbody > tr") : null;
      const link = row?.querySelector("a");
      if (!row || !link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      if (this.#opener) this.#opener.tap(row);
      else
        void preview(`${this.getAttribute("game")}/${this.getAttribute("entry")}.${row.dataset.item}`, link.href, link);
    });
  }

  /** The address names the entry, whose text may fill a phone's screen; whoever sent it meant the items. */
  #landOnList(): void {
    const land = () =>
      requestAnimationFrame(() => {
        const top = this.getBoundingClientRect().top;
        const entryTop = this.closest(".rb-entry")?.getBoundingClientRect().top ?? top;
        if (entryTop >= 0 && entryTop < innerHeight / 2 && top > innerHeight / 2) this.scrollIntoView();
      });
    // Until the page has loaded, the browser goes on scrolling to the entry.
    if (document.readyState === "complete") land();
    else addEventListener("load", land, { once: true });
  }

  #prepare(table: HTMLTableElement): void {
    const headings = [...(table.tHead?.rows[0].cells ?? [])];
    if (table.matches(".rb-grid")) {
      this.toggleAttribute("data-many-columns", headings.length > (table.querySelector(".rb-item-text") ? 2 : 3));
      const labels = headings.map((heading) => heading.textContent?.trim() ?? "");
      for (const { row } of this.#items)
        for (const [at, cell] of [...row.cells].entries()) cell.dataset.label = labels[at];
    }
    for (const [at, heading] of headings.entries()) {
      const key = at ? this.#columns.find(({ field }) => field && field.id === heading.dataset.field)?.key : "name";
      if (!key) continue;
      const button = Object.assign(document.createElement("button"), { type: "button", className: "rb-sort" });
      button.toggleAttribute("data-counts-taps", true);
      button.append(...heading.childNodes);
      button.addEventListener("click", () => this.#change(() => this.#sortBy(key)));
      heading.append(button);
      heading.dataset.sort = key;
    }
  }

  /** Lowest first, then highest first, then as in the book. */
  #sortBy(key: string): void {
    const turns = [key, `-${key}`, ""];
    this.#filter.sort = turns[turns.indexOf(this.#filter.sort) + 1] ?? key;
  }

  readonly #change = (change: () => void): void => {
    change();
    this.#limit = this.#atATime;
    if (!this.#opener) this.#linked = undefined;
    this.#keepingFilterInView(() => this.#show());
    if (!this.#ownsAddress) return;
    const page = sitePath(location.href);
    clearTimeout(this.#addressTimer);
    this.#addressTimer = window.setTimeout(
      () => page === sitePath(location.href) && history.replaceState(history.state, "", this.#address()),
      ADDRESS_DELAY_MS,
    );
  };

  /** A quick list's filter can be used from far down the list, and its answer starts at the top. */
  #keepingFilterInView(redraw: () => void): void {
    const isStuck =
      this.#opener && this.#head && this.#head.getBoundingClientRect().top > this.getBoundingClientRect().top + 16;
    redraw();
    if (isStuck) this.scrollIntoView();
  }

  #address(): URL {
    const address = new URL(location.href);
    this.#filter.write(address.searchParams);
    // Whoever is sent this address should land on the list.
    address.hash = this.#linked?.row.id ?? this.getAttribute("entry") ?? "";
    return address;
  }

  #show(): void {
    this.#sortRows();
    const filter = this.#filter;
    if (this.#isQuick) tellHiddenValues(this, this.#items, this.#columns, filter);
    const inRows = filter.select(this.#ordered);
    this.#inText = filter.inText || (this.#isQuick && !inRows.length);
    this.#passing = this.#inText === filter.inText ? inRows : filter.select(this.#ordered, true);
    const passing = this.#passing;
    const [onShow, held] = [new Set(passing.slice(0, this.#limit)), new Set(passing)];
    for (const item of this.#items) {
      const linked = item === this.#linked;
      const state = linked || onShow.has(item) ? undefined : held.has(item) ? "later" : "filtered";
      if (item.row.dataset.out !== state) {
        if (state) item.row.dataset.out = state;
        else delete item.row.dataset.out;
      }
      item.row.classList.toggle("rb-linked-item", linked);
    }
    for (const run of this.#runs.slice(1)) {
      run.style.setProperty("--rb-rows", String([...run.rows].filter((row) => !row.dataset.out).length));
    }
    this.#draw(passing.length, this.#linked !== undefined && !held.has(this.#linked));
    this.#opener?.draw();
  }

  #sortRows(): void {
    const { sort } = this.#filter;
    if (sort === this.#orderedBy) return;
    this.#orderedBy = sort;
    this.#ordered = this.#filter.order(this.#items);
    const places = this.#runs.flatMap((run) => [...run.rows].map(() => run));
    for (const [at, { row }] of this.#ordered.entries()) places[at].append(row);
    for (const heading of this.querySelectorAll<HTMLElement>("th[data-sort]")) {
      const key = heading.dataset.sort;
      heading.ariaSort = sort === key ? "ascending" : sort === `-${key}` ? "descending" : null;
    }
  }

  #draw(passing: number, linkedIsOut: boolean): void {
    const [filter, all] = [this.#filter, this.#items.length];
    const controls = renderControls({
      name: this.dataset.name ?? entryName(this.closest(".rb-entry") ?? this),
      filter,
      columns: this.#columns,
      open: this.#open,
      change: this.#change,
      toggleOpen: () => {
        this.#open = !this.#open;
        this.#keepingFilterInView(() => this.#show());
      },
    });
    const clear = () => {
      this.#change(() => filter.clear());
      this.querySelector<HTMLElement>(".rb-filter-bar button")?.focus();
    };
    const opener = this.#opener;
    const summary = renderSummary({
      filter,
      passing,
      all,
      besides: linkedIsOut ? (opener ? "that is open" : "that you followed a link to") : undefined,
      inText: this.#inText,
      clear,
      searchText: this.#isQuick ? () => this.#change(() => Object.assign(filter, { inText: true })) : undefined,
      compare: opener && !this.#open && !opener.picking && !opener.open.length ? opener.startPicking : undefined,
    });
    render(all >= FEWEST_TO_FILTER || filter.isNarrowed ? [controls, summary] : nothing, this.#head as HTMLElement);
    const more = (limit: number, label: string) => {
      const showMore = () => {
        this.#limit = limit;
        this.#show();
      };
      return html`<button type="button" class="rb-button" @click=${showMore}>${label}</button>`;
    };
    const [left, part] = [passing - this.#limit, this.#atATime];
    render(
      [
        left > part ? more(this.#limit + part, `Show ${part} more`) : nothing,
        left > 0 ? more(all, `Show all ${grouped(passing)}`) : nothing,
      ],
      this.#foot as HTMLElement,
    );
  }
}
