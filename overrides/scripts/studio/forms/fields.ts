/** A form for any value, drawn from the loader's own description of what may stand there. */

import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../../common/icons";
import type { FileFault, FormShape, KeySlot, Yaml } from "../../core";
import { box, iconButton, typed, withCode } from "../controls";
import { membersOf, moved, type Pairs, type Place, pairsOf, textOf, unused, wordsOf } from "./values";
import { described, helpFor, labelOf } from "./wording";

export interface Form {
  shapes: Record<string, FormShape>;
  faultsAt(place: Place, within?: boolean): FileFault[];
  /** Those of a place's faults that nothing inside it has shown. */
  faults(place: Place): unknown;
  textBox(place: Place, label: string): TemplateResult;
  /** Has the entry's formulas follow a name that has changed. */
  follow(old: string, now: string): void;
}

const YES = /^(yes|true|on)$/i;
const FOR_HOUSE_RULES = ["amend", "replace", "remove"];

/** A name that is empty, or is another's, is not taken until it has been typed out. */
export function nameBox(place: Place, pairs: Pairs, at: number, label: string, follow?: Form["follow"]) {
  // A formula could not spell a name with a space in it.
  const spell = (name: string) => (follow ? name.replace(/ /g, "-") : name);
  const rename = (event: Event): void => {
    const [input, name] = [event.target as HTMLInputElement, spell(typed(event))];
    const isTaken = pairs.some(([key], other) => key === name && other !== at);
    input.setCustomValidity(isTaken ? "Another has this name." : "");
    if (name && !isTaken) place.set({ pairs: pairs.with(at, [name, pairs[at][1]]) });
  };
  const settle = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    input.setCustomValidity("");
    input.value = pairs[at][0];
    if (input.dataset.was && input.dataset.was !== input.value) follow?.(input.dataset.was, input.value);
  };
  return html`<input class="rb-input rb-st-name" aria-label=${label} autocapitalize="off" .value=${pairs[at][0]} @focus=${({ target }: Event) => ((target as HTMLElement).dataset.was = pairs[at][0])} @input=${rename} @blur=${settle} />`;
}

function shapeFor(form: Form, slot: KeySlot, place: Place): FormShape | undefined {
  const shapes = slot.shapes?.map((name) => form.shapes[name]) ?? [];
  const keys = place.pairs().map(([key]) => key);
  const fit = (shape: FormShape) => keys.filter((key) => Object.hasOwn(shape.keys, key)).length;
  return shapes.length > 1 && keys.length === 0 ? undefined : shapes.sort((a, b) => fit(b) - fit(a))[0];
}

function blankFor(form: Form, slot: KeySlot): Yaml {
  if (slot.listed) return { members: [] };
  if (slot.named || (slot.shapes && !form.shapes[slot.shapes[0]].shorthand)) return { pairs: [] };
  return slot.called === "yes or no" ? "yes" : (slot.choices?.[0] ?? "");
}

export function control(form: Form, place: Place, slot: KeySlot, label: string): unknown {
  const { value } = place;
  const [text, shape, members] = [textOf(value), shapeFor(form, slot, place), membersOf(value)];
  const isAtFault = form.faultsAt(place, true).length > 0;
  // In these, brackets are part of what is said.
  const isOneText =
    ["formula", "Markdown", "text"].includes(slot.called ?? "") && typeof value === "object" && value?.source;
  if (shape && (pairsOf(value) || shape.shorthand || !value)) return keys(form, place, shape, label);
  if (!isOneText && (pairsOf(value) || (slot.named && !value))) return named(form, place, slot.named ?? {}, label);
  if (!isOneText && (members || (slot.listed && !value))) {
    const areWords =
      !slot.listed?.shapes &&
      members?.length &&
      members.every((each) => typeof each === "string" && /^[^,\n]{1,40}$/.test(each));
    if (!areWords) return listed(form, place, slot.listed ?? {}, label);
    return html`<input class="rb-input" aria-label=${label} aria-invalid=${isAtFault ? "true" : nothing} value=${wordsOf(value).join(", ")}
      @input=${(event: Event) => place.set(wordsOf(typed(event)).length > 0 ? { members: wordsOf(typed(event)) } : "")} />`;
  }
  if (slot.called === "yes or no") {
    const set = (event: Event) => place.set((event.target as HTMLInputElement).checked ? "yes" : "no");
    return html`<input type="checkbox" aria-label=${label} .checked=${YES.test(text)} @change=${set} />`;
  }
  if (slot.choices) {
    return html`<select class="rb-input" aria-label=${label} @change=${(event: Event) => place.set(typed(event))}>
      ${[...new Set([text, ...slot.choices])].map((choice) => html`<option .selected=${choice === text}>${choice}</option>`)}</select>`;
  }
  return slot.called === "Markdown" ? form.textBox(place, label) : box(text, label, isAtFault, place.set);
}

export function field(form: Form, place: Place, key: string, slot: KeySlot, remove?: () => void): TemplateResult {
  const label = labelOf(key);
  const help = helpFor(place.path.at(-1) === key ? place.path : [...place.path, key], slot);
  return html`<div class="rb-st-field" data-key=${key}>
    <div class="rb-st-field-head"><span class="rb-field-label">${label}</span>
      ${help ? html`<span class="rb-field-help">${withCode(help)}</span>` : nothing}
      ${remove ? iconButton(`Remove ${label}`, "close", remove) : nothing}</div>
    ${control(form, place, slot, label)} ${form.faults(place)}
  </div>`;
}

