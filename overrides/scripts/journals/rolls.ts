/** Rolls as lines of the journal: with one tap, or all of them while recording is on. */

import { html, nothing, type TemplateResult } from "lit";
import { store } from "../characters/keeping/store";
import { LightElement } from "../common/element";
import { icon } from "../common/icons";
import type { PassageTrace, Rolled, TableTrace, Trace } from "../core";
import type { Roll } from "../dice";
import { generatedBy } from "../dice/render-generated";
import { columnsOf, isUnderWay, subjectOf } from "../dice/trace";
import { resultOf, rolledText } from "../dice/wording";
import { gameOf, stretchesOf } from "../dice/words";
import { currentGame } from "../site";
import { openKeeping } from "./kept";
import { escaped, linkTo } from "./markdown";
import { type Draft, isRecording, isWritten, write } from "./writing";

function passageOf(passage: PassageTrace): string {
  return stretchesOf(passage)
    .map(({ text, link }) => (link ? linkTo(link, text) : escaped(text)))
    .join("")
    .trim();
}

function rowsOf(table: TableTrace): string {
  if (table.each) return columnsOf(table).map(rowsOf).join("; ");
  const cell = (passage: PassageTrace, at: number): string =>
    at > 0 && !table.card && passage.text
      ? `${escaped(table.columns[at] ?? "")} ${passageOf(passage)}`
      : passageOf(passage);
  // A playing card's rank and suit are already in its name.
  const isEcho = ({ text }: PassageTrace, at: number, [first]: PassageTrace[]): boolean =>
    !!table.card && at > 0 && !!first?.text.includes(text);
  return table.rows
    .map(({ cells }) => cells.flatMap((it, at) => (isEcho(it, at, cells) ? [] : cell(it, at) || [])).join(" · "))
    .join("; ");
}

/** What a procedure or a deal has to tell, without its working. */
function storyOf(trace: Trace): string[] {
  switch (trace.type) {
    case "passage":
      return [passageOf(trace)];
    case "table":
      return [`${escaped(trace.name)}: ${rowsOf(trace)}`];
    case "answer":
      return [`${escaped(trace.label)} ${escaped(trace.value ?? "")}`];
    case "mechanic":
      return [`${escaped(trace.name)}: ${escaped(resultOf(trace))}`, ...(trace.text ? [passageOf(trace.text)] : [])];
    case "value": {
      const inner = trace.trace.flatMap(storyOf);
      const told = `${escaped(trace.label)}: ${trace.changed === undefined ? "" : `${escaped(trace.changed)} → `}${escaped(trace.value)}`;
      // A sheet's whole list, such as its diary, would be copied out again at every change.
      if (trace.changed !== undefined) return [...inner, ...(told.length < 120 ? [told] : [])];
      return inner.length === 0 && trace.trace.length > 0 ? [told] : inner;
    }
    case "section":
    case "procedure":
      return [`*${escaped(trace.label)}*`];
    case "dice":
      return [];
  }
}

function linesOf(rolled: Rolled): { result: string; more: string[] } {
  const [subject, made] = [subjectOf(rolled), generatedBy(rolled)?.generated];
  if (made) {
    const more = made.parts.map(({ label, text }) => `${escaped(label)}: ${passageOf(text)}`);
    return { result: made.say ? passageOf(made.say) : "", more };
  }
  if (rolled.kind === "table" && subject?.type === "table") return { result: rowsOf(subject), more: [] };
  if (rolled.kind === "procedure" || rolled.moved) {
    const isPlain = isUnderWay(rolled) || rolled.result === "done" || rolled.kind === "dice";
    const more = rolled.trace.flatMap(storyOf);
    return { result: isPlain && more.length > 0 ? "" : escaped(rolledText(rolled)), more };
  }
  const rule = subject?.type === "mechanic" && subject.text ? `. ${passageOf(subject.text)}` : "";
  return { result: escaped(rolledText(rolled)) + rule, more: [] };
}

const joined = (head: string, more: string[]): string => [head, ...more.map((line) => `- ${line}`)].join("\n").trim();

function draftOf({ id, title, detail, rolled }: Roll): Draft | undefined {
  if (!rolled) return undefined;
  const { result, more } = linesOf(rolled);
  const head = `**${escaped(title.trim())}**${detail && ` (${escaped(detail)})`}${result && `: ${result}`}`;
  return { id: `roll-${id}`, kind: "roll", text: joined(head, more), game: gameOf(rolled) ?? currentGame() };
}

/** A roll that is in the journal follows what is done to it later, such as a push, whether or not recording is on. */
export function follow(roll: Roll): void {
  if (roll.waiting || !(isRecording() || (store.loaded && isWritten(`roll-${roll.id}`)))) return;
  // The result is painted first.
  setTimeout(() => {
    const draft = draftOf(roll);
    if (draft) void write(draft);
  });
}

/** `<rb-to-journal>`: the button beside a result. With `bare` it is only an icon. */
export class ToJournalElement extends LightElement {
  static override properties = { roll: { attribute: false }, rolled: { attribute: false } };

  declare roll: Roll | undefined;
  /** The roll's result, given so that a new one draws this again. */
  declare rolled: Rolled | undefined;
  /** The rolls of the same procedure that led to it. */
  earlier: Roll[] = [];

  protected override render(): TemplateResult | typeof nothing {
    const { roll, rolled } = this;
    if (!roll || !rolled) return nothing;
    const tap = async (): Promise<void> => {
      for (const draft of [...this.earlier, roll].map(draftOf)) if (draft) await write(draft, true);
    };
    if (this.hasAttribute("bare")) {
      return html`<button type="button" class="rb-icon-button" aria-label="Write in the journal" @click=${tap}>${icon("quill")}</button>`;
    }
    const made = generatedBy(rolled)?.generated;
    const keep = (): void => {
      const { result, more } = linesOf(rolled);
      const named = made?.parts.find(({ line }) => line === "name") ?? made?.parts[0];
      void openKeeping(gameOf(rolled), (named?.text ?? made?.say)?.text.slice(0, 60) ?? "", joined(result, more));
    };
    return html`<button type="button" class="rb-button rb-button--quiet" aria-label="Write in the journal" @click=${tap}>${icon("quill")} Journal</button>
      ${made ? html`<button type="button" class="rb-button rb-button--quiet" @click=${keep}>${icon("person")} Keep as a person or place</button>` : nothing}`;
  }
}
