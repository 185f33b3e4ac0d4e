/** Completion and help: the game's ids in links and values, and the loader's keys. */

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { FormShape, KeySlot, Outline } from "../../core";

type Shapes = Record<string, FormShape>;

const ROLLED = ["tables", "decks", "mechanics", "procedures", "generators"];
const KEY = /^( *)((?:- +)*)(?:("[^"]*"|[^\s"#{[][^:]*):(?: |$))?/;
const MARKS: Completion[] = [
  { label: "roll:", detail: "dice or a table, as a button", boost: -1 },
  { label: "chance:", detail: "of a comparison", boost: -2 },
  { label: "value:", detail: "of a formula", boost: -2 },
];

export const kindOf = (section: string): string => (section === "functions" ? "formula" : section.slice(0, -1));

function targets(game: Outline | undefined, onlyRolled = false) {
  const entries = game?.chapters.flatMap((chapter) => chapter.entries) ?? [];
  return entries
    .filter(({ section }) => !onlyRolled || ROLLED.includes(section))
    .flatMap(({ id, name, section, secret, items }) => [
      { id, name, kind: `${secret ? "secret " : ""}${kindOf(section)}` },
      ...items.map(([item, its]) => ({ id: `${id}.${item}`, name: its, kind: name })),
    ]);
}

/** After `[[`. An entry is found by its name or its id. */
export function completeLink(context: CompletionContext, game: Outline | undefined): CompletionResult | null {
  const found = context.matchBefore(/\[\[(roll: *)?[^[\]|:]*/);
  if (!found) return null;
  const opening = /^\[\[(roll: *)?/.exec(found.text) as RegExpExecArray;
  const closed = context.state.sliceDoc(context.pos, context.pos + 2) === "]]" ? 2 : 0;
  const options = targets(game, Boolean(opening[1])).map(({ id, name, kind }) => ({
    label: `${name} ${id}`,
    displayLabel: name,
    detail: kind,
    apply: (view: EditorView, _: Completion, from: number, to: number) =>
      view.dispatch({
        changes: { from, to: to + closed, insert: `${id}]]` },
        selection: { anchor: from + id.length + 2 },
      }),
  }));
  return {
    from: found.from + opening[0].length,
    options: opening[1] ? options : [...options, ...MARKS],
    validFor: /^[^[\]|:]*$/,
  };
}

/** The keys above a line, outermost first, by their indentation. A list's member is an empty key. */
function keysAbove(doc: Text, number: number): string[] {
  const [, spaces, dashes] = KEY.exec(doc.line(number).text) as RegExpExecArray;
  const path = dashes ? [""] : [];
  let indent = spaces.length + Number(dashes !== "");
  for (let above = number - 1; above > 0 && indent > 0; above--) {
    const [, own, dash, key] = KEY.exec(doc.line(above).text) as RegExpExecArray;
    if ((!key && !dash) || own.length >= indent || (dash && path[0] === "" && own.length + 1 >= indent)) continue;
    if (key && own.length + dash.length < indent) path.unshift(key);
    if (dash) path.unshift("");
    indent = own.length + Number(dash !== "");
  }
  return path;
}

function keysIn(shapes: Shapes, slot: KeySlot | undefined): Record<string, KeySlot> {
  return Object.assign(Object.create(null), ...(slot?.shapes ?? []).map((name) => shapes[name].keys));
}

export function keysAt(shapes: Shapes, doc: Text, line: number): Record<string, KeySlot> {
  const step = (slot: KeySlot | undefined, key: string) =>
    key ? (slot?.named ?? keysIn(shapes, slot)[key]) : slot?.listed;
  return keysIn(shapes, keysAbove(doc, line).reduce(step, { shapes: ["File"] }));
}

export function keyOn(line: string): { key: string; from: number } | undefined {
  const [, spaces, dashes, key] = KEY.exec(line) as RegExpExecArray;
  return key ? { key, from: spaces.length + dashes.length } : undefined;
}

export function completeYaml(context: CompletionContext, shapes: Shapes, game?: Outline): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const word = context.matchBefore(/[\w.-]*/);
  if (!word || (word.from === word.to && !context.explicit)) return null;
  const before = line.text.slice(0, word.from - line.from);
  const keys = keysAt(shapes, context.state.doc, line.number);
  const result = (options: Completion[]) =>
    options.length > 0 ? { from: word.from, options, validFor: /^[\w.-]*$/ } : null;
  if (/^[ -]*$/.test(before)) {
    return result(
      Object.entries(keys).map(([label, { help }]) => ({
        label,
        info: help?.replaceAll("`", ""),
        apply: `${label}: `,
      })),
    );
  }
  const { called = "", choices } = keys[keyOn(before)?.key ?? ""] ?? {};
  if (choices || called === "yes or no") return result((choices ?? ["yes", "no"]).map((label) => ({ label })));
  if (["text", "Markdown"].includes(called) || (!called && !context.explicit)) return null;
  const spelt = (id: string) => (called === "formula" ? id.replaceAll("-", "_") : id);
  return result(targets(game).map(({ id, kind }) => ({ label: spelt(id), detail: kind })));
}
