/** The saved journals: which one is open, and writing in it. */

import type { Effect } from "../characters/changes/effects";
import { partsOf } from "../characters/changes/places";
import { replicaOf } from "../characters/changes/replica";
import { games } from "../characters/games";
import { undoerOf } from "../characters/history";
import { FORMAT, isNewer, keyOf } from "../characters/keeping/records";
import { store } from "../characters/keeping/store";
import {
  type Journal,
  type JournalPage,
  LINES_ON_A_PAGE,
  type Line,
  MOST_LINE_LETTERS,
  MOST_LINES,
  MOST_NAME_LETTERS,
} from "../characters/keeping/table-records";
import { grouped } from "../common/counts";
import { newId } from "../common/ids";
import { type Json, member } from "../common/json";
import { type Stored, stored } from "../common/stored";
import { toast, toastWithLink } from "../common/toast";
import { askToPersist } from "../offline/storage";
import { siteUrl } from "../site";
import { newestFirst, type Placed } from "./lines";

export const PAGE = "tools/journal/";
/** A roll that is pushed or taken back is among the latest lines. */
const PAGES_LOOKED_BACK = 4;

/** `game` is for a journal that has to be begun for it. */
export type Draft = Omit<Line, "at"> & { game?: string | undefined };

export const chosen = (): Stored<string> => stored("journal", "");
export const recording = (): Stored<boolean> => stored("recording", false);
export const isRecording = (): boolean => recording().value;

export function currentJournal(): Journal | undefined {
  const all = store.list("journal");
  return (all.find(({ data }) => data.id === chosen().value) ?? all[0])?.data;
}

export function newJournal(game: string, name: string): Journal {
  const head = { format: FORMAT, kind: "journal", id: newId() } as const;
  const journal: Journal = { ...head, name: name.slice(0, MOST_NAME_LETTERS), game, clocks: {}, ticks: {}, kept: {} };
  store.add(journal);
  chosen().value = journal.id;
  void askToPersist();
  return journal;
}

/** The open one, which is begun if there is none. */
export async function journalFor(game = ""): Promise<Journal> {
  await store.open();
  if (!currentJournal()) await games.load();
  return currentJournal() ?? newJournal(game, games.nameOf(game) || "My campaign");
}

export function pagesOf({ id }: Journal): JournalPage[] {
  const pages: JournalPage[] = [];
  for (const { data } of store.records.values()) {
    if (data.kind === "journal-page" && data.journal === id && !isNewer(data)) pages.push(data);
  }
  return pages;
}

export const countOf = (pages: JournalPage[]): number => pages.reduce((sum, { lines }) => sum + lines.length, 0);

function recent(pages: JournalPage[], id: string): Placed | undefined {
  const found = newestFirst(pages).slice(0, PAGES_LOOKED_BACK);
  return found.flatMap((page) => page.lines.flatMap((line) => (line.id === id ? { line, page: page.id } : [])))[0];
}

export function isWritten(id: string): boolean {
  const journal = store.loaded ? currentJournal() : undefined;
  return journal !== undefined && recent(pagesOf(journal), id) !== undefined;
}

/** With a label it is a step, which the function that it gives takes back. */
export function rewrite({ line, page }: Placed, after: Line | undefined, label?: string): () => void {
  const effects = [{ place: `lines/${line.id}`, before: line, after }];
  const step = store.make({ [`journal-page/${page}`]: { effects } }, label ? { label } : undefined);
  return undoerOf(`journal-page/${page}`, step);
}

let lastWritten = 0;

/** A line that is there already is brought up to date. False if the journal is full. */
export function writeIn(journal: Journal, { id, kind, text: whole }: Draft): boolean {
  const text = whole.length > MOST_LINE_LETTERS ? `${whole.slice(0, MOST_LINE_LETTERS - 1)}…` : whole;
  const pages = pagesOf(journal);
  const there = recent(pages, id);
  if (there) {
    if (there.line.text !== text) rewrite(there, { ...there.line, text });
    return true;
  }
  if (countOf(pages) >= MOST_LINES) {
    toast(`This journal has ${grouped(MOST_LINES)} lines, which is the most. Begin another to go on.`);
    return false;
  }
  // Lines are in order of time, so no two may have the same.
  lastWritten = Math.max(lastWritten + 1, Date.now());
  const line: Line = { id, at: new Date(lastWritten).toISOString(), kind, text };
  const last = newestFirst(pages).find(({ lines }) => lines.length < LINES_ON_A_PAGE);
  if (last) store.make({ [keyOf(last)]: { effects: [{ place: `lines/${id}`, after: line }] } });
  else {
    const page: JournalPage = { format: FORMAT, kind: "journal-page", id: newId(), journal: journal.id, lines: [line] };
    store.make({ [keyOf(page)]: { incoming: { replica: replicaOf(page) } } });
  }
  return true;
}

export async function write(draft: Draft, announce = false): Promise<void> {
  const journal = await journalFor(draft.game);
  if (writeIn(journal, draft) && announce) toastWithLink(`Written in ${journal.name}.`, "Journal", siteUrl(PAGE));
}

/** One step that changes its name, a clock, or a person or place. Gives the way to take it back. */
export function amend(
  journal: Journal,
  label: string,
  values: Record<string, Json | undefined>,
  by?: number,
): () => void {
  const now = store.find("journal", journal.id)?.data ?? journal;
  const effects = Object.entries(values).map(([place, after]): Effect => {
    const [layer, key] = partsOf(place);
    return { place, before: member(layer ? member(now, layer) : now, key), after, by };
  });
  return undoerOf(keyOf(now), store.make({ [keyOf(now)]: { effects } }, { label }));
}
