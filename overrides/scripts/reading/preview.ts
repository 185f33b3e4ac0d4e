/** An entry shown over the page, so that following a link does not lose one's place or one's sheet. */

import { html, nothing, render, type TemplateResult } from "lit";
import { icon } from "../common/icons";
import { showOverlay } from "../common/overlays";
import { betweenPresses } from "../common/press";
import { navigate } from "../site";
import { type Fetched, fetchEntry } from "./entries";
import { addPinButtons, pinButton } from "./pin-button";

interface Step {
  href: string;
  fetched?: Fetched;
}

const MARGIN_PX = 12;
const dialog = Object.assign(document.createElement("dialog"), { className: "rb-preview", tabIndex: -1 });
/** Takes a tap outside the preview, which would otherwise also press what lies beneath. The page still scrolls. */
const cover = Object.assign(document.createElement("div"), { className: "rb-preview-cover", onclick: closePreview });
/** The previews that led to this one, for stepping back. */
let trail: Step[] = [];
let opener: HTMLElement | undefined;

/** Show "game/id". `href` is the way on if it cannot be fetched; `link` is what was tapped. */
export async function preview(entry: string, href: string, link?: HTMLElement): Promise<void> {
  const step: Step = { href };
  const onward = dialog.open && link !== undefined && dialog.contains(link);
  trail = onward ? [...trail, step] : [step];
  if (!onward) open(link);
  draw();
  step.fetched = await fetchEntry(entry, href);
  if (typeof step.fetched !== "string") addPinButtons(step.fetched.body);
  betweenPresses(() => trail.at(-1) === step && draw());
}

function open(link: HTMLElement | undefined): void {
  dialog.close();
  opener = link ?? (document.activeElement as HTMLElement);
  document.body.append(cover, dialog);
  placeBeside(link);
  // The dice tray must stay usable, so the preview is modal only when it has to rise above another dialog.
  showOverlay(dialog, { modal: Boolean(link?.closest("dialog:modal")), close: closePreview });
}

export function closePreview(): void {
  if (!dialog.open) return;
  const hadFocus = dialog.contains(document.activeElement);
  dialog.close();
  trail = [];
  render(nothing, dialog);
  if (hadFocus) opener?.focus({ preventScroll: true });
}

/** On the roomier side of the link, which stays in view. A narrow window ignores this and uses its foot. */
function placeBeside(link: HTMLElement | undefined): void {
  const box = link?.getBoundingClientRect() ?? new DOMRect(innerWidth / 2, 64);
  const below = innerHeight - box.bottom > box.top - 56;
  const room = below ? innerHeight - box.bottom : box.top - 56;
  dialog.style.setProperty("--middle", `${box.left + box.width / 2}px`);
  dialog.style.setProperty("--top", below ? `${box.bottom + MARGIN_PX / 2}px` : "auto");
  dialog.style.setProperty("--bottom", below ? "auto" : `${innerHeight - box.top + MARGIN_PX / 2}px`);
  dialog.style.setProperty("--room", `${room - 2 * MARGIN_PX}px`);
}

function stepBack(): void {
  trail.pop();
  draw();
}

function goOn(event: MouseEvent): void {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation();
  const { href } = event.currentTarget as HTMLAnchorElement;
  closePreview();
  navigate(href);
}

function body(fetched: Fetched | undefined): TemplateResult | HTMLElement {
  if (!fetched) return html`<p class="rb-quiet">Loading…</p>`;
  if (fetched === "gone") return html`<p>This is no longer in the rules.</p>`;
  return fetched === "unreachable" ? html`<p>This could not be loaded. Check the connection.</p>` : fetched.body;
}

function draw(): void {
  const { href, fetched } = trail.at(-1) as Step;
  const found = typeof fetched === "object" ? fetched : undefined;
  dialog.ariaLabel = found ? `Preview of ${found.name}` : "Preview";
  render(
    html`<div class="rb-preview-head rb-row">
        ${
          trail.length > 1
            ? html`<button type="button" class="rb-icon-button" aria-label="Back" @click=${stepBack}>${icon("back")}</button>`
            : nothing
        }
        <div>
          <h2>${found?.name ?? "Preview"}</h2>
          <p>${found?.gameName}</p>
        </div>
        ${found ? pinButton(found.entry, found.name) : nothing}
        <button type="button" class="rb-icon-button" aria-label="Close preview" @click=${closePreview}>${icon("close")}</button>
      </div>
      <div class="rb-preview-body rb-prose" tabindex="0" role="group" aria-label="Entry" aria-busy=${!fetched}>${body(fetched)}</div>
      <a class="rb-preview-onward rb-row" href=${found?.href ?? href} @click=${goOn}>Open the full page ${icon("onward")}</a>`,
    dialog,
  );
  const frame = dialog.querySelector(".rb-preview-body") as HTMLElement;
  frame.scrollTo(0, 0);
  // An entry that does not fit beside its link takes the height of the window.
  dialog.removeAttribute("data-tall");
  dialog.toggleAttribute("data-tall", frame.scrollHeight > frame.clientHeight);
  dialog.focus({ preventScroll: true });
}

function onClick(event: MouseEvent): void {
  if (!(event.target instanceof Element)) return;
  const link = event.target.closest<HTMLAnchorElement>("a.rb-link[data-entry]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) {
    // The theme's instant navigation listens further down, and would follow the link.
    event.preventDefault();
    event.stopPropagation();
    void preview(link.dataset.entry as string, link.href, link);
  } else if (event.target === dialog || !event.target.closest(".rb-preview, rb-tray, .rb-toast")) {
    closePreview();
  }
}

function onKey(event: KeyboardEvent): void {
  if (event.key !== "Escape" || !dialog.open || (event.target as Element).closest("rb-tray, rb-search dialog")) return;
  event.preventDefault();
  event.stopPropagation();
  closePreview();
}

export function previewLinks(): void {
  document.addEventListener("click", onClick, { capture: true });
  document.addEventListener("keydown", onKey, { capture: true });
}
