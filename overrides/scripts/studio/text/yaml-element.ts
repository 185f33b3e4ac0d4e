/** `<rb-studio-text>`: one file, in CodeMirror. A key costs no more than a line in the journal. */

import type { CompletionContext } from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, indentService, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintKeymap } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, lineNumbers, type Tooltip, type ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { FileFault, FormShape } from "../../core";
import type { Splice } from "../keeping/content";
import type { Workshop } from "../workshop";
import { completeLink, completeYaml, keyOn, keysAt } from "./completions";
import { basics, fromOutside, showText, underline } from "./editor";

export interface Shown {
  workshop: Workshop;
  shapes: Record<string, FormShape>;
  game: string;
  file: string;
  /** It is gone to whenever `visit` changes. */
  line: number;
  visit: unknown;
}

/** Punctuation has no colour: a span for each mark makes every key slower to show. */
const COLOURS = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--rb-accent)" },
  { tag: tags.string, color: "var(--rb-good)" },
  { tag: tags.comment, color: "var(--rb-ink-soft)" },
]);

/** A new line stands under the last, and one step in after a key that has no value yet. */
const INDENTING = indentService.of((context, at) => {
  const { text } = context.lineAt(at, -1);
  return text.search(/\S|$/) + (/(:|: [|>]-?)\s*$/.test(text) ? 2 : 0);
});

export class YamlElement extends HTMLElement {
  #view: EditorView | undefined;
  #shown: Shown | undefined;
  #text: string | undefined;
  #faults = "";
  /** The editor is ahead of the project. */
  #isTyping = false;

  set shown(shown: Shown) {
    const before = this.#shown;
    this.#shown = shown;
    const isNew = before?.file !== shown.file || before.workshop !== shown.workshop;
    if (this.#isTyping && !isNew && before.visit === shown.visit) return;
    const text = shown.workshop.project.text(shown.file);
    const view = isNew || !this.#view ? this.#open(shown, text) : this.#view;
    if (text !== this.#text) showText(view, text);
    this.#text = text;
    if (isNew || before.visit !== shown.visit || before.line !== shown.line) {
      const { from } = view.state.doc.line(Math.max(1, Math.min(shown.line, view.state.doc.lines)));
      view.dispatch({
        selection: { anchor: from },
        effects: EditorView.scrollIntoView(from, { y: "start", yMargin: 40 }),
      });
    }
    const faults = shown.workshop.faults.filter(({ file }) => file === shown.file);
    if (JSON.stringify(faults) !== this.#faults)
      underline(
        view,
        faults.map((fault) => this.#diagnostic(view, fault)),
      );
    this.#faults = JSON.stringify(faults);
  }

  #open({ file, workshop }: Shown, doc: string): EditorView {
    const complete = (context: CompletionContext) => {
      const { shapes, game } = this.#shown as Shown;
      return completeLink(context, workshop.game(game)) ?? completeYaml(context, shapes, workshop.game(game));
    };
    const extensions = [
      basics(`The text of ${file}`, complete, this),
      lineNumbers(),
      INDENTING,
      /\.ya?ml$/i.test(file)
        ? [yaml(), syntaxHighlighting(COLOURS), hoverTooltip((view, at) => this.#help(view, at))]
        : [],
      keymap.of([indentWithTab, ...searchKeymap, ...lintKeymap]),
      EditorState.readOnly.of(typeof workshop.project.files.get(file) !== "string"),
      EditorView.updateListener.of((update) => this.#typed(update)),
    ];
    this.#view?.destroy();
    [this.#faults, this.#isTyping] = ["", false];
    this.#view = new EditorView({ doc, extensions, parent: this });
    return this.#view;
  }

  #typed({ docChanged, transactions, changes, startState, state }: ViewUpdate): void {
    if (!docChanged || transactions.some((each) => each.annotation(fromOutside))) return;
    const { workshop, file } = this.#shown as Shown;
    const splices: Splice[] = [];
    changes.iterChanges((from, to, _from, _to, inserted) => splices.unshift([from, to, inserted.toString()]));
    const hadReturns = this.#text?.slice(0, 2000).includes("\r\n");
    this.#isTyping = true;
    workshop.type(file, `Edited ${file.replace(/.*\//, "")}`, startState.doc.length, splices, () => {
      this.#isTyping = false;
      this.#text = state.doc.sliceString(0, undefined, hadReturns ? "\r\n" : "\n");
      return this.#text;
    });
  }

  #help({ state }: EditorView, at: number): Tooltip | null {
    const line = state.doc.lineAt(at);
    const found = keyOn(line.text);
    const help = found && keysAt((this.#shown as Shown).shapes, state.doc, line.number)[found.key]?.help;
    if (!help || at > line.from + found.from + found.key.length) return null;
    const dom = Object.assign(document.createElement("div"), {
      className: "cm-completionInfo",
      textContent: help.replaceAll("`", ""),
    });
    return { pos: line.from + found.from, create: () => ({ dom }) };
  }

  #diagnostic({ state }: EditorView, { file, line: number, word, message, fix, warning, mend }: FileFault): Diagnostic {
    const line = state.doc.line(Math.max(1, Math.min(number, state.doc.lines)));
    const at = word ? line.text.lastIndexOf(word) : -1;
    return {
      from: line.from + (at < 0 ? Math.max(0, line.text.search(/\S/)) : at),
      to: at < 0 ? line.to : line.from + at + word.length,
      severity: warning ? "warning" : "error",
      message: fix ? `${message}; ${fix}` : message,
      actions: mend && [{ name: mend.label, apply: () => void this.#shown?.workshop.mend(file, mend) }],
    };
  }
}
