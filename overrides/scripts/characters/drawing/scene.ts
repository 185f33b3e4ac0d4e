/** What every part of a builder or a sheet is drawn from, and the links from there into the rules. */

import { html, nothing, type TemplateResult } from "lit";
import { icon } from "../../common/icons";
import type { FieldView, ProblemView, RowView, RuleLink, Stage, View } from "../../core";
import { siteUrl } from "../../site";
import type { OpenCharacter } from "../open-character";

export interface Scene {
  open: OpenCharacter;
  game: string;
  view: View;
  stage: Stage;
  /** Those of this stage. */
  problems: ProblemView[];
}

export function sceneOf(open: OpenCharacter, view: View, stage: Stage): Scene {
  const problems = view.problems.filter((problem) => problem.stage === stage);
  return { open, game: open.character.game, view, stage, problems };
}

export function rowsOf(field: FieldView): RowView[] {
  return field.type === "list" ? field.rows : [];
}

/** The fields, and those of every row within them. */
export function allFields(fields: FieldView[]): FieldView[] {
  return fields.flatMap((field) => [field, ...allFields(rowsOf(field).flatMap((row) => row.fields))]);
}

/** All that a row of this list is drawn from, apart from its own view, as values that can be compared by identity. */
export function standingOfRows({ open, stage, problems }: Scene, list: string): (row: string) => unknown[] {
  const { character, player } = open;
  const inList = ([path]: [string, unknown]): boolean => path.startsWith(`${list}/`);
  const saved = Object.entries(stage === "build" ? character.choices : character.play).filter(inList);
  const raised = problems.map((problem): [string, unknown] => [problem.path ?? "", [problem, open.reasonFor(problem)]]);
  const byRow = new Map<string, string>();
  for (const held of [...saved, ...raised.filter(inList)]) {
    const end = held[0].indexOf("/", list.length + 1);
    const row = end < 0 ? held[0] : held[0].slice(0, end);
    byRow.set(row, (byRow.get(row) ?? "") + JSON.stringify(held));
  }
  return (row) => [stage, player, byRow.get(row)];
}

function entryAddress(game: string, entry: string): string {
  const [id = "", item] = entry.split(".");
  return siteUrl(`go/${encodeURIComponent(game)}/${encodeURIComponent(id)}/${item ? `#${entry}` : ""}`);
}

export function entryLink(game: string, entry: string, text: unknown): TemplateResult {
  return html`<a class="rb-link" data-entry="${game}/${entry}" href=${entryAddress(game, entry)}>${text}</a>`;
}

/** An open book that leads to the rule. */
export function ruleButton(game: string, rule: RuleLink | undefined): TemplateResult | typeof nothing {
  if (!rule) return nothing;
  return html`<a class="rb-link rb-char-rule" data-entry="${game}/${rule.id}" href=${entryAddress(game, rule.id)}
    aria-label="Rule: ${rule.name}">${icon("book")}</a>`;
}
