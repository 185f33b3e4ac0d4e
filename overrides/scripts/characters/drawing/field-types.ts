/** How each type of field is drawn, on screen and on paper. A list is made of these, in lists.ts. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { icon } from "../../common/icons";
import type { Json } from "../../common/json";
import { amountIn } from "../../common/units";
import type {
  ChoiceView,
  FieldView,
  ListView,
  NumberView,
  PickView,
  RowView,
  SentenceView,
  TextView,
} from "../../core";
import { fitsSegments, menu, renderControl, segments, toggle } from "../../forms";
import { typedText } from "../../forms/typing";
import { pick } from "./picker";
import { paperPicture, picture } from "./pictures";
import { ruleButton, type Scene } from "./scene";
import { paperBoxes, paperTracker, renderTracker, trackerOf } from "./trackers";

const SHORT_LETTERS = 9;
export const TEXT_LETTERS = 20_000;

export type ValueView = Exclude<FieldView, ListView>;
type Views = { [View in ValueView as View["type"]]: View };

/** `value` is what is saved, so no control waits for the core. */
export interface Editing {
  scene: Scene;
  label: string;
  value: Json;
  set: (value: Json) => void;
}

interface Drawing<View> {
  control(field: View, editing: Editing): unknown;
  paper(field: View, heading: string): unknown;
  /** What paper shows in place of its value in words. */
  marks?(field: View): TemplateResult | undefined;
  /** Its words in the quiet line under a row's name. With them, it is never the figure beside that name. */
  aside?(field: View): string;
  /** Its control is narrow enough to stand beside a row's name. */
  small?: boolean;
  /** Its control shows its label. */
  labelled?: boolean;
  /** What two copies of a character each do to it in play adds up when they merge. */
  addsUp?: boolean;
}

const DRAWINGS: { [Type in keyof Views]: Drawing<Views[Type]> } = {
  number: { control: number, paper: paperValue, marks: paperTracker, small: true, addsUp: true },
  text: { control: text, paper: paperText, aside: (field) => withLabel(field, ":") },
  "yes-no": {
    control: (field, { value, set }) => toggle(field.label, value === true, set),
    paper: paperValue,
    marks: ({ value }) => paperBoxes(1, Number(value)),
    aside: ({ value, label }) => (value ? label : ""),
    small: true,
    labelled: true,
  },
  picture: { control: picture, paper: paperPicture, aside: () => "" },
  choice: { control: choice, paper: paperValue, marks: paperRung, small: true },
  pick: { control: picked, paper: paperValue, small: true },
  derived: { control: ({ shown }) => shown, paper: paperValue, marks: paperTracker },
  sentence: {
    control: sentence,
    paper: ({ shown }) => html`<p class="rb-paper-text">${shown.replaceAll("___", "_".repeat(18))}</p>`,
    labelled: true,
  },
};

export function drawingOf<Type extends keyof Views>({ type }: { type: Type }): Drawing<Views[Type]> {
  return DRAWINGS[type];
}

export function editingOf(scene: Scene, field: ValueView, label: string): Editing {
  const { open, stage } = scene;
  const set = (value: Json): void => open.set(field, stage, value, label, drawingOf(field).addsUp);
  return { scene, label, value: open.savedValue(field, stage), set };
}

export function isShort(shown: string): boolean {
  return shown.length <= SHORT_LETTERS;
}

/** A row's only value has no label of its own: it goes by the row's name. */
export function isRowValue({ path }: FieldView): boolean {
  return path.endsWith("/value");
}

function withLabel(field: FieldView, mark = "", shown = field.shown): string {
  const amount = "unit" in field ? amountIn(shown, field.unit) : shown;
  return shown && (isRowValue(field) ? amount : `${field.label}${mark} ${amount}`);
}

function rated({ name, fields: [first] }: RowView): string {
  return first?.type === "number" || first?.type === "derived" ? `${name} ${first.shown}` : name;
}

export function asideText(fields: FieldView[]): string {
  const words = (field: FieldView): string =>
    field.type === "list"
      ? withLabel(field, "", field.rows.map(rated).join(", "))
      : (drawingOf(field).aside ?? withLabel)(field);
  return fields.map(words).filter(Boolean).join(" · ");
}

/** Where a number came from: "Base 10 · Shield +2". */
export function sourcesText({ sources = [] }: Pick<FieldView, "sources">): string {
  return sources.map(({ label, shown }) => `${label} ${shown}`.trim()).join(" · ");
}

export function paperLine(label: string, value: unknown, note = ""): TemplateResult {
  return html`<p class="rb-paper-line"><span>${label} ${note ? html`<small>${note}</small>` : nothing}</span> <b>${value}</b></p>`;
}

/** The value as it fits at the end of a line on paper, if it does. */
export function paperFigure(field: ValueView): unknown {
  const words = "unit" in field ? amountIn(field.shown, field.unit) : field.shown;
  const figure =
    field.type === "number" && field.editable ? html`<span class="rb-paper-pencil">${words}</span>` : words;
  return drawingOf(field).marks?.(field) ?? (isShort(words) ? figure : undefined);
}

