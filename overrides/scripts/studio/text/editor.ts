/** What the YAML's editor and a form's text boxes have in common. */

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, type Extension, Transaction } from "@codemirror/state";
import { EditorView, keymap, tooltips } from "@codemirror/view";
import { spliceBetween } from "../keeping/content";

/** On a change that the author did not type here. */
export const fromOutside = Annotation.define<boolean>();

export function basics(label: string, complete: CompletionSource, host: HTMLElement): Extension {
  return [
    history(),
    autocompletion({ override: [complete], icons: false }),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    tooltips({ position: "fixed", parent: host }),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

/** Only what differs is replaced, so that the caret and the scroll stay. */
export function showText(view: EditorView, text: string): void {
  const [from, to, insert] = spliceBetween(view.state.doc.toString(), text.replace(/\r\n?/g, "\n"));
  if (from === to && !insert) return;
  view.dispatch({
    changes: { from, to, insert },
    annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
  });
}

export function underline(view: EditorView, faults: Diagnostic[]): void {
  view.dispatch(setDiagnostics(view.state, faults));
}
