/** `<rb-studio-words>`: a box for a rule's text, which completes links and takes pictures. */

import { startCompletion } from "@codemirror/autocomplete";
import { EditorView } from "@codemirror/view";
import { html, render } from "lit";
import { toast } from "../../common/toast";
import { completeLink } from "../text/completions";
import { basics, fromOutside, showText, underline } from "../text/editor";
import type { Workshop } from "../workshop";
import { slug, unused } from "./values";

export interface Words {
  workshop: Workshop;
  game: string;
  label: string;
  text: string;
  /** To underline. */
  faulty: string[];
  hasTools: boolean;
  set(text: string): void;
}

const PICTURE = /\.(png|jpe?g|gif|webp|avif|svg)$/i;
export const MOST_PICTURE_BYTES = 10_000_000;

export class TextBoxElement extends HTMLElement {
  #view: EditorView | undefined;
  #words!: Words;
  #underlined = "";

  set words(words: Words) {
    this.#words = words;
    this.#view ??= this.#open();
    showText(this.#view, words.text);
    const marks = words.faulty.flatMap((word) => {
      const from = Math.max(words.text.indexOf(`[[${word}`) + 2, words.text.indexOf(word));
      return word && words.text.includes(word)
        ? [{ from, to: from + word.length, severity: "error" as const, message: "See below." }]
        : [];
    });
    if (String(words.faulty) !== this.#underlined) underline(this.#view, marks);
    this.#underlined = String(words.faulty);
  }

  #open(): EditorView {
    const takePictures = (event: Event, files: FileList | undefined, at?: number | null): boolean => {
      const pictures = [...(files ?? [])].filter(({ name }) => PICTURE.test(name));
      if (pictures.length > 0) {
        event.stopPropagation();
        void this.#addPictures(pictures, at);
      }
      // Any other file is for the studio to import, and not for CodeMirror to paste.
      return Boolean(files?.length);
    };
    const extensions = [
      basics(this.#words.label, (context) => completeLink(context, this.#words.workshop.game(this.#words.game)), this),
      EditorView.contentAttributes.of({ spellcheck: "true", autocorrect: "on", autocapitalize: "sentences" }),
      EditorView.domEventHandlers({
        drop: (event, view) => takePictures(event, event.dataTransfer?.files, view.posAtCoords(event)),
        paste: (event) =>
          !event.clipboardData?.getData("text/plain") && takePictures(event, event.clipboardData?.files),
      }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
          this.#words.set(state.doc.toString());
      }),
    ];
    const view = new EditorView({ extensions, parent: this });
    if (this.#words.hasTools)
      render(
        this.#tools(view),
        this.appendChild(Object.assign(document.createElement("div"), { className: "rb-wrap" })),
      );
    return view;
  }

  #tools(view: EditorView): unknown {
    const around = (before: string, after: string): void => {
      const { from, to } = view.state.selection.main;
      const changes = [
        { from, insert: before },
        { from: to, insert: after },
      ];
      // What was selected is what a link's list is searched for.
      const isLink = after === "]]";
      view.dispatch({ changes, selection: { anchor: (isLink ? to : from) + before.length, head: to + before.length } });
      view.focus();
      if (isLink) startCompletion(view);
    };
    const tool = (label: string, before: string, after: string) =>
      html`<button type="button" class="rb-button rb-button--quiet" @click=${() => around(before, after)}>${label}</button>`;
    const pick = ({ target }: Event): void => {
      void this.#addPictures([...((target as HTMLInputElement).files ?? [])]);
      (target as HTMLInputElement).value = "";
    };
    return html`${tool("Bold", "**", "**")}${tool("Italic", "*", "*")}${tool("Link", "[[", "]]")}${tool("Roll on a table", "[[roll:", "]]")}${tool("Secret", "\n\n> [!secret]\n> ", "\n\n")}
      <label class="rb-button rb-button--quiet rb-char-file">Picture<input type="file" accept="image/*" @change=${pick} /></label>`;
  }

  async #addPictures(pictures: File[], at?: number | null): Promise<void> {
    const [view, { workshop, game }] = [this.#view as EditorView, this.#words];
    const folder = `rules_data/${game}/pictures/`;
    for (const picture of pictures) {
      const ending = PICTURE.exec(picture.name)?.[0].toLowerCase();
      if (!ending || picture.size > MOST_PICTURE_BYTES) {
        toast(`${picture.name} was not added. A picture is a PNG, JPEG, GIF, WebP, AVIF or SVG file of up to 10 MB.`);
        continue;
      }
      const [bytes, name] = [new Uint8Array(await picture.arrayBuffer()), picture.name.replace(PICTURE, "")];
      const taken = [...workshop.project.files.keys()].map((path) => path.replace(folder, "").replace(PICTURE, ""));
      const file = unused(slug(name) || "picture", taken) + ending;
      workshop.project.change(`Added the picture ${file}`, new Map([[folder + file, bytes]]));
      const from = view.state.doc.lineAt(at ?? view.state.selection.main.head).to;
      view.dispatch({
        changes: { from, insert: `${from ? "\n\n" : ""}![${name.replace(/[[\]]/g, "")}](pictures/${file})` },
      });
    }
  }
}
