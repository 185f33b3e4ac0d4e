/** A fighter's conditions: giving one for a while, and ending it. */

import { html, nothing, type TemplateResult } from "lit";
import { openDialog } from "../characters/drawing/dialog";
import type { Encounter, SavedCondition } from "../characters/keeping/table-records";
import { icon } from "../common/icons";
import { toast } from "../common/toast";
import type { Moment } from "../core";
import { menu } from "../forms";
import { labelled, submitted } from "../forms/plain-forms";
import { calledBy, freshCondition } from "./asking";
import { change, latest } from "./encounters";
import { type Fighter, fightersOf, put } from "./fighters";
import { conditionText } from "./gauges";
import { rulesOf } from "./rules";

const MOMENTS: Moment[] = ["start of turn", "end of turn", "end of round", "end of fight"];
const MOST_CONDITIONS = 30;

function openConditions(encounter: Encounter, fighter: Fighter): void {
  let ends: Moment | "rule" | "" = "rule";
  let left = 1;
  openDialog(`${calledBy(fighter)} is…`, ({ close, redraw }) => {
    const now = latest(encounter);
    const ruled = rulesOf(now.game)?.fight?.conditions.map(({ name }) => name) ?? [];
    const names = new Set([
      ...ruled,
      ...fightersOf(now).flatMap(({ conditions }) => conditions.map(({ name }) => name)),
    ]);
    const give = (name: string): void => {
      close();
      const condition: SavedCondition = ends === "rule" ? freshCondition(now, name) : ends ? { ends, left } : {};
      if (fighter.conditions.length >= MOST_CONDITIONS)
        toast(`A fighter may have at most ${MOST_CONDITIONS} conditions.`);
      else if (name)
        change(now, `${calledBy(fighter)}: ${name}`, [put(latest(now), `conditions/${fighter.id}/${name}`, condition)]);
    };
    const submit = (event: SubmitEvent): void => give(submitted(event).name ?? "");
    const lengths = [
      { value: "rule" as const, label: ruled.length > 0 ? "As the rules say" : "Until I end it" },
      ...(ruled.length > 0 ? [{ value: "" as const, label: "Until I end it" }] : []),
      ...MOMENTS.map((value) => ({ value, label: `To the ${value}` })),
    ];
    const setEnds = (value: typeof ends): void => {
      ends = value;
      redraw();
    };
    const setLeft = (event: Event): void => {
      left = Math.min(Math.max(Math.trunc((event.target as HTMLInputElement).valueAsNumber) || 1, 1), 999);
    };
    const times = html`<input class="rb-input" type="number" min="1" max="999" aria-label="How many times" value=${left} @input=${setLeft} />`;
    return html`<div class="rb-stack rb-form">
      <div class="rb-fields">
        ${labelled("How long", menu("How long", lengths, ends, setEnds))}
        ${ends && ends !== "rule" && ends !== "end of fight" ? labelled("How many times", times) : nothing}
      </div>
      <div class="rb-wrap rb-targets">${[...names].map(
        (name) => html`<button type="button" class="rb-button" @click=${() => give(name)}>${name}</button>`,
      )}</div>
      <form class="rb-char-add" @submit=${submit}>
        <input class="rb-input" name="name" aria-label="A condition of your own" placeholder="A condition of your own" required
          maxlength="60" autocomplete="off" />
        <button class="rb-button">Add</button>
      </form>
    </div>`;
  });
}

export function renderConditions(encounter: Encounter, fighter: Fighter): TemplateResult {
  const known = rulesOf(encounter.game)?.fight?.conditions ?? [];
  const chip = (condition: Fighter["conditions"][number]): TemplateResult => {
    const { name, ends } = condition;
    const rule = known.find((one) => one.name === name)?.rule;
    const end = () =>
      change(encounter, `end ${name}`, [put(latest(encounter), `conditions/${fighter.id}/${name}`, undefined)]);
    return html`<span class="rb-condition rb-row">
      <span>${rule ? html`<rb-rule-link entry="${encounter.game}/${rule}" label=${conditionText(condition)}></rb-rule-link>` : conditionText(condition)}
        ${ends ? html`<small class="rb-quiet">to ${ends}</small>` : nothing}</span>
      <button type="button" class="rb-icon-button" aria-label="End ${name}" @click=${end}>${icon("close")}</button>
    </span>`;
  };
  return html`${fighter.conditions.map(chip)}
    <button type="button" class="rb-button" @click=${() => openConditions(encounter, fighter)}>${icon("plus")} Condition</button>`;
}
