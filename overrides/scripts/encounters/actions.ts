/** An action with targets: choosing them, the chances against each, the roll, and one step that writes it all. */

import { html, nothing, type TemplateResult } from "lit";
import { type Move, takeBack } from "../characters/history";
import { store } from "../characters/keeping/store";
import type { Encounter } from "../characters/keeping/table-records";
import { type Dialog, openDialog } from "../common/dialog";
import { icon } from "../common/icons";
import type { Json } from "../common/json";
import { type Stored, stored } from "../common/stored";
import type { FighterAfter, Input, Offered, SentFighter } from "../core";
import { type Fault, faultOf, realDice, renderFault, renderRealDiceSwitch } from "../dice";
import { ask, askApart } from "../engine";
import { renderInputs, type Values, withOptions } from "../forms";
import { namedInText, type Odds, percent } from "../odds/wording";
import { type Driver, type Run, runFor, savedRun } from "../procedures/run";
import { renderChances } from "../rollers/chances";
import { calledBy, changesIn, sent } from "./asking";
import { change, latest } from "./encounters";
import { type Fighter, fightersOf, sideOf } from "./fighters";
import { rulesOf } from "./rules";
import { gaugesOf, inWords, isDown, isNotable, views } from "./views";

type Aim = Offered & { actor: string; at: string[] };

/** Nothing is written until the run ends, so it carries the fighters as they were and as it has left them. */
type Carried = { core: Json; sentAs: SentFighter[]; changed: FighterAfter[] };

const keyOf = ({ id }: Encounter): string => `fight/${id}`;
const savedAim = ({ id }: Encounter): Stored<Partial<Aim>> => stored(`aim/${id}`, {});
const named = (encounter: Encounter, ids: string[]): Fighter[] =>
  [...new Set(ids)].flatMap((id) => fightersOf(encounter).find((one) => one.id === id) ?? []);

function labelsOf(encounter: Encounter, { actor, at, label }: Aim): { title: string; detail: string } {
  const [who, whom] = [[actor], at].map((ids) => named(encounter, ids).map(calledBy).join(", "));
  return { title: label, detail: whom ? `${who} → ${whom}` : (who ?? "") };
}

function about(encounter: Encounter, { actor, action }: Aim, targets: string[]) {
  const fighters = named(encounter, [actor, ...targets]).map((one) => sent(encounter, one));
  if (fighters[0]?.id !== actor) throw new Error("This fighter has left the encounter");
  return { game: encounter.game, round: encounter.round, fighters, action, targets };
}

/** An amount counts from the first value that it had. */
function joined(earlier: FighterAfter[], later: FighterAfter[]): FighterAfter[] {
  const all = new Map(earlier.map((one) => [one.fighter.id, one]));
  for (const { fighter, was, amounts } of later) {
    const first = all.get(fighter.id);
    const sheets = Object.entries({ ...first?.amounts, ...amounts }).map(([id, { play, values }]) => {
      const old = first?.amounts[id];
      return [id, { play: { ...play, ...old?.play }, values: { ...values, ...old?.values } }];
    });
    all.set(fighter.id, { fighter, was: { ...was, ...first?.was }, amounts: Object.fromEntries(sheets) });
  }
  return [...all.values()];
}

function driverOf(encounter: Encounter, aim: Aim): Driver {
  return {
    key: keyOf(encounter),
    sheet: named(encounter, [aim.actor])[0]?.character,
    async advance({ state, ...step }) {
      const subject = about(latest(encounter), aim, aim.at);
      const { core, sentAs = subject.fighters, changed = [] } = (state ?? {}) as Partial<Carried>;
      const fighters = sentAs.map((one) => changed.find(({ fighter }) => fighter.id === one.id)?.fighter ?? one);
      const acted = await ask(withOptions({ do: "fight.act", ...subject, ...step, fighters, state: core }));
      const { progress } = acted;
      const carried: Carried = { core: progress.state, sentAs, changed: joined(changed, acted.changed) };
      if (!progress.done) return { ...progress, state: carried as Json };
      const { effects, others } = changesIn(latest(encounter), sentAs, carried.changed);
      const { title, detail } = labelsOf(latest(encounter), aim);
      const made = change(encounter, `${title} (${detail})`, effects, { others });
      return { ...progress, undo: (made ? [made] : []) as Json, step: made?.id };
    },
    undo: (moves) => takeBack(moves as Move[]),
  };
}

