/** `<rb-procedure>`: a procedure's inputs and odds, and then its run, turn by turn. */

import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { clearedFrom, renderBringBack } from "../common/cleared";
import { icon } from "../common/icons";
import type { Json } from "../common/json";
import { type Stored, stored } from "../common/stored";
import { aroundAmount } from "../common/units";
import { Watcher } from "../common/watched";
import { renderRealDiceSwitch, renderShown, renderTrace } from "../dice";
import { renderAfterRoll } from "../dice/roll-element";
import { renderWayBack, takeBackLabel } from "../dice/throw";
import { resultOf, unitFor } from "../dice/wording";
import { toggle } from "../forms/choices";
import { startingValue } from "../forms/input";
import { renderChances } from "../rollers/chances";
import { InputTool } from "../rollers/input-tool";
import { rollLog } from "../tray/log";
import { renderQuestion } from "./question";
import { type Driver, type Run, rulesDriver, runFor, type Turn } from "./run";

const TURNS_IN_VIEW = 4;
/** The core's name for the ending of a procedure that names none. */
const PLAIN_ENDING = "done";

/** Most of a procedure's named values only keep count, and would bury its story. */
function showsWorking(): Stored<boolean> {
  return stored("show-working", false);
}

export class ProcedureElement extends InputTool {
  static override properties = { ...InputTool.properties, driver: { attribute: false } };

  /** Given by a sheet: its own requests, and how to take one back. */
  declare driver: Driver | undefined;

  #draft: { turn: Turn; value: Json } | undefined;
  /** The turn that was on show when the player last acted here; another copy's moves do not take the focus. */
  #actedOn: { turn: Turn | undefined } | undefined;

  constructor() {
    super();
    new Watcher(this, () => [this.#run, this.#run.saved, clearedFrom(this.#run.saved), showsWorking()]);
  }

  get #run(): Run {
    return runFor(this.driver ?? rulesDriver(this.game, this.entry));
  }

  protected override get driven(): boolean {
    return this.driver !== undefined;
  }

  protected override get wantsOdds(): boolean {
    return !this.#run.begun;
  }

  start(): void {
    this.#act((run) => run.start(this.current, this.rollLabels));
  }

  #act(action: (run: Run) => void): void {
    this.#actedOn = { turn: this.#run.turns.at(-1) };
    action(this.#run);
  }

  protected override render(): TemplateResult {
    return html`<div class="rb-tool rb-panel rb-stack" ?data-working=${showsWorking().value}>
      ${this.#run.begun ? this.#renderRun() : this.#renderStart()}
    </div>`;
  }

  #renderStart(): TemplateResult {
    const outcomes = this.odds.odds?.outcomes;
    const aside = clearedFrom(this.#run.saved);
    const foregone = outcomes?.length === 1 && outcomes[0]?.name === PLAIN_ENDING;
    return html`${this.renderForm()}
      ${foregone ? nothing : renderChances(this.odds, { heading: "How it ends", unit: this.dataset.unit })}
      <div class="rb-action-row rb-wrap">
        <button type="button" class="rb-button rb-button--primary rb-go" aria-label="Start ${this.rollLabels.title}"
          @click=${() => this.start()}>Start</button>
        ${renderRealDiceSwitch()} ${this.renderExtras()}
      </div>
      ${renderBringBack(aside, "Back to where you were", () => this.#act(() => aside.bringBack((run) => run)))}
      ${this.#run.render()}`;
  }

  #renderRun(): TemplateResult {
    const run = this.#run;
    const { turns, pending } = run;
    // A move that waits for dice is the turn in hand.
    const stories = [...turns.map(({ trace }) => trace), ...(pending ? [pending.prompt?.story ?? []] : [])];
    const last = pending ? undefined : turns.at(-1);
    // A gamebook opens at the section being read, as the book would.
    const section = stories.findLastIndex((trace) => trace.some(({ type }) => type === "section"));
    const from = Math.max(0, section, stories.length - TURNS_IN_VIEW);
    const draw = (turn: Turn): unknown => guard([turn], () => renderTrace(turn.trace));
    const logged = turns.flatMap(({ move }) => rollLog().find(move?.id ?? "") ?? []);
    const outdated = run.fault?.code === "outdated";
    return html`${
      from > 0
        ? html`<details class="rb-earlier"><summary>The story so far</summary>${turns.slice(0, from).map(draw)}</details>`
        : nothing
    }
      ${turns.slice(from, stories.length - 1).map((turn) => html`<div class="rb-run-turn rb-stack">${draw(turn)}</div>`)}
      <div class="rb-run-turn rb-stack rb-run-turn-now" tabindex="-1">
        ${last ? html`${draw(last)} ${this.#renderEnding(last)} ${renderShown(last.shown)}` : nothing}
        ${last && !outdated ? html`${this.#renderQuestion(last)} ${this.#renderTakeBack(last)}` : nothing} ${run.render()}
        ${last?.done ? renderAfterRoll(logged.at(-1), undefined, false, logged.slice(0, -1)) : nothing}
      </div>
      <div class="rb-action-row rb-wrap rb-run-controls">
        <button type="button" class="rb-button rb-button--quiet" @click=${() => this.#act(() => run.back())}>
          ${icon("undo")} Step back
        </button>
        <button type="button" class="rb-button ${last?.done || outdated ? "" : "rb-button--quiet"}"
          @click=${() => this.#act(() => run.putAside())}>Start over</button>
        <span class="rb-extras rb-wrap">
          ${renderRealDiceSwitch()}
          ${toggle("All working", showsWorking().value, (on) => {
            showsWorking().value = on;
          })}
        </span>
      </div>`;
  }

  #renderTakeBack(turn: Turn): TemplateResult | typeof nothing {
    const face = turn.byHand ? turn.faces?.at(-1) : undefined;
    if (face === undefined) return nothing;
    return html`<div class="rb-action-row rb-wrap">${renderWayBack(takeBackLabel(face), () => this.#act((run) => run.takeBackFace(turn)))}</div>`;
  }

  #renderEnding({ done, result, yes_or_no, unit }: Turn): TemplateResult | typeof nothing {
    if (!done) return nothing;
    const [text, after] = aroundAmount(
      resultOf({ result: result ?? PLAIN_ENDING, yes_or_no }),
      typeof result === "number" && !yes_or_no ? unitFor(result, unit ?? this.dataset.unit) : "",
    );
    return html`<p class="rb-ending">
      <strong class="rb-rolled-result" ?data-words=${/\p{L}/u.test(text)}>${text}</strong>
      ${after}
    </p>`;
  }

  #renderQuestion(turn: Turn): unknown {
    if (!turn.question) return nothing;
    const question = renderQuestion(turn.question, {
      draft: this.#draft?.turn === turn ? this.#draft.value : startingValue(turn.question.input),
      redraft: (value) => {
        this.#draft = { turn, value };
        this.requestUpdate();
      },
      answer: (value) => this.#act((run) => run.answer(turn, value, this.rollLabels)),
    });
    // A box that kept the caret from the last question would also keep its text.
    return keyed(turn, question);
  }

  protected override updated(): void {
    if (!this.#actedOn || this.#actedOn.turn === this.#run.turns.at(-1)) return;
    this.#actedOn = undefined;
    // A prompt for dice brings itself into view.
    if (this.#run.needs) return;
    const now = this.querySelector<HTMLElement>(".rb-run-turn-now, .rb-go");
    now?.focus({ preventScroll: true });
    // A passage longer than the screen is read from its top.
    now?.scrollIntoView({ block: now.offsetHeight > innerHeight * 0.75 ? "start" : "nearest" });
  }
}
