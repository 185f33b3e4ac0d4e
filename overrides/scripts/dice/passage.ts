/** A cell or an outcome's rule, with what was rolled for it filled in. */

import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Filled, PassageTrace, TableTrace } from "../core";
import { siteUrl } from "../site";
import { columnsOf } from "./trace";

function drawnTable(slot: Filled): TableTrace | undefined {
  const last = slot.trace.at(-1);
  return slot.kind === "roll" && last?.type === "table" && last.id === slot.what.split("/").at(-1) ? last : undefined;
}

/** A nested table's own cell is used where there is one, so that its links and later rerolls show through. */
function slotContent(slot: Filled): Node | string {
  const table = drawnTable(slot);
  return (table && drawnContent(table)) ?? slot.text;
}

/** The columns are joined as the core joins them. */
export function joinedContent(table: TableTrace): DocumentFragment {
  const cells = columnsOf(table).flatMap(({ rows }) => rows.flatMap((row) => row.cells.filter(({ text }) => text)));
  const joint = cells.some(({ text }) => text.split(" ").length > 2) ? "; " : " ";
  const content = document.createDocumentFragment();
  content.append(...cells.flatMap((cell) => [joint, cellContent(cell)]).slice(1));
  return content;
}

function drawnContent(table: TableTrace): Node | undefined {
  if (table.each) return joinedContent(table);
  const cell = table.rows.length === 1 ? table.rows[0]?.cells[0] : undefined;
  return cell && cellContent(cell);
}

function cellContent(cell: PassageTrace): Node {
  const content = passageContent(cell);
  const only = content.children.length === 1 ? content.firstElementChild : null;
  if (only?.tagName === "P") content.replaceChildren(...only.childNodes);
  return content;
}

/** A bundle's HTML, which the build has sanitised, with its addresses made to work from any page. */
export function builtHtml(markup: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = markup;
  for (const name of ["href", "src"]) {
    for (const element of template.content.querySelectorAll(`[${name}]`)) {
      const address = element.getAttribute(name) ?? "";
      if (!/^([a-z][a-z\d+.-]*:|[#/])/i.test(address)) element.setAttribute(name, siteUrl(address));
    }
  }
  return template.content;
}

export function passageContent(passage: PassageTrace): DocumentFragment {
  const content = builtHtml(passage.html ?? "");
  if (passage.html === undefined) content.append(passage.text);
  for (const place of content.querySelectorAll<HTMLElement>("[data-slot]")) {
    const slot = passage.slots[Number(place.dataset.slot)];
    if (!slot) continue;
    const filled = document.createElement("span");
    filled.className = slot.kind === "roll" ? "rb-filled" : "rb-worked-out";
    filled.append(slotContent(slot));
    place.replaceWith(filled);
  }
  return content;
}

export function passageText(passage: PassageTrace): string {
  return passage.slots.length > 0 ? (passageContent(passage).textContent ?? "").trim() : passage.text;
}

export function renderPassage(passage: PassageTrace): TemplateResult {
  const draw = (): HTMLElement => {
    const box = document.createElement("div");
    box.className = "rb-passage rb-prose";
    box.append(passageContent(passage));
    return box;
  };
  // Drawing it afresh when nothing changed would take the focus from a link or a die inside it.
  return html`${guard([passage, passageText(passage)], draw)}`;
}
