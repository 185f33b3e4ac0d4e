/** What a sheet's buttons do: roll a stat, adjust the roll first, run a procedure, or roll a field. */

import { html, nothing } from "lit";
import { icon } from "../../common/icons";
import { toast } from "../../common/toast";
import type { Button, FieldView, Input, Progress, Trace } from "../../core";
import { NamedThrow, realDice, renderRealDiceSwitch } from "../../dice";
import { pilesFor } from "../../dice/piles";
import { renderInputs, type Values } from "../../forms";
import { describeChanges } from "../../forms/input";
import type { Driver, ProcedureElement } from "../../procedures";
import { isUnfinished, type Run, runFor } from "../../procedures/run";
import { logRolled, rollToTray } from "../../tray";
import { type Move, takeBack } from "../history";
import { nameOf } from "../keeping/records";
import type { Answer, Question } from "../link";
import { openDialog } from "./dialog";
import { toastFault } from "./faults";
import { renderGlance } from "./glance";
import type { Scene } from "./scene";
import { sheetRoll } from "./sheet-rolls";

interface Manner {
  /** Show whatever can be set before anything is rolled. */
  askFirst?: boolean;
  /** Take up a run that was left half-way, such as a gamebook. A tap on a stat means a new roll, unless one is in mid-air. */
  resume?: boolean;
}

/** "Rifle: Shoot" for a button on a row, unless its label names the row already. */
function titleOf(button: Button, owner?: string): string {
  return owner && !button.label.includes(owner) ? `${owner}: ${button.label}` : button.label;
}

function roll({ open }: Scene, { action }: Button, title: string, inputs: Values = {}, changes = ""): void {
  const detail = [nameOf(open.character), changes].filter(Boolean).join(" · ");
  rollToTray(sheetRoll(open.character.id, action, inputs), { title, detail });
}

function inputsOf({ open }: Scene, { action, adjustable }: Button): Promise<Input[]> {
  if (!adjustable) return Promise.resolve([]);
  return open.read({ do: "character.inputs", action }).then(({ inputs }) => inputs);
}

const runKey = ({ open }: Scene, { action }: Button): string => `${open.character.id}/${action}`;

/** A button shows nothing while Python starts, so it may be tapped again before its dialog has opened. */
const dialogs = new Map<string, HTMLDialogElement>();
const hasDialog = (scene: Scene, button: Button): boolean => dialogs.get(runKey(scene, button))?.open ?? false;

async function adjust(scene: Scene, button: Button, title: string): Promise<void> {
  const inputs = await inputsOf(scene, button);
  if (hasDialog(scene, button)) return;
  let values: Values = {};
  const { element } = openDialog(
    title,
    ({ close, redraw }) => {
      const change = (changed: Values): void => {
        values = changed;
        redraw();
      };
      const submit = (event: Event): void => {
        event.preventDefault();
        close();
        roll(scene, button, title, values, describeChanges(inputs, values));
      };
      return html`<form @submit=${submit}>
        ${renderInputs(inputs, values, change)}
        <div class="rb-char-buttons rb-wrap">
          <button class="rb-button rb-button--primary">${icon("die")} Roll</button> ${renderRealDiceSwitch()}
        </div>
      </form>`;
    },
    [realDice()],
  );
  dialogs.set(runKey(scene, button), element);
}

function changesIn(trace: Trace[]): string[] {
  return trace.flatMap((step) =>
    step.type === "value" && step.changed !== undefined ? `${step.label}: ${step.value}.` : [],
  );
}

/** An action that only changes values, such as reloading, needs no dialog. A trial with no dice to hand tells. */
async function doneQuietly({ open }: Scene, { action }: Button, title: string): Promise<boolean> {
  const request: Question<"character.act"> = {
    do: "character.act",
    action,
    dice: [],
    piles: await pilesFor(open.character.id),
  };
  const trial = await open.rehearse(title, request).catch(() => undefined);
  const { plain_ending, moved, trace = [] } = trial?.progress ?? {};
  const changes = changesIn(trace);
  if (!plain_ending || moved || changes.length === 0 || changes.length < trace.length) return false;
  await open.change(title, request);
  toast(`${title}. ${changes.join(" ")}`, open.undoer());
  return true;
}

/** Walking away from "Keep this roll?" keeps it: the shot was fired, so its rounds are spent. */
async function leave(run: Run, labels: { title: string }): Promise<void> {
  const seen = run.undecided;
  if (seen) run.answer(seen, seen.question?.input.default ?? null, labels);
  await run.settled;
  const last = run.turns.at(-1);
  const kept = seen && last && last !== seen && last.move?.answer === seen.question?.input.default;
  const news = [
    ...(kept ? ["The roll stands.", ...changesIn(last.trace)] : []),
    ...(isUnfinished(run.saved.value) ? ["It is unfinished: tap it again to carry on."] : []),
  ];
  const undo = (): unknown => run.turns.at(-1) === last && run.back();
  if (news.length > 0) toast(`${labels.title}. ${news.join(" ")}`, kept ? undo : undefined);
}

