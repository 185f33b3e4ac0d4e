/** The saved encounters or journals, to open one or to bring one back. */

import { html, type TemplateResult } from "lit";
import { backUp } from "../keeping/backup";
import { isNewer, nameOf, type OfKind, type Saved } from "../keeping/records";
import { store } from "../keeping/store";
import { openImport } from "./importing";
import { restore } from "./menu";

export function renderSavedOf<K extends "encounter" | "journal">(
  kind: K,
  describe: (record: OfKind<K>) => string,
  choose: (id: string) => void,
): TemplateResult {
  const deleted = store.everything().filter(({ data, deleted }) => data.kind === kind && deleted && !isNewer(data));
  const row = (name: string, detail: string, tap: () => void): TemplateResult =>
    html`<li><button type="button" @click=${tap}><strong>${name}</strong> <small>${detail}</small></button></li>`;
  return html`<ul class="rb-char-choices">
      ${store.list(kind).map(({ data }) => row(nameOf(data), describe(data), () => choose((data as Saved).id)))}
      ${deleted.map(({ data }) => row(nameOf(data), "Deleted. Tap to bring it back", () => restore(data)))}
    </ul>
    <div class="rb-char-buttons rb-wrap">
      <button type="button" class="rb-button" @click=${backUp}>Back up everything</button>
      <button type="button" class="rb-button" @click=${() => openImport()}>Import</button>
    </div>`;
}
