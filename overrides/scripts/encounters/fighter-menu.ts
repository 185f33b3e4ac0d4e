/** The dialogs about one fighter: its conditions, and its name, side, score and group. */

import { html, nothing, type TemplateResult } from "lit";
import { openDialog } from "../characters/drawing/dialog";
import { type Encounter, MOST_NAME_LETTERS, type SavedCondition } from "../characters/keeping/table-records";
import { addressOf } from "../characters/routes";
import { icon } from "../common/icons";
import { toast } from "../common/toast";
import type { Moment } from "../core";
import { menu, segments, toggle } from "../forms";
import { calledBy, freshCondition } from "./asking";
import { change, latest } from "./encounters";
import {
  currentIn,
  type Fighter,
  fightersOf,
  inOrder,
  type Marks,
  marked,
  nextTurn,
  put,
  type Seen,
  sideOf,
  teamOf,
  without,
} from "./fighters";
import { nudge } from "./rows";
import { rulesOf } from "./rules";
import { slottedIn } from "./turns";

const MOMENTS: Moment[] = ["start of turn", "end of turn", "end of round", "end of fight"];
const MOST_CONDITIONS = 30;
const SEEN: { value: Seen; label: string }[] = [
  { value: "hidden", label: "Nothing" },
  { value: "name", label: "Name" },
  { value: "all", label: "Numbers too" },
];

export const labelled = (label: string, control: unknown): TemplateResult =>
  html`<div class="rb-field"><span class="rb-field-label">${label}</span>${control}</div>`;

const typedIn = ({ target }: Event): string => (target as HTMLInputElement).value.trim();

export function openConditions(encounter: Encounter, fighter: Fighter): void {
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
    const submit = (event: SubmitEvent): void => {
      event.preventDefault();
      give(String(new FormData(event.target as HTMLFormElement).get("name")).trim());
    };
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
      left = Math.min(Math.max(Math.trunc(Number(typedIn(event))) || 1, 1), 999);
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

function remove(encounter: Encounter, fighter: Fighter): void {
  const effects = without(encounter, fighter.id);
  if (encounter.turn === fighter.id) {
    const { next, wraps } = nextTurn(encounter, ({ id }) => id !== fighter.id);
    const heir = currentIn(encounter).find(({ id }) => id !== fighter.id) ?? (wraps ? undefined : next[0]);
    effects.push(put(encounter, "/turn", heir?.id ?? ""));
  }
  change(encounter, `remove ${calledBy(fighter)}`, effects);
  toast(`Removed ${calledBy(fighter)}. Undo brings them back.`);
}

/** A number puts it, and its group, in its place among the others. */
function giveScore(encounter: Encounter, fighter: Fighter, score: string): void {
  const sign = rulesOf(encounter.game)?.fight?.order.lowest_first ? -1 : 1;
  const rank = score && Number.isFinite(Number(score)) ? sign * Number(score) : undefined;
  const team = fightersOf(encounter).filter((one) => teamOf(one) === teamOf(fighter));
  const marks = team.flatMap(({ id }) => marked(encounter, id, { score: score || undefined, rank }));
  const places = team.map(({ id, phase }) => ({ id, phase, rank }));
  const order = rank === undefined ? [] : inOrder(encounter, slottedIn(encounter, places));
  change(encounter, `score of ${calledBy(fighter)}`, [...marks, ...order]);
}

function joinGroup(encounter: Encounter, fighter: Fighter, leader: Fighter | undefined): void {
  const rest = fightersOf(encounter).filter(({ id }) => id !== fighter.id);
  const group = leader && (leader.group ?? `with-${leader.id}-${fighter.id}`);
  const after = rest.findLastIndex((one) => teamOf(one) === teamOf(leader ?? fighter));
  const ids = rest.map(({ id }) => id);
  const order = after < 0 ? [] : inOrder(encounter, [...ids.slice(0, after + 1), fighter.id, ...ids.slice(after + 1)]);
  const { score, rank, phase } = leader ?? fighter;
  const marks = [
    ...marked(encounter, fighter.id, { group, score, rank, phase }),
    ...(leader ? marked(encounter, leader.id, { group }) : []),
  ];
  change(encounter, `group of ${calledBy(fighter)}`, [...marks, ...order]);
}

export function openFighterMenu(encounter: Encounter, given: Fighter): void {
  openDialog(calledBy(given), ({ close }) => {
    const now = latest(encounter);
    const fighter = fightersOf(now).find(({ id }) => id === given.id);
    if (!fighter) return html`<p>This fighter has left the encounter.</p>`;
    const { id, foe, character, seen = "hidden" } = fighter;
    const mark = (label: string, marks: Marks) =>
      change(now, `${label} ${calledBy(fighter)}`, marked(latest(now), id, marks));
    const rename = (event: Event): unknown =>
      typedIn(event) &&
      change(now, "rename", [put(latest(now), `fighters/${id}`, { name: typedIn(event), ...(foe && { foe }) })]);
    const sides = (rulesOf(now.game)?.sides ?? []).map((value) => ({ value, label: value }));
    const others = fightersOf(now).filter((one) => one !== fighter);
    const leader = others.find((one) => teamOf(one) === teamOf(fighter));
    const groups = [{ value: "", label: "Nobody" }, ...others.map((one) => ({ value: one.id, label: calledBy(one) }))];
    const button = (label: unknown, act: () => unknown): TemplateResult =>
      html`<button type="button" class="rb-button" @click=${act}>${label}</button>`;
    const closing = (act: () => unknown) => () => {
      close();
      act();
    };
    const name = html`<input class="rb-input" aria-label="Name" maxlength=${MOST_NAME_LETTERS} .value=${fighter.name} @change=${rename} />`;
    const score = html`<input class="rb-input" aria-label="Score in the order" maxlength="30" size="8" .value=${fighter.score ?? ""}
      @change=${(event: Event) => giveScore(latest(now), fighter, typedIn(event))} />`;
    return html`<div class="rb-stack rb-form">
      <div class="rb-fields">${character ? nothing : labelled("Name", name)} ${labelled("Score in the order", score)}</div>
      <div class="rb-fields">
        ${labelled(
          "Side",
          menu("Side", sides, sideOf(fighter, rulesOf(now.game)?.sides), (side) => mark("side of", { side })),
        )}
        ${labelled(
          "Acts with",
          menu("Acts with", groups, leader?.id ?? "", (other) =>
            joinGroup(
              latest(now),
              fighter,
              others.find((one) => one.id === other),
            ),
          ),
        )}
      </div>
      ${labelled(
        "The players see",
        segments("The players see", SEEN, seen, (seen) => mark("reveal", { seen })),
      )}
      ${toggle("Out of the fight", fighter.out === true, (out) => mark("take out", { out: out || undefined }))}
      <div class="rb-char-buttons rb-wrap">
        ${button(html`${icon("up")} Earlier`, () => nudge(latest(now), fighter, -1))}
        ${button(html`${icon("down")} Later`, () => nudge(latest(now), fighter, 1))}
        ${
          now.round > 0
            ? button(
                "Give the turn",
                closing(() => change(now, `turn of ${calledBy(fighter)}`, [put(now, "/turn", id)])),
              )
            : nothing
        }
        ${character ? html`<a class="rb-button" href=${addressOf("sheet", character)} @click=${() => setTimeout(close)}>Whole sheet</a>` : nothing}
        ${button(
          "Remove",
          closing(() => remove(latest(now), fighter)),
        )}
      </div>
    </div>`;
  });
}