async function run(scene: Scene, button: Button, title: string, { askFirst, resume }: Manner): Promise<void> {
  const { open, game } = scene;
  const inputs = await inputsOf(scene, button);
  const driver: Driver = {
    key: runKey(scene, button),
    sheet: open.character.id,
    async advance(step) {
      const { progress, moves } = await open.change(title, { ...step, do: "character.act", action: button.action });
      return { ...(progress as Progress), undo: moves, step: moves[0]?.id };
    },
    undo: (moves) => takeBack(moves as Move[]),
  };

  const earlier = runFor(driver);
  await earlier.settled;
  if (hasDialog(scene, button)) return;
  const inMidAir = earlier.undecided || earlier.pending?.faces.length;
  if (earlier.turns.at(-1)?.done || (!resume && !inMidAir)) earlier.close();
  const labels = { title, detail: nameOf(open.character) };
  if (!button.adjustable && !earlier.begun && (await doneQuietly(scene, button, title))) return;
  if (hasDialog(scene, button)) return;
  const carriedOn = isUnfinished(earlier.saved.value) && earlier.saved.value;
  const { element } = openDialog(
    title,
    ({ close }) => html`${renderGlance(open.view)}
      ${carriedOn === earlier.saved.value ? html`<p class="rb-carried-on">This is from earlier, where you left off. Finish it, or start over.</p>` : nothing}
      <rb-procedure game=${game} entry=${button.action} .inputs=${inputs} .labels=${labels} .driver=${driver}></rb-procedure>
      <div class="rb-char-buttons rb-wrap rb-char-buttons--end">
        <button type="button" class="rb-button" @click=${close}>Back to the sheet</button>
      </div>`,
    [earlier.saved],
  );
  dialogs.set(driver.key, element);
  element.addEventListener("close", () => void leave(earlier, labels));
  if (!(askFirst && inputs.length > 0)) element.querySelector<ProcedureElement>("rb-procedure")?.start();
}

export function press(scene: Scene, button: Button, title: string, manner: Manner = {}): void {
  if (button.kind === "procedure") run(scene, button, title, manner).catch(toastFault);
  else if (manner.askFirst) adjust(scene, button, title).catch(toastFault);
  else roll(scene, button, title);
}

export function renderAdjust(scene: Scene, button: Button, title: string): unknown {
  if (!button.adjustable) return nothing;
  return html`<button type="button" class="rb-icon-button rb-char-adjust" aria-label="Adjust ${title}"
    @click=${() => press(scene, button, title, { askFirst: true })}>${icon("adjust")}</button>`;
}

export function renderButtons(scene: Scene, buttons: Button[] | undefined, owner?: string): unknown {
  if (!buttons?.length) return nothing;
  return html`<div class="rb-char-buttons rb-wrap">${buttons.map((button) => {
    const title = titleOf(button, owner);
    const rolls = button.kind === "roll";
    return html`<span class="rb-char-action">
      <button type="button" class="rb-button" aria-label=${title} @click=${() => press(scene, button, title, { askFirst: !rolls, resume: true })}>
        ${rolls ? icon("die") : nothing} ${button.label}
        ${rolls ? nothing : html`<rb-unfinished run=${runKey(scene, button)}></rb-unfinished>`}
      </button>${rolls ? renderAdjust(scene, button, title) : nothing}
    </span>`;
  })}</div>`;
}

/** A change that may roll. A dialog opens only if there is something to say: real dice to enter, a wait, or a fault. */
export function changeWithDice(
  { open }: Scene,
  label: string,
  request: Question<"character.advance" | "character.roll-field">,
  then?: (update: Answer) => void,
): void {
  const thrown = new NamedThrow(`${open.character.id}/${JSON.stringify(request)}`, async (dice) => {
    const update = await open.change(label, { ...request, dice });
    for (const one of update.rolled ?? []) logRolled(one, { title: one.name || label, detail: nameOf(open.character) });
    then?.(update);
  });
  let dialog: ReturnType<typeof openDialog> | undefined;
  thrown.watch(() => {
    if (thrown.needs || thrown.fault || thrown.waiting === "queued") {
      dialog ??= openDialog(label, () => thrown.render(), [thrown]);
    } else if (!thrown.waiting) dialog?.close();
  });
  thrown.begin();
}

export function renderFieldRoll(scene: Scene, field: FieldView): unknown {
  if (!field.roll) return nothing;
  const request = { do: "character.roll-field", path: field.path, stage: scene.stage } as const;
  return html`<span class="rb-char-rolled">
    <button type="button" class="rb-button" @click=${() => changeWithDice(scene, field.label, request)}>${icon("die")} ${field.roll}</button>
    ${field.faces?.length ? html`<small>Rolled ${field.faces.join(", ")}</small>` : nothing}
  </span>`;
}
