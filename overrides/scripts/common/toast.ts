/** A line at the foot of the window that says what just happened, and goes by itself. */

import { html, nothing, render } from "lit";
import { betweenPresses } from "./press";

const SHOWN_MS = 7000;

// A screen reader announces a change only in a region that was there before it.
const region = Object.assign(document.createElement("div"), { className: "rb-toast", ariaLive: "polite" });
document.body.append(region);
let offersUndo = false;
let timer: number | undefined;
let content: unknown = nothing;

const draw = (): void => void render(content, region);

function show(text: string, control: unknown): void {
  offersUndo = false;
  content = html`<div><span>${text}</span>${control}</div>`;
  betweenPresses(draw);
  clearTimeout(timer);
  timer = setTimeout(() => region.matches(":focus-within") || hideToast(), SHOWN_MS);
}

export function hideToast(): void {
  [content, offersUndo] = [nothing, false];
  betweenPresses(draw);
}

/** Any other news stays. */
export function withdrawUndo(): void {
  if (offersUndo) hideToast();
}

export function toast(text: string, undo?: () => void): void {
  const takeBack = (): void => {
    hideToast();
    undo?.();
  };
  show(text, undo ? html`<button type="button" class="rb-button" @click=${takeBack}>Undo that</button>` : nothing);
  offersUndo = undo !== undefined;
}

export function toastWithLink(text: string, label: string, href: string): void {
  // The link must stay in the page until its click has been handled.
  show(text, html`<a class="rb-button" href=${href} @click=${() => setTimeout(hideToast)}>${label}</a>`);
}
