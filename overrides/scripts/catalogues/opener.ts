/**
 * Shows a quick list's items beside it or over it, one alone or several compared.
 *
 * The address says what is open: `#monsters.ogre` for an item, `?_compare=monsters.ogre&_compare=monsters.troll` for a
 * comparison. A tap changes only the address, so Back, a reload and a shared link all take the same path.
 */

import { html, nothing, render, type TemplateResult } from "lit";
import { type IconName, icon } from "../common/icons";
import { toast } from "../common/toast";
import { targetId } from "../reading/address";
import { itemCard, itemName } from "../reading/item-card";
import { pinButton } from "../reading/pin-button";
import { comparison } from "./comparison";

const COMPARED = "_compare";
const MOST_COMPARED = 6;

type Row = HTMLTableRowElement;

interface List {
  element: HTMLElement;
  /** The rows that the filter leaves, in their order. */
  passing(): Row[];
  /** The page's address, with a filter that has not yet been written to it. */
  address(): URL;
  redraw(): void;
}

export class Opener {
  /** While the reader is choosing what to compare, a tap on a row picks it. */
  picking = false;
  #picked: Row[] = [];
  #open: Row[] = [];
  #body: unknown;
  /** The address that closing returns to, while it is one step back. */
  #behind: string | undefined;
  readonly #list: List;
  readonly #pane = Object.assign(document.createElement("section"), { className: "rb-pane", tabIndex: -1 });
  readonly #bar = Object.assign(document.createElement("div"), { className: "rb-picks" });

