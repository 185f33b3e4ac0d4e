/** Records as a file to keep. */

import { saveFile } from "../../common/save-file";
import { keepDecks } from "../../dice/piles";
import { recordBackup } from "../../offline/storage";
import { fileOf, type Settings } from "./files";
import type { Saved } from "./records";
import { settingsHere } from "./settings";
import { store } from "./store";

/** As this tab has them: unsaved changes are included. */
export async function download(records: Saved[], title: string, settings?: Settings): Promise<void> {
  const stem = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
  const name = `${stem.slice(0, 60).toLowerCase() || "character"}.json`;
  saveFile(name, "application/json", JSON.stringify(fileOf(await store.toSend(records), settings), null, 1));
}

/** Characters travel with their players, deleted or not, who hold whatever is shared between them. */
export function withPlayers(records: Saved[]): Saved[] {
  const players = records.flatMap((it) => (it.kind === "character" && store.find("player", it.player)?.data) || []);
  return [...new Set([...records, ...players])];
}

/** Everything but what is deleted. */
export async function backUp(): Promise<void> {
  await store.open();
  keepDecks();
  const isGone = (record: Saved): boolean =>
    record.kind === "journal-page" && !!store.find("journal", record.journal)?.deleted;
  const records = store.everything().flatMap(({ data, deleted }) => (deleted || isGone(data) ? [] : data));
  await download(withPlayers(records), `backup ${new Date().toISOString().slice(0, 10)}`, settingsHere());
  recordBackup();
}
