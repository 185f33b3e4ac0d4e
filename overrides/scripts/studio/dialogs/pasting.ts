/** What is pasted onto the studio, as a file to import. */

import { html } from "lit";
import { openDialog } from "../../common/dialog";
import type { Found } from "../keeping/gathering";
import type { Project } from "../keeping/project";
import type { Workshop } from "../workshop";
import { startImport } from "./importing";

/** Each paste has a name of its own, or it would be taken for a new version of the last. */
export function fromClipboard(data: DataTransfer, project?: Project): Found[] {
  const records = [...(project?.files ?? [])].flatMap(([path, text]) =>
    path.endsWith("/.imported.json") ? [text] : [],
  );
  const earlier = [...records.join().matchAll(/"Pasted(?: (\d+))?"/g)].map(([, number]) => Number(number ?? 1));
  const name = earlier.length > 0 ? `Pasted ${Math.max(...earlier) + 1}` : "Pasted";
  const [text, page] = [data.getData("text/plain"), data.getData("text/html")];
  if (!text.trim()) return [...data.files].map((file) => [file.name, file]);
  if (text.split("\n").filter((line) => /\S\t/.test(line)).length > 1) return [[`${name}.tsv`, new Blob([text])]];
  if (/^\s*[[{]\s*["{]/.test(text)) return [[`${name}.json`, new Blob([text])]];
  return [/<(h[1-6]|table)\b/i.test(page) ? [`${name}.html`, new Blob([page])] : [`${name}.md`, new Blob([text])]];
}

export function askForText(workshop: Workshop, game: string): void {
  openDialog("Import pasted text", ({ close }) => {
    const paste = (event: ClipboardEvent): void => {
      event.preventDefault();
      close();
      if (event.clipboardData) void startImport(workshop, game, fromClipboard(event.clipboardData, workshop.project));
    };
    return html`<div class="rb-st-dialog"><textarea class="rb-input" rows="5" aria-label="Paste here" placeholder="Paste here" @paste=${paste}></textarea></div>`;
  })
    .element.querySelector("textarea")
    ?.focus();
}
