/** Building: one step at a time and in any order, with every budget in view, and a review at the end. */

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import { icon } from "../../common/icons";
import { toast } from "../../common/toast";
import type { PartView } from "../../core";
import { openDialog } from "../drawing/dialog";
import { renderDifferences } from "../drawing/differences";
import { toastFault } from "../drawing/faults";
import { renderPartBody, renderPartText } from "../drawing/part";
import { renderBudget, renderMark, renderProblems, standingOf, statusText } from "../drawing/problems";
import { ruleButton, type Scene } from "../drawing/scene";
import { nameOf } from "../keeping/records";
import { addressOf } from "../routes";
import { openChoices } from "./menu";
import { startCharacter } from "./new-character";

/** No step's id has a full stop in it. */
export const REVIEW = ".review";

function startAgain({ open }: Scene): void {
  open
    .change("random character", { do: "character.random" })
    .then(() => toast("Made a random character.", open.undoer()))
    .catch(toastFault);
}

function randomise(scene: Scene): void {
  const { character } = scene.open;
  const [name, { game, builder, play, ledger }] = [nameOf(character), character];
  if (Object.keys(play).length + ledger.length === 0) startAgain(scene);
  else {
    openChoices(`${name} has been played`, [
      ["Make another character", `${name} stays as is`, () => startCharacter(game, { builder, random: true })],
      ["Replace this one", "Its build, notes and ledger can be brought back from History", () => startAgain(scene)],
    ]);
  }
}

async function finish({ open }: Scene): Promise<void> {
  const { filled = [], view } = await open.change("finish at random", { do: "character.random", keep: true });
  const undo = open.undoer();
  const isLeft = view.problems.some(({ severity }) => severity === "todo");
  const isBroken = view.status === "illegal";
  openDialog(isLeft || isBroken ? "Not quite finished" : "Finished", ({ close }) => {
    const takeBack = (): void => {
      close();
      undo();
    };
    return html`${renderDifferences(filled, "What was filled in", "Nothing could be filled in.")}
      ${isLeft ? html`<p>The rest cannot be done without changing what you have chosen.</p>` : nothing}
      ${isBroken ? html`<p>That leaves ${statusText(view)} in what you had chosen. See Review.</p>` : nothing}
      <div class="rb-char-buttons rb-wrap rb-char-buttons--end">
        ${filled.length ? html`<button type="button" class="rb-button" @click=${takeBack}>Undo that</button>` : nothing}
        <button type="button" class="rb-button rb-button--primary" @click=${close}>Done</button>
      </div>`;
  });
}

function stepAddress({ open }: Scene, id: string): string {
  return addressOf("build", open.character.id, id);
}

/** A step that asks for nothing is not done until something is chosen in it, or the whole character is legal. */
function renderStepMark({ open, view, problems }: Scene, step: PartView): TemplateResult {
  const standing = standingOf(problems.filter(({ part }) => part === step.id));
  const { choices, rolls } = open.character;
  const isInStep = (path: string): boolean =>
    step.fields.some((it) => path === it.path || path.startsWith(`${it.path}/`));
  const isBegun = (): boolean => Object.keys(choices).some(isInStep) || Object.keys(rolls).some(isInStep);
  if (standing !== "done" || view.status === "legal" || isBegun()) return renderMark(standing);
  return renderMark("optional");
}

/** On a phone the steps are one line, which scrolls. */
function showStep(link?: Element): void {
  requestAnimationFrame(() => {
    const line = link?.parentElement;
    if (line && link instanceof HTMLElement)
      line.scrollLeft = link.offsetLeft - (line.clientWidth - link.offsetWidth) / 2;
  });
}

