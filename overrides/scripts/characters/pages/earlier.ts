/** A record's history: each earlier state can be looked at and brought back. */

import { html, nothing, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";
import { toast } from "../../common/toast";
import type { Kept } from "../changes/change";
import { isWhole } from "../changes/effects";
import { gistOf } from "../changes/gist";
import { MOST_STEPS, type Step } from "../changes/steps";
import { openDialog } from "../drawing/dialog";
import { differences, renderDifferences, savedDifferences } from "../drawing/differences";
import { bringBack, stateBefore, takeBack } from "../history";
import { keyOf, nameOf, type Player, type Saved } from "../keeping/records";
import { store } from "../keeping/store";
import { askAbout, type Records } from "../link";
import { openCharacter, playerOf } from "../open-character";
import { renderPaper } from "./paper";

const WORKING = html`<p class="rb-char-hint">Working it out…</p>`;

function titleOf({ label, undoes, redoes, effects }: Step): string {
  const all = Object.values(effects).flat();
  const amount = all.find(({ by }) => by);
  const title = `${undoes ? "Undo: " : redoes ? "Redo: " : ""}${label.charAt(0).toUpperCase()}${label.slice(1)}`;
  const isOneNumber = all.every((it) => it === amount || it.place.startsWith("ledger/"));
  if (!isOneNumber || !isWhole(amount?.by)) return title;
  return `${title} ${amount.by < 0 ? "−" : "+"}${Math.abs(amount.by)}`;
}

const timeOf = ({ at }: Step): string => new Date(at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

type State = { changes: unknown; sheet?: unknown };

function renderState(kept: Kept, step: Step): State {
  const earlier = stateBefore(kept, step.id);
  const [now, then] = [kept.data, earlier.get(keyOf(kept.data))?.data ?? kept.data];
  const list = (found: Parameters<typeof renderDifferences>[0]): TemplateResult =>
    renderDifferences(found, "What would change", "It was the same as it is now.");
  if (now.kind !== "character" || then.kind !== "character") return { changes: list(savedDifferences(now, then)) };
  const player = (earlier.get(`player/${then.player}`)?.data as Player | undefined) ?? playerOf(then.player);
  const records: Records = { character: then, player };
  const sheet = askAbout(records, { do: "character.validate" }).then(
    ({ view }) =>
      html`<details class="rb-char-earlier"><summary>The whole sheet</summary>${renderPaper(view, [])}</details>`,
    () => nothing,
  );
  return { changes: until(differences(openCharacter(now).records, records).then(list), WORKING), sheet: until(sheet) };
}

export function openHistory(record: Saved): void {
  let looking: { step: Step; state: State } | undefined;
  openDialog(`History of ${nameOf(record)}`, ({ close, redraw, element }) => {
    const kept = store.records.get(keyOf(record));
    if (!kept) return nothing;
    const look = (step?: Step): void => {
      looking = step && { step, state: renderState(kept, step) };
      redraw();
      element.querySelector("h2")?.focus();
    };
    if (looking) {
      const { step, state } = looking;
      const restore = (): void => {
        close();
        const made = bringBack(kept, step.id);
        if (made) toast(`Brought back ${nameOf(record)} as of ${timeOf(step)}.`, () => takeBack([made]));
      };
      return html`<p>Just before <strong>${titleOf(step)}</strong>, ${timeOf(step)}. Bringing it back changes:</p>
        ${state.changes}
        <div class="rb-char-buttons rb-wrap rb-char-buttons--end">
          <button type="button" class="rb-button" @click=${() => look()}>All changes</button>
          <button type="button" class="rb-button rb-button--primary" @click=${restore}>Bring this back</button>
        </div>
        ${state.sheet}`;
    }
    const steps = kept.history.filter(({ label }) => label).reverse();
    if (steps.length === 0) return html`<p>Nothing has changed on this device yet.</p>`;
    return html`<p class="rb-char-hint">Tap a change to see how things stood before it. Up to ${MOST_STEPS} are kept.</p>
      <ul class="rb-char-choices">
        ${steps.map(
          (step) => html`<li><button type="button" @click=${() => look(step)}>
            <strong>${titleOf(step)}</strong> <small>${[gistOf(step), timeOf(step)].filter(Boolean).join(" · ")}</small>
          </button></li>`,
        )}
      </ul>`;
  });
}
