/** The dialog of an action: choosing its targets, the chances against each, and then the roll. */

import { html, nothing, type TemplateResult } from "lit";
import { store } from "../characters/keeping/store";
import type { Encounter } from "../characters/keeping/table-records";
import { type Dialog, openDialog } from "../common/dialog";
import { icon } from "../common/icons";
import type { Input, Offered } from "../core";
import { type Fault, faultOf, realDice, renderFault, renderRealDiceSwitch } from "../dice";
import { ask, askApart } from "../engine";
import { renderInputs, type Values, withOptions } from "../forms";
import { namedInText, type Odds, percent } from "../odds/wording";
import { type Run, runFor } from "../procedures/run";
import { renderChances } from "../rollers/chances";
import { type Aim, about, driverOf, labelsOf, named, savedAim, unfinishedIn } from "./actions";
import { calledBy } from "./asking";
import { latest } from "./encounters";
import { type Fighter, fightersOf, sideOf } from "./fighters";
import { fallenInWords, gaugesOf, inWords, isDown, isNotable } from "./gauges";
import { rulesOf } from "./rules";
import { views } from "./views";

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
      const words = [...gauges.map(inWords), ...fallenInWords(encounter, one)];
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