function renderSteps(scene: Scene, current: string): TemplateResult {
  const link = (id: string, name: string, mark: unknown): TemplateResult =>
    html`<a href=${stepAddress(scene, id)} aria-current=${id === current ? "step" : nothing}
      ${ref(id === current ? showStep : undefined)}>${name} ${mark}</a>`;
  return html`<nav class="rb-char-steps" aria-label="Steps">
    ${scene.view.steps.map((step) => link(step.id, step.name, renderStepMark(scene, step)))}
    ${link(REVIEW, "Review", nothing)}
  </nav>`;
}

function renderAllBudgets(scene: Scene): unknown {
  const steps = scene.view.steps.filter(({ budgets }) => budgets.length > 0);
  if (steps.length === 0) return nothing;
  return html`<div class="rb-char-purse" role="group" aria-label="Budgets">
    ${steps.flatMap(({ id, budgets }) =>
      budgets.map((budget) => html`<a href=${stepAddress(scene, id)} >${renderBudget(budget)}</a>`),
    )}
  </div>`;
}

function renderStep(scene: Scene, step: PartView): TemplateResult {
  const { steps } = scene.view;
  const at = steps.indexOf(step);
  const [previous, next = { id: REVIEW, name: "Review" }] = [steps[at - 1], steps[at + 1]];
  return html`<h2 tabindex="-1">${step.name} ${ruleButton(scene.game, step.rule)}</h2>
    ${renderPartText(step)} ${renderPartBody(scene, step)}
    <div class="rb-char-buttons rb-wrap rb-char-onward">
      ${
        previous
          ? html`<a class="rb-button rb-button--quiet" href=${stepAddress(scene, previous.id)}>${icon("left")} Back</a>`
          : html`<button type="button" class="rb-button" @click=${() => randomise(scene)}>
              ${icon("die")} Random character
            </button>`
      }
      <a class="rb-button rb-button--primary" href=${stepAddress(scene, next.id)}>Next: ${next.name} ${icon("right")}</a>
    </div>`;
}

const VERDICTS = {
  legal: "Everything is spent and every rule is kept.",
  unfinished: "No rule is broken, but some choices are still open. You can play now and finish later.",
  illegal: "Mend what is listed, or record that your GM allows it. Nothing stops you from playing meanwhile.",
};

function renderReview(scene: Scene): TemplateResult {
  const { view, problems, open } = scene;
  const elsewhere = problems.filter(({ part }) => !view.steps.some(({ id }) => id === part));
  const verdict = view.status === "legal" && problems.length > 0 ? "Ready to play." : VERDICTS[view.status];
  return html`<h2 tabindex="-1">Review</h2>
    <p class="rb-char-verdict" data-status=${view.status}><strong>${statusText(view)}.</strong> ${verdict}</p>
    ${view.steps.map(({ id, name }) => {
      const own = problems.filter(({ part }) => part === id);
      return own.length
        ? html`<h3><a href=${stepAddress(scene, id)}>${name}</a></h3>${renderProblems(scene, own, true)}`
        : nothing;
    })}
    ${renderProblems(scene, elsewhere, true)}
    <div class="rb-char-buttons rb-wrap rb-char-onward">
      ${
        problems.some(({ severity }) => severity === "todo")
          ? html`<button type="button" class="rb-button" @click=${() => open.isWaitingFor("character.random") || finish(scene).catch(toastFault)}>
              ${icon("die")} Finish it for me
            </button>`
          : nothing
      }
      <a class="rb-button rb-button--primary" href=${addressOf("sheet", open.character.id)}>Open the sheet ${icon("right")}</a>
    </div>`;
}

export function renderBuilder(scene: Scene, stepId: string | undefined): TemplateResult {
  const { steps } = scene.view;
  const step = stepId === REVIEW ? undefined : (steps.find(({ id }) => id === stepId) ?? steps[0]);
  const current = step?.id ?? REVIEW;
  return html`<div class="rb-char-builder">
    ${renderSteps(scene, current)} ${renderAllBudgets(scene)}
    ${keyed(current, html`<section class="rb-char-step rb-stack">${step ? renderStep(scene, step) : renderReview(scene)}</section>`)}
  </div>`;
}