/** An action that has rolled, and has yet to write anything. */
export function unfinishedIn(encounter: Encounter): Aim | undefined {
  const { turns = [], pending } = savedRun(keyOf(encounter)).value;
  const aim = savedAim(encounter).value;
  return aim.actor && (pending ? turns.length + pending.faces.length > 0 : turns.at(-1)?.done === false)
    ? (aim as Aim)
    : undefined;
}

export const runChanges = (encounter: Encounter) => savedRun(keyOf(encounter));

class Aiming {
  #inputs: Input[] = [];
  #unit = "";
  #values: Values = {};
  #fault: Fault | undefined;
  #chances = new Map<string, { odds?: Odds; fault?: Fault }>();
  #asking = new AbortController();
  #isReady = false;
  readonly #run: Run;
  readonly #dialog: Dialog;

  constructor(
    private readonly encounter: Encounter,
    private readonly aim: Aim,
  ) {
    this.#run = runFor(driverOf(encounter, aim));
    const title = `${labelsOf(encounter, { ...aim, at: [] }).detail} · ${aim.label}`;
    const watched = [store, views, realDice(), this.#run, this.#run.saved];
    this.#dialog = openDialog(title, (dialog) => this.#render(dialog), watched);
    this.#dialog.element.addEventListener("close", () => {
      this.#asking.abort();
      void this.#run.settled.then(() => unfinishedIn(encounter) || this.#run.close());
    });
    void this.#lookAhead();
  }

  async #lookAhead(): Promise<void> {
    this.#asking.abort();
    this.#asking = new AbortController();
    const [{ signal }, { at, targets }, inputs] = [this.#asking, this.aim, this.#values];
    [this.#chances, this.#fault, this.#isReady] = [new Map(), undefined, at.length > 0 || targets === 0];
    this.#dialog.redraw();
    if (!this.#isReady) return;
    try {
      const aimed = await ask(withOptions({ do: "fight.aim", ...about(latest(this.encounter), this.aim, at), inputs }));
      if (signal.aborted) return;
      [this.#inputs, this.#unit] = [aimed.inputs, aimed.unit];
      this.#dialog.redraw();
      for (const [place, id] of (targets ? at : [""]).entries()) await this.#weigh(id, place, signal);
    } catch (error) {
      if (!signal.aborted) this.#fault = faultOf(error);
      this.#dialog.redraw();
    }
  }

  async #weigh(id: string, place: number, signal: AbortSignal): Promise<void> {
    // With several targets, what is set for one of them carries its number.
    const own = Object.entries(this.#values).map(([name, value]) => [
      name.replace(`target${place + 1}_`, "target_"),
      value,
    ]);
    const subject = about(latest(this.encounter), this.aim, id ? [id] : []);
    const request = withOptions({ do: "fight.odds", ...subject, inputs: Object.fromEntries(own) });
    const found = await ask({ ...request, effort: "quick" })
      .catch((error) => (faultOf(error).code === "too-large" ? askApart(request, { signal }) : Promise.reject(error)))
      .then(
        (odds) => ({ odds: namedInText(odds) }),
        (error) => ({ fault: faultOf(error) }),
      );
    signal.throwIfAborted();
    this.#chances.set(id, found);
    this.#dialog.redraw();
  }

  #choose(id: string): void {
    const { at, targets } = this.aim;
    const others = at.filter((other) => other !== id);
    this.aim.at = targets === 1 ? [id] : others.length < at.length ? others : [...at, id].slice(-targets);
    // What was set for one target does not hold for another.
    this.#values = Object.fromEntries(Object.entries(this.#values).filter(([name]) => !/^target\d*[-_]/.test(name)));
    void this.#lookAhead();
  }

  #start(): void {
    this.#asking.abort();
    savedAim(this.encounter).value = { ...this.aim };
    this.#run.start(this.#values, labelsOf(latest(this.encounter), this.aim));
  }

  #renderTargets(encounter: Encounter): TemplateResult {
    const sides = rulesOf(encounter.game)?.sides ?? [];
    const own = sideOf(named(encounter, [this.aim.actor])[0], sides);
    const rank = (one: Fighter): number => 2 * Number(isDown(encounter, one)) + Number(sideOf(one, sides) === own);
    const fighters = [...fightersOf(encounter)].sort((a, b) => rank(a) - rank(b));
    const label = this.aim.targets > 1 ? `Up to ${this.aim.targets} targets` : "Target";
    return html`<p class="rb-field-label">${label}</p>
      <div class="rb-targets rb-wrap" role="group" aria-label=${label}>${fighters.map(
        (one) => html`<button type="button" class="rb-button" ?data-unlikely=${rank(one) > 0}
          aria-pressed=${this.aim.at.includes(one.id)} @click=${() => this.#choose(one.id)}>${calledBy(one)}</button>`,
      )}</div>`;
  }

  #renderAim(encounter: Encounter): TemplateResult {
    const set = (values: Values): void => {
      this.#values = values;
      void this.#lookAhead();
    };
    const chancesOf = (id: string, heading: string): unknown => {
      const found = this.#chances.get(id);
      const isForegone = found?.odds?.outcomes.length === 1 && found.odds.outcomes[0]?.name === "done";
      // Where 0 is a miss, this is the figure that the table wants.
      const [none, some] = found?.odds?.numeric ? found.odds.outcomes : [];
      const any =
        none?.name === "0" && some
          ? html`<p>More than 0: <strong>${percent(some.at_least ?? 0)}</strong></p>`
          : nothing;
      return isForegone ? nothing : [renderChances({ ...found, stale: !found }, { heading, unit: this.#unit }), any];
    };
    const against = named(encounter, this.aim.at).map((one) => chancesOf(one.id, `Against ${calledBy(one)}`));
    return html`${this.aim.targets > 0 ? this.#renderTargets(encounter) : nothing}
      ${this.#fault ? renderFault(this.#fault) : this.aim.targets > 0 ? against : chancesOf("", "Chances")}
      ${this.#isReady ? renderInputs(this.#inputs, this.#values, set) : nothing} ${this.#run.render()}
      <div class="rb-action-row rb-wrap rb-aim-go">
        <button type="button" class="rb-button rb-button--primary" ?disabled=${!this.#isReady} @click=${() => this.#start()}>
          ${icon("die")} Roll</button>
        ${renderRealDiceSwitch()}
      </div>`;
  }

  #render({ close }: Dialog): TemplateResult {
    const encounter = latest(this.encounter);
    if (!this.#run.begun) return html`<div class="rb-aim rb-stack">${this.#renderAim(encounter)}</div>`;
    const standing = (one: Fighter): TemplateResult => {
      const gauges = gaugesOf(encounter, one).filter((gauge, at) => (gauge.isNumber && at === 0) || isNotable(gauge));
      const words = [...gauges.map(inWords), ...(isDown(encounter, one) ? ["down"] : [])];
      return html`<li><strong>${calledBy(one)}</strong> ${words.join(" · ")}</li>`;
    };
    return html`<div class="rb-aim rb-stack">
      <ul class="rb-bare-list" aria-live="polite">${named(encounter, this.aim.at).map(standing)}</ul>
      <rb-procedure game=${encounter.game} entry=${this.aim.action} .inputs=${[]} .labels=${labelsOf(encounter, this.aim)}
        .driver=${this.#run.driver}></rb-procedure>
      <div class="rb-char-buttons rb-wrap rb-char-buttons--end">
        <button type="button" class="rb-button rb-button--primary" @click=${close}>Back to the fight</button>
      </div>
    </div>`;
  }
}

/** One that is unfinished comes first, since its dice have fallen. */
export function openAction(encounter: Encounter, actor: string, offered: Offered): void {
  const unfinished = unfinishedIn(encounter);
  const aim = unfinished ? { ...unfinished } : { ...offered, actor, at: [] };
  if (!unfinished) runFor(driverOf(encounter, aim)).close();
  new Aiming(encounter, aim);
}
