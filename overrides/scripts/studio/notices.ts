/** What the author must know about the safety of their work, and about the studio itself. */

import { html, nothing, type TemplateResult } from "lit";
import { applyUpdate } from "../offline/copy";
import { downloadCopy } from "./keeping/copies";
import { python } from "./python/client";
import type { Workshop } from "./workshop";

const FEW_CHANGES = 12;
const A_DAY_MS = 86_400_000;

/** The projects whose author has been reminded during this visit. */
const putOff = new WeakSet<object>();

type Action = [label: string, tap: () => unknown];

function notice(role: "alert" | "status", text: unknown, ...actions: Action[]): TemplateResult {
  return html`<div class="rb-notice" role=${role}><p>${text}</p>
    ${actions.map(([label, tap]) => html`<button type="button" class="rb-button" @click=${tap}>${label}</button>`)}</div>`;
}

export function renderNotice(workshop: Workshop | undefined, hasUpdate: boolean): unknown {
  const project = workshop?.project;
  const copy: Action[] = project ? [["Download a copy", () => downloadCopy(project)]] : [];
  if (project?.fault) {
    return notice(
      "alert",
      html`<strong>Your latest changes are not saved.</strong> ${project.fault} Download a copy before you close this tab.`,
      ...copy,
    );
  }
  if (python.state === "failed") {
    const again = () =>
      python.start().then(
        () => workshop?.catchUp(),
        () => {},
      );
    const text = html`<strong>The studio’s engine has stopped.</strong> Nothing is lost, and you can still edit the text of your files. <small>${python.cause}</small>`;
    return notice("alert", text, ["Try again", again], ...copy);
  }
  const name = project?.about.folder?.handle.name;
  if (workshop?.folder.fault === "permission") {
    return notice("status", `Changes reach the folder “${name}” only once you allow it again.`, [
      "Allow",
      () => workshop.folder.allow(),
    ]);
  }
  if (workshop?.folder.fault)
    return notice("alert", `The folder “${name}” cannot be reached. Your work is saved in this browser.`, ...copy);
  if (hasUpdate)
    return notice("status", "A newer studio is ready. Your games stay as they are.", ["Update now", applyUpdate]);
  const since = project?.about.versions.filter(({ at }) => at > project.about.copied) ?? [];
  const later = (): void => {
    if (project) putOff.add(project);
    workshop?.changed();
  };
  if (
    !name &&
    project &&
    !putOff.has(project) &&
    (since.length >= FEW_CHANGES || (since.length > 0 && Date.now() - since[0].at > A_DAY_MS))
  ) {
    return notice("status", "Only this browser has your latest work, and a browser may clear it.", ...copy, [
      "Later",
      later,
    ]);
  }
  return nothing;
}
