/** The menu of one fighter: its name, side, score and group, and taking it out. */

import { html, nothing, type TemplateResult } from "lit";
import { openDialog } from "../characters/drawing/dialog";
import { type Encounter, MOST_NAME_LETTERS } from "../characters/keeping/table-records";
import { addressOf } from "../characters/routes";
import { icon } from "../common/icons";
import { toast } from "../common/toast";
import { menu, segments, toggle } from "../forms";
import { labelled } from "../forms/plain-forms";
import { calledBy } from "./asking";
import { change, latest } from "./encounters";
import {
  currentIn,
  type Fighter,
  fighterIn,
  fightersOf,
  type Marks,
  marked,
  nextTurn,
  put,
  type Seen,
  sideOf,
  teamOf,
  without,
} from "./fighters";
import { hasTurns } from "./gauges";
import { giveScore, joinGroup, nudge } from "./order";
import { rulesOf } from "./rules";

const SEEN: { value: Seen; label: string }[] = [
  { value: "hidden", label: "Nothing" },
  { value: "name", label: "Name" },
  { value: "all", label: "Numbers too" },
];

const typedIn = ({ target }: Event): string => (target as HTMLInputElement).value.trim();

function remove(encounter: Encounter, fighter: Fighter): void {
  const effects = without(encounter, fighter.id);
  if (encounter.turn === fighter.id) {
    const acts = (other: Fighter): boolean => other.id !== fighter.id && hasTurns(encounter, other);
    const { next, wraps } = nextTurn(encounter, acts);
    const heir = currentIn(encounter).find(acts) ?? (wraps ? undefined : next[0]);
    effects.push(put(encounter, "/turn", heir?.id ?? ""));
  }
  change(encounter, `remove ${calledBy(fighter)}`, effects);
  toast(`Removed ${calledBy(fighter)}. Undo brings them back.`);
}

export function openFighterMenu(encounter: Encounter, given: Fighter): void {
  openDialog(calledBy(given), ({ close }) => {
    const now = latest(encounter);
    const fighter = fighterIn(now, given.id);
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
            joinGroup(latest(now), fighter, fighterIn(now, other)),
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