function paperWords({ label, shown }: ValueView): TemplateResult {
  return html`<p class="rb-paper-text"><small>${label}</small> ${shown}</p>`;
}

function paperValue(field: ValueView): TemplateResult {
  const figure = paperFigure(field);
  return html`${figure === undefined ? paperWords(field) : paperLine(field.label, figure, sourcesText(field))}
    ${paperNotes(field.detail, "text" in field ? field.text : undefined)}`;
}

export function paperNotes(detail: unknown, text: string | undefined): TemplateResult {
  return html`${detail ? html`<p class="rb-paper-note">${detail}</p>` : nothing}
    ${text ? html`<p class="rb-paper-note" data-rules>${text}</p>` : nothing}`;
}

function paperRung({ shown, worth }: ChoiceView): TemplateResult | undefined {
  return worth ? html`${shown} <small>${worth}</small>` : undefined;
}

function textOf(value: Json): string {
  return typeof value === "object" ? "" : String(value);
}

function number(field: NumberView, { label, value, set }: Editing): TemplateResult {
  const { path: id, min, max, step, signed } = field;
  // Emptying the box of a rolled number goes back to what the dice showed, or to not rolled yet.
  const optional = field.roll ? "" : undefined;
  const stepper = renderControl({ id, label, type: "number", min, max, step, signed, optional }, value, set);
  const tracker = trackerOf(field);
  if (tracker) return renderTracker(tracker, Number(value), { stepper, set, isPlain: !field.tracker });
  return html`${stepper} ${field.unit ? html`<span class="rb-char-unit">${field.unit}</span>` : nothing}`;
}

export function suggestionsId({ suggest, path }: TextView | ListView): string | undefined {
  return suggest?.length ? `rb-suggest-${encodeURIComponent(path)}` : undefined;
}

export function renderSuggestions(field: TextView | ListView): unknown {
  const id = suggestionsId(field);
  return (
    id && html`<datalist id=${id}>${field.suggest?.map((word) => html`<option value=${word}></option>`)}</datalist>`
  );
}

function text(field: TextView, { label, value, set }: Editing): TemplateResult {
  const send = (event: Event): void => set(typedText(event));
  if (field.long) {
    const lines = Math.min(Math.max(textOf(value).split("\n").length + 1, 2), 16);
    return html`<textarea class="rb-input" rows=${lines} aria-label=${label} maxlength=${TEXT_LETTERS}
      .value=${live(textOf(value))} @input=${send}></textarea>`;
  }

  return html`<input class="rb-input" aria-label=${label} autocomplete="off" list=${suggestionsId(field) ?? nothing}
      maxlength=${TEXT_LETTERS} .value=${live(textOf(value))} @input=${send} />
    ${renderSuggestions(field)}`;
}

function paperText(field: TextView, heading: string): TemplateResult {
  if (!field.long) return paperWords(field);
  return html`${field.label === heading ? nothing : html`<h4>${field.label}</h4>`}
      <p class="rb-paper-text">${field.shown}</p><p class="rb-paper-blank"></p><p class="rb-paper-blank"></p>`;
}

function sentence({ parts }: SentenceView, { value, set }: Editing): TemplateResult {
  const words = parts.slice(1).map((_, at) => textOf((Array.isArray(value) && value[at]) || ""));
  const blank = (word: string, at: number): TemplateResult =>
    html`<input class="rb-input" aria-label="${parts[at]}…${parts[at + 1]}" autocomplete="off"
      size=${Math.max(word.length + 1, 14)} .value=${live(word)}
      @input=${(event: Event) => set(words.with(at, typedText(event)))} />`;
  return html`<p class="rb-char-sentence">
    ${parts.map((part, at) => html`${part}${words[at] === undefined ? nothing : blank(words[at], at)}`)}
  </p>`;
}

function choice({ options = [] }: ChoiceView, { label, value, set }: Editing): TemplateResult {
  if (fitsSegments(options)) return segments(label, options, value, set);
  const choices = options.map(({ value, label, barred }) => ({
    value,
    label: barred ? `${label} (${barred})` : label,
  }));
  return menu(label, choices, value, set);
}

function picked(field: PickView, { scene, label, set }: Editing): TemplateResult {
  const request = { do: "character.options", path: field.path, stage: scene.stage } as const;
  const choose = (): void =>
    pick(scene, label, request, !!field.own, (one) => set("item" in one ? one.item : one.name));
  const empty = field.value === null || field.value === "";
  return html`<button type="button" class="rb-button rb-char-pick" aria-label="${label}: ${empty ? "choose" : field.shown}"
      @click=${choose}>${empty ? "Choose…" : field.shown} ${icon("right")}</button>
    ${ruleButton(scene.game, field.entry ? { id: field.entry, name: field.shown } : undefined)}`;
}
