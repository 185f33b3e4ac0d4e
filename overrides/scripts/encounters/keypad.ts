/** The keypad that changes a tracked number: any amount up to 100 is at most two taps in it. */

import { html, nothing } from "lit";
import { isWhole } from "../characters/changes/effects";
import { undoerOf } from "../characters/history";
import { keyOf } from "../characters/keeping/records";
import { store } from "../characters/keeping/store";
import type { Encounter } from "../characters/keeping/table-records";
import { openDialog } from "../common/dialog";
import { member } from "../common/json";
import { toast } from "../common/toast";
import { segments } from "../forms";
import { submitted } from "../forms/plain-forms";
import { calledBy, sheetOf } from "./asking";
import { change, latest } from "./encounters";
import { type Fighter, fighterIn, put } from "./fighters";
import { type Gauge, gaugesOf, inWords } from "./gauges";
import { views } from "./views";

type Way = "take" | "add" | "set" | "limit";

const KEYS = 20;
const LARGEST = 1_000_000_000;

/** A sheet's number can be changed here only if nothing else on the sheet follows from that. */
export const canTap = ({ isNumber, value, on_sheet, path }: Gauge): boolean =>
  isNumber && isWhole(value) && (!on_sheet || path !== undefined);

function apply(encounter: Encounter, fighter: Fighter, gauge: Gauge, way: Way, amount: number): void {
  const { name, path, min = -LARGEST, max = LARGEST } = gauge;
  const was = Number(gauge.value);
  // A number that is already past a limit goes no further, but is not pulled back.
  const sum = Math.min(Math.max(was + (way === "add" ? amount : -amount), Math.min(min, was)), Math.max(max, was));
  const [after, by] = way === "set" ? [amount, undefined] : [sum, sum - was];
  const label = `${calledBy(fighter)}: ${gauge.input.label} ${way === "limit" ? `out of ${amount}` : `${was} → ${after}`}`;
  const sheet = path ? sheetOf(fighter) : undefined;
  const own = way === "limit" ? put(encounter, `limits/${fighter.id}/${name}`, Math.max(1, amount)) : undefined;
  const step =
    sheet && path
      ? change(encounter, label, [], {
          others: {
            [keyOf(sheet)]: { effects: [{ place: `play/${path}`, before: member(sheet.play, path), after, by }] },
          },
        })
      : change(encounter, label, [own ?? { ...put(encounter, `tracked/${fighter.id}/${name}`, after), by }]);
  toast(`${label}.`, step && undoerOf(keyOf(encounter), step));
}

export function openKeypad(encounter: Encounter, fighter: Fighter, { name, harmAdds, on_sheet }: Gauge): void {
  let way: Way = harmAdds ? "add" : "take";
  let from = 0;
  const ways: { value: Way; label: string }[] = [
    { value: "take", label: "Take off" },
    { value: "add", label: "Add" },
    { value: "set", label: "Set to" },
    ...(on_sheet ? [] : [{ value: "limit" as const, label: "Out of" }]),
  ];
  openDialog(
    calledBy(fighter),
    ({ close, redraw, element }) => {
      const found = (): [Encounter, Fighter, Gauge] | undefined => {
        const one = fighterIn(latest(encounter), fighter.id);
        const gauge = one && gaugesOf(latest(encounter), one).find((each) => each.name === name);
        return gauge && [latest(encounter), one, gauge];
      };
      const now = found();
      if (!now) return html`<p>This fighter has left the encounter.</p>`;
      const enter = (amount: number): void => {
        const subject = found();
        if (subject && element.open && isWhole(amount)) apply(...subject, way, amount);
        close();
      };
      const submit = (event: SubmitEvent): void => enter(Number(submitted(event).amount));
      const pick =
        <T>(set: (value: T) => unknown) =>
        (value: T) => {
          set(value);
          redraw();
        };
      const ranges = [0, 1, 2, 3, 4].map((at) => ({ value: at * KEYS, label: `${at * KEYS + 1}–${(at + 1) * KEYS}` }));
      const verb = ways.find(({ value }) => value === way)?.label;
      return html`<div class="rb-keypad rb-stack">
        <p>${inWords(now[2])}</p>
        ${segments(
          "What to do",
          ways,
          way,
          pick<Way>((value) => (way = value)),
        )}
        <div class="rb-keypad-keys">${Array.from({ length: KEYS }, (_, at) => from + at + 1).map(
          (
            amount,
          ) => html`<button type="button" class="rb-button" aria-label="${verb} ${amount}" @click=${() => enter(amount)}>
            ${way === "take" ? "−" : way === "add" ? "+" : nothing}${amount}</button>`,
        )}</div>
        ${segments(
          "Amounts",
          ranges,
          from,
          pick<number>((value) => (from = value)),
        )}
        <form class="rb-char-add" @submit=${submit}>
          <input class="rb-input" name="amount" type="number" inputmode="numeric" min=${way === "set" ? -LARGEST : 0} max=${LARGEST}
            required aria-label="Another amount" placeholder="Another amount" />
          <button class="rb-button">${verb}</button>
        </form>
      </div>`;
    },
    [store, views],
  );
}
