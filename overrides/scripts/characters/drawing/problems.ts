/** Broken rules, things left to do, the GM's exceptions, and budgets. */

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { counted } from "../../common/counts";
import { type IconName, icon } from "../../common/icons";
import type { BudgetView, ProblemView, View } from "../../core";
import { typedText } from "../../forms/typing";
import { entryLink, type Scene } from "./scene";

export type Standing = ProblemView["severity"] | "done" | "optional";

const GRAVEST_FIRST: Standing[] = ["error", "fault", "todo", "warning"];
const MARKS: Record<Standing, IconName> = {
  error: "alert",
  fault: "alert",
  warning: "alert",
  todo: "todo",
  done: "done",
  optional: "minus",
};
const WORDS: Record<Standing, string> = {
  error: "Breaks a rule",
  fault: "A fault in the game’s rules",
  todo: "Still to do",
  warning: "Advice",
  done: "Done",
  optional: "Optional",
};

export const isOpen = (problem: ProblemView): boolean => problem.excepted === undefined;

export function standingOf(problems: ProblemView[]): Standing {
  return GRAVEST_FIRST.find((severity) => problems.some((p) => p.severity === severity && isOpen(p))) ?? "done";
}

export function renderMark(standing: Standing, words = WORDS[standing]): TemplateResult {
  return html`<span class="rb-char-mark" data-standing=${standing} role="img" aria-label=${words}>
    ${icon(MARKS[standing])}
  </span>`;
}

/** The mark beside `statusText`. Advice leaves a character legal, so it earns no warning sign there. */
export function statusStanding({ status, problems }: View): Standing {
  const standing = standingOf(problems.filter(({ stage, severity }) => stage === "build" && severity !== "warning"));
  return standing === "done" && status === "unfinished" ? "todo" : standing;
}

export function statusText({ status, problems }: View): string {
  const built = problems.filter((problem) => problem.stage === "build");
  const broken = built.filter((problem) => isOpen(problem) && ["error", "fault"].includes(problem.severity)).length;
  if (status === "illegal") return counted(broken, "problem");
  if (status === "unfinished") return "Unfinished";
  if (broken > 0) return "Cannot be checked";
  return built.every(isOpen) ? "Legal" : "Legal by GM’s leave";
}

function renderProblem({ open, game }: Scene, problem: ProblemView, mayExcept: boolean): TemplateResult {
  const { rule } = problem;
  const reason = open.reasonFor(problem);
  const allowed = reason !== undefined;
  return html`<li class="rb-char-problem rb-wrap" data-standing=${allowed ? "done" : problem.severity}>
    ${allowed ? renderMark("done", "Allowed by the GM") : renderMark(problem.severity)}
    <p>${problem.message} ${rule ? entryLink(game, rule.id, rule.name) : nothing}</p>
    ${
      allowed
        ? html`<input class="rb-input" aria-label="Why the GM allows it" placeholder="The GM allows it because…"
            .value=${live(reason)} @input=${(event: Event) => open.except(problem, typedText(event))} />`
        : nothing
    }
    ${
      allowed || (problem.severity !== "fault" && (mayExcept || problem.severity !== "todo"))
        ? html`<button type="button" class="rb-button rb-button--quiet" @click=${() => open.except(problem, allowed ? null : "")}>
            ${allowed ? "Withdraw" : "GM allows it"}
          </button>`
        : nothing
    }
  </li>`;
}

/** While a step is being worked on, what is merely left to do is no occasion for an exception. */
export function renderProblems(scene: Scene, problems: ProblemView[], exceptTodo = false): unknown {
  if (problems.length === 0) return nothing;
  return html`<ul class="rb-char-problems">
    ${repeat(
      problems,
      (problem) => problem.key,
      (problem) => renderProblem(scene, problem, exceptTodo),
    )}
  </ul>`;
}

export function problemsAt(scene: Scene, path: string): unknown {
  return renderProblems(
    scene,
    scene.problems.filter((problem) => problem.path === path && problem.severity !== "todo"),
  );
}

function budgetText({ state, left, spent, limit, spare }: BudgetView): string {
  if (state === "over") return `${left.replace(/^[-−]/, "")} over`;
  return state === "exact" || spare ? `${spent} of ${limit}` : `${left} left`;
}

export function renderBudget(budget: BudgetView): TemplateResult {
  return html`<div class="rb-char-budget" data-budget=${budget.id} data-state=${budget.state}>
    <span>${budget.label}</span> <strong>${budgetText(budget)}</strong>
    <i role="img" aria-label="${budget.spent} of ${budget.limit} used" style="--share: ${Number(budget.share)}"></i>
  </div>`;
}

export function renderBudgets(budgets: BudgetView[] | undefined): unknown {
  return budgets?.length ? html`<div class="rb-char-budgets">${budgets.map(renderBudget)}</div>` : nothing;
}