/** `shown` keys are there even when empty, and `elsewhere` ones are drawn by the caller. */
export function keys(
  form: Form,
  place: Place,
  shape: FormShape,
  label: string,
  shown: string[] = [],
  elsewhere: string[] = [],
) {
  const { shorthand } = shape;
  const given = place.pairs(shorthand).map(([key]) => key);
  const always = [...shown, ...shape.required];
  const drawn = [...new Set([...always, ...given])].filter((key) => !elsewhere.includes(key));
  const others = Object.keys(shape.keys).filter((key) => ![...drawn, ...elsewhere, ...FOR_HOUSE_RULES].includes(key));
  const add = (event: Event): void => {
    const key = typed(event);
    (event.target as HTMLSelectElement).value = "";
    place.set({ pairs: [...place.pairs(shorthand), [key, blankFor(form, shape.keys[key])]] });
  };
  const isBare = shorthand !== undefined && always.length === shape.required.length && !pairsOf(place.value);
  const more = html`<select class="rb-input rb-st-more" aria-label="Add a setting to ${label}" @change=${add}>
    <option value="">${isBare ? "More…" : "Add a setting…"}</option>
    ${others.filter((key) => !isBare || key !== shorthand).map((key) => html`<option value=${key}>${described(key, shape.keys[key])}</option>`)}</select>`;
  if (isBare) {
    return html`<div class="rb-st-bare">${control(form, place.key(shorthand, shorthand), shape.keys[shorthand], label)}${more}</div>`;
  }
  const draw = (key: string): TemplateResult => {
    const inner = place.key(key, shorthand);
    return field(form, inner, key, shape.keys[key] ?? {}, always.includes(key) ? undefined : () => inner.set(null));
  };
  return html`<div class="rb-st-keys">${drawn.map(draw)}${others.length > 0 ? more : nothing}</div>`;
}

function named(form: Form, place: Place, slot: KeySlot, label: string): TemplateResult {
  const pairs = place.pairs();
  const isSpelt = ["inputs", "let", "fields"].includes(String(place.path.at(-1)));
  const row = ([key]: Pairs[number], at: number) => html`<li>
    ${nameBox(place, pairs, at, `Name of ${key}`, isSpelt ? form.follow : undefined)}
    <div>${control(form, place.key(key), slot, key)}${form.faults(place.key(key))}</div>
    <span class="rb-st-row-tools">${at > 0 ? iconButton(`Move ${key} up`, "up", () => place.set({ pairs: moved(pairs, at, at - 1) })) : nothing}
    ${iconButton(`Remove ${key}`, "close", () => (pairs.length > 1 ? place.key(key) : place).set(null))}</span></li>`;
  const add = (): void => {
    const key = unused(
      "new",
      pairs.map(([own]) => own),
    );
    const last = pairs.length - Number(textOf(pairs.at(-1)?.[1] ?? null) === "otherwise");
    place.set({ pairs: pairs.toSpliced(last, 0, [key, blankFor(form, slot)]) });
  };
  return html`<ul class="rb-st-rows rb-bare-list">${pairs.map(row)}</ul>
    <button type="button" class="rb-button rb-button--quiet" aria-label="Add to ${label}" @click=${add}>${icon("plus")} Add</button>`;
}

function listed(form: Form, place: Place, slot: KeySlot, label: string): TemplateResult {
  const members = membersOf(place.value) ?? [];
  const row = (_: Yaml, at: number) => html`<li>
    <div>${control(form, place.member(at), slot, `${label} ${at + 1}`)}${form.faults(place.member(at))}</div>
    <span class="rb-st-row-tools">${at > 0 ? iconButton(`Move ${label} ${at + 1} up`, "up", () => place.set({ members: moved(members, at, at - 1) })) : nothing}
    ${iconButton(`Remove ${label} ${at + 1}`, "close", () => place.member(at).set(null))}</span></li>`;
  const add = (member: Yaml) => place.set({ members: [...members, member] });
  const kinds = (slot.shapes ?? []).map((name) => form.shapes[name]);
  const addKind = (event: Event): void => {
    const { keys, required } = kinds[Number(typed(event))];
    (event.target as HTMLSelectElement).value = "";
    add({
      pairs: (required.length > 0 ? required : Object.keys(keys).slice(0, 1)).map((key) => [
        key,
        blankFor(form, keys[key]),
      ]),
    });
  };
  return html`<ol class="rb-st-rows rb-bare-list">${members.map(row)}</ol>
    ${
      kinds.length > 1
        ? html`<select class="rb-input rb-st-more" aria-label="Add to ${label}" @change=${addKind}><option value="">Add…</option>
          ${kinds.map(({ about }, at) => html`<option value=${at}>${about.split(". ")[0].replaceAll("`", "")}</option>`)}</select>`
        : html`<button type="button" class="rb-button rb-button--quiet" aria-label="Add to ${label}" @click=${() => add(blankFor(form, slot))}>${icon("plus")} Add</button>`
    }`;
}
