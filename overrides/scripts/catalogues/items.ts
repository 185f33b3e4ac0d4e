/** A catalogue's items and columns, read once from the table that the build wrote. */

import type { CatalogueField } from "../core";
import { itemName, unfold } from "../reading/item-card";
import { respelt, words } from "../search/words";
import { gameLanguage, unmarked } from "../site/language";

/** What is sorted and filtered by. It is undefined where the cell is blank, or is "—" among numbers. */
export type Value = number | string[] | undefined;

export interface Item {
  row: HTMLTableRowElement;
  /** The words of its row, in British and American spelling alike, with a space before each. */
  readonly words: string;
  /** Those, and the words of the stat block that a quick list keeps folded. */
  readonly allWords: string;
  values: Map<string, Value>;
}

export interface Column {
  /** As the address names it. */
  key: string;
  label: string;
  field?: CatalogueField;
  /** The values that occur, in order, if the column is filtered by choosing among them. */
  choices?: string[];
}

const MOST_TEXTS_TO_CHOOSE_FROM = 60;
// It is slow to make, so no page pays for it until something is sorted.
const collators = new Map<string | undefined, Intl.Collator>();

/** Compares texts as the game's language orders them. */
export function readingOrder(): (a: string, b: string) => number {
  const language = gameLanguage();
  const collator = collators.get(language) ?? new Intl.Collator(language, { numeric: true, sensitivity: "base" });
  collators.set(language, collator);
  return collator.compare;
}

/** "name", "tags" and "sort" have their own meaning in the address. */
function keyOf(field: string): string {
  return ["name", "tags", "sort"].includes(field) ? `field.${field}` : field;
}

/** For what is slow to work out, and which most visits never ask for. */
function whenAsked<Made>(make: () => Made): () => Made {
  let made: Made | undefined;
  return () => (made ??= make());
}

export function readItems(rows: HTMLTableRowElement[], fields: CatalogueField[], isQuick: boolean): Item[] {
  const list = (json: string | undefined): string[] => JSON.parse(json ?? "[]");
  return rows.map((row) => {
    const values = whenAsked(() => {
      const given: unknown[] | undefined = row.dataset.values && JSON.parse(row.dataset.values);
      const read = (field: CatalogueField, at: number) =>
        given ? readValue(given[at], field, () => linkedName(row, field)) : readCell(row, field);
      return new Map<string, Value>([
        ["name", [itemName(row)]],
        ["tags", list(row.dataset.tags)],
        ...fields.map((field, at): [string, Value] => [keyOf(field.id), read(field, at)]),
      ]);
    });
    const wordsIn = (texts: string[]) => wordsOf([...list(row.dataset.tags), ...list(row.dataset.aliases), ...texts]);
    const allWords = whenAsked(() => {
      unfold(row);
      return wordsIn([...row.cells].flatMap(textsOf));
    });
    const words = isQuick ? whenAsked(() => wordsIn(shownTexts(row))) : allWords;
    return {
      row,
      get values() {
        return values();
      },
      get words() {
        return words();
      },
      get allWords() {
        return allWords();
      },
    };
  });
}

/** Those of a quick list's row. The first key in the filter does this for every row, so it makes no lists of nodes. */
function shownTexts(row: HTMLTableRowElement): string[] {
  const texts = [];
  for (let cell = row.firstElementChild; cell; cell = cell.nextElementSibling) {
    if (cell.className === "rb-item-body") continue;
    if (cell.childElementCount < 2) texts.push(cell.textContent);
    else for (const part of cell.childNodes) texts.push(part.textContent ?? "");
  }
  return texts;
}

/** Apart, so that the end of one line does not run into the start of the next. */
function textsOf(cell: HTMLElement): string[] {
  const parts = cell.querySelectorAll(".rb-stat-block > :not(dl), .rb-stat-block dd, .rb-item-body > .rb-note");
  return [...(parts.length ? parts : cell.childNodes)].map((part) => part.textContent ?? "");
}

function linkedName(row: HTMLTableRowElement, field: CatalogueField): string {
  unfold(row);
  return row.querySelector(`[data-field="${CSS.escape(field.id)}"] > dd`)?.textContent ?? "";
}

export function wordsOf(texts: string[]): string {
  const written = ` ${words(texts.join(" ")).join(" ")} `;
  const other = respelt(written);
  return other === written ? written : written + other;
}

function readCell(row: HTMLTableRowElement, field: CatalogueField): Value {
  const cell = [...row.cells].find((one) => one.dataset.field === field.id);
  return cell && readValue(JSON.parse(cell.dataset.value ?? "null"), field, () => cell.textContent);
}

function readValue(value: unknown, field: CatalogueField, shown: () => string): Value {
  if (field.type === "yes-no") return [value ? "yes" : "no"];
  if (value === null) return undefined;
  if (field.type === "number") return typeof value === "number" ? value : readNumber(String(value));
  return field.type === "link" ? [shown().trim()] : [value].flat().map(String);
}

/** A number that a reader has typed, in the marks of the game's language. */
export function typedNumber(text: string): number | undefined {
  return readNumber(unmarked(text));
}

/** A number as it is printed in a price list: "1,000", "2.5", "1/2", "1½ gp". "0,5" is a half. */
function readNumber(text: string): number | undefined {
  const plain = text
    .replace(/[¼-¾⅐-⅞]/g, (fraction) => ` ${fraction.normalize("NFKD").replace("⁄", "/")}`)
    .replace(/[−–]/g, "-")
    .replace(/(?<=[1-9]\d*)[,\s](?=\d{3}(?![\d/]))/g, "")
    .replace(",", ".");
  const found = /^[^\d.-]*(-?)\s*(?:(\d+)\s+(?=\d+\/))?(\d*\.?\d+)(?:\/(\d+))?\D*$/.exec(plain);
  if (!found) return undefined;
  const [, sign, whole = 0, above, below = 1] = found;
  const number = Number(whole) + Number(above) / Number(below);
  return Number.isFinite(number) ? (sign ? -number : number) : undefined;
}

export function readColumns(items: Item[], fields: CatalogueField[]): Column[] {
  const column = (key: string, label: string, field?: CatalogueField): Column => {
    const choices = whenAsked(() => choicesOf(items, key, field));
    return {
      key,
      label,
      field,
      get choices() {
        return choices();
      },
    };
  };
  return [
    { key: "name", label: "Name" },
    ...fields.map((field) => column(keyOf(field.id), field.label, field)),
    column("tags", "Tags"),
  ];
}

function choicesOf(items: Item[], key: string, field?: CatalogueField): string[] | undefined {
  if (field?.type === "number") return undefined;
  const found = new Set(items.flatMap((item) => (item.values.get(key) ?? []) as string[]));
  // Text that items share is a category in all but name. Other text is left to the filter box.
  const repeats = found.size <= Math.min(MOST_TEXTS_TO_CHOOSE_FROM, items.length / 2);
  if (!found.size || (field?.type === "text" && !repeats)) return undefined;
  const declared = field?.type === "yes-no" ? ["yes", "no"] : field?.options?.map((option) => option.name);
  return declared?.filter((name) => found.has(name)) ?? [...found].sort(readingOrder());
}