  constructor(list: List) {
    this.#list = list;
    list.element.append(this.#pane, this.#bar);
    list.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && this.#open.length && !(event.target instanceof HTMLInputElement)) this.#close();
    });
  }

  get open(): Row[] {
    return this.#open;
  }

  followAddress(): void {
    const named = (ids: string[]) =>
      [...new Set(ids)]
        .map((id) => document.getElementById(id))
        .filter(
          (row): row is Row => row instanceof HTMLTableRowElement && row.closest("rb-catalogue") === this.#list.element,
        );
    const compared = named(new URLSearchParams(location.search).getAll(COMPARED)).slice(0, MOST_COMPARED);
    const alone = named([targetId()]);
    const [before, now] = [this.#open, alone.length ? alone : compared];
    if (now.length === before.length && now.every((row, at) => row === before[at])) return;
    this.#open = now;
    this.#behind = undefined;
    if (now.length > 1) this.#picked = now;
    else if (now.length) this.picking = false;
    this.#body = now.length > 1 ? comparison(now, this.#drop) : now.map(itemCard);
    this.#list.element.dataset.open = now.length > 1 ? "several" : now.length ? "one" : "";
    for (const row of before) row.querySelector("a")?.removeAttribute("aria-current");
    for (const row of now) row.querySelector("a")?.setAttribute("aria-current", "true");
    this.draw();
    this.#pane.querySelector(".rb-pane-body")?.scrollTo(0, 0);
    // A step through history takes the focus away once it has been announced.
    setTimeout(() => {
      if (this.#open !== now || this.#pane.contains(document.activeElement)) return;
      (now.length ? this.#pane : before[0].querySelector("a"))?.focus({ preventScroll: true });
    });
  }

  /** A row that was just tapped must not move. */
  bringIntoView(row: Row): void {
    const { top, bottom } = row.getBoundingClientRect();
    const covered = this.#list.element.querySelector(".rb-filter")?.getBoundingClientRect().bottom ?? 0;
    if (bottom < Math.max(0, covered) || top > innerHeight) row.scrollIntoView({ block: "center" });
    this.#raiseList();
  }

  /** The pane starts level with the list, so a list that starts low on the screen is brought up. */
  #raiseList(): void {
    if (this.#list.element.getBoundingClientRect().top > 0) this.#list.element.scrollIntoView();
  }

  tap(row: Row): void {
    if (!this.picking) {
      if (row !== this.#open[0]) this.#go([row], "push");
    } else if (this.#picked.includes(row)) this.#pick(this.#picked.filter((other) => other !== row));
    else if (this.#picked.length < MOST_COMPARED) this.#pick([...this.#picked, row]);
    else toast(`You can compare up to ${MOST_COMPARED} at once.`);
  }

  readonly startPicking = (): void => {
    this.picking = true;
    this.#pick(this.#open);
    if (this.#open.length) this.#close();
  };

  #pick(rows: Row[]): void {
    this.#picked = rows;
    this.#list.redraw();
  }

  readonly #drop = (row: Row): void => this.#go(this.#open.filter((other) => other !== row));

  #addressOf(rows: Row[]): URL {
    const address = this.#list.address();
    address.searchParams.delete(COMPARED);
    if (rows.length > 1) for (const row of rows) address.searchParams.append(COMPARED, row.id);
    address.hash = rows.length === 1 ? rows[0].id : (this.#list.element.getAttribute("entry") ?? "");
    return address;
  }

  #go(rows: Row[], step: "push" | "replace" = "replace"): void {
    const behind = step === "replace" ? this.#behind : this.#open.length ? undefined : this.#addressOf([]).href;
    if (rows.length) this.#raiseList();
    const place = { x: 0, y: scrollY };
    if (step === "push") {
      // Left to itself, the browser would go back to the top of the list, which the address names.
      history.scrollRestoration = "manual";
      history.replaceState(place, "", this.#list.address());
      history.pushState(place, "", this.#addressOf(rows));
    } else history.replaceState(place, "", this.#addressOf(rows));
    // The theme, too, must hear where the page now is, or it mistakes the next link for a repeat of the last.
    dispatchEvent(new PopStateEvent("popstate", { state: place }));
    this.#behind = behind;
  }

  /** Closing undoes the step that opening took, so that Back does not open the item again. */
  readonly #close = (): void => {
    const isOneStep = this.#behind === this.#addressOf([]).href;
    this.#behind = undefined;
    if (isOneStep) history.back();
    else this.#go([]);
  };

  draw(): void {
    const [open, picked] = [this.#open, this.picking ? this.#picked : []];
    const { element } = this.#list;
    element.toggleAttribute("data-picking", this.picking);
    for (const row of element.querySelectorAll("tr[data-picked]")) row.removeAttribute("data-picked");
    for (const row of picked) row.toggleAttribute("data-picked", true);
    this.#pane.hidden = !open.length;
    this.#pane.ariaLabel = open.map(itemName).join(", ");
    render(open.length ? this.#drawPane(open) : nothing, this.#pane);
    this.#bar.hidden = !this.picking || open.length > 0;
    render(this.#bar.hidden ? nothing : this.#drawPicks(picked), this.#bar);
  }

  #drawPane(open: Row[]): TemplateResult {
    const button = (picture: IconName, label: string, press: () => void, disabled = false) =>
      html`<button type="button" class="rb-icon-button" aria-label=${label} ?disabled=${disabled} data-counts-taps
        @click=${press}>${icon(picture)}</button>`;
    const [row, alone, passing] = [open[0], open.length === 1, this.#list.passing()];
    const at = passing.indexOf(row);
    const turn = (picture: IconName, label: string, to?: Row) =>
      button(picture, label, () => to && this.#go([to]), !to);
    return html`<div class="rb-pane-head rb-row">
        <h2>${alone ? itemName(row) : `${open.length} side by side`}</h2>
        ${alone ? pinButton(`${this.#list.element.getAttribute("game")}/${row.id}`, itemName(row)) : nothing}
        <button type="button" class="rb-icon-button" aria-label="Close" @click=${this.#close}>${icon("close")}</button>
      </div>
      <div class="rb-pane-body" tabindex="0" role="group" aria-label=${alone ? "Item" : "Comparison"}>${this.#body}</div>
      <div class="rb-pane-foot rb-row">
        ${alone ? [turn("left", "Previous item", passing[at - 1]), turn("right", "Next item", passing[at + 1])] : nothing}
        <button type="button" class="rb-button rb-button--quiet" @click=${this.startPicking}>${alone ? "Compare with…" : "Add another…"}</button>
      </div>`;
  }

  #drawPicks(picked: Row[]): TemplateResult {
    const stop = () => {
      this.picking = false;
      this.#pick([]);
    };
    const compare = () => {
      this.picking = false;
      this.#go(picked, "push");
    };
    return html`<p role="status">${picked.map(itemName).join(", ") || "Tap the items to compare."}${picked.length === 1 ? ", and which other?" : ""}</p>
      <button type="button" class="rb-button rb-button--primary" ?disabled=${picked.length < 2} @click=${compare}>Compare${picked.length > 1 ? ` ${picked.length}` : ""}</button>
      <button type="button" class="rb-button" @click=${stop}>Cancel</button>`;
  }
}
