/** A modal panel, which rises from the foot of a phone and is centred on anything larger. */

import { html, render, type TemplateResult } from "lit";
import { icon } from "./icons";
import { showOverlay } from "./overlays";
import { betweenPresses } from "./press";
import type { Watched } from "./watched";

export interface Dialog {
  element: HTMLDialogElement;
  close(): void;
  redraw(): void;
}

export function openDialog(title: string, body: (dialog: Dialog) => unknown, watched: Watched[] = []): Dialog {
  const element = Object.assign(document.createElement("dialog"), { className: "rb-char-dialog rb-char" });
  const close = (): void => element.close();
  const frame = (): TemplateResult => html`<header>
      <h2 tabindex="-1" autofocus>${title}</h2>
      <button type="button" class="rb-icon-button" aria-label="Close" @click=${close}>${icon("close")}</button>
    </header>
    <div class="rb-char-dialog-body">${body(dialog)}</div>`;
  const draw = (): void => void render(frame(), element);
  const redraw = (): void => betweenPresses(draw);
  const dialog = { element, close, redraw };
  const stops = watched.map((source) => source.watch(redraw));
  let pressedOutside = false;

  element.setAttribute("aria-label", title);
  // A drag that selects text may end on the backdrop, so the press must begin there too.
  element.addEventListener("pointerdown", (event) => {
    pressedOutside = event.target === element;
  });
  element.addEventListener("click", (event) => pressedOutside && event.target === element && close());
  element.addEventListener("close", () => {
    for (const stop of stops) stop();
    element.remove();
  });
  draw();
  document.body.append(element);
  showOverlay(element);
  return dialog;
}

/** Resolves with the name, or never if the player thinks better of it. */
export function askName(title: string, verb: string, name = ""): Promise<string> {
  return new Promise((resolve) => {
    const { element } = openDialog(title, ({ close }) => {
      const submit = (event: SubmitEvent): void => {
        event.preventDefault();
        close();
        resolve(String(new FormData(event.target as HTMLFormElement).get("name")).trim());
      };
      return html`<form class="rb-char-add" @submit=${submit}>
        <input class="rb-input" name="name" aria-label="Name" placeholder="Name" required maxlength="200" .value=${name}
          autocomplete="off" />
        <button class="rb-button rb-button--primary">${verb}</button>
      </form>`;
    });
    element.querySelector("input")?.select();
  });
}
