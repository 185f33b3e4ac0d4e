/** The records as this tab sees them: what is stored, with its own unsaved changes on top. */

import { same } from "../../common/json";
import { Watched } from "../../common/watched";
import type { View } from "../../core";
import { storageName } from "../../site";
import { applied, type Change, type Kept, looksSame, type Records } from "../changes/change";
import { effectsBetween } from "../changes/effects";
import { type Replica, replicaOf } from "../changes/replica";
import type { Heading, Step } from "../changes/steps";
import { readRecords, readSome, readViews, writeChanges, writeViews } from "./database";
import { leftOver, newChangeId, note, strike } from "./journal";
import { isNewer, type Kind, keyOf, type OfKind, type Saved } from "./records";

/** The journal holds a change meanwhile, and the core's answer is drawn without waiting for the database. */
const WRITE_DELAY_MS = 30;
const VIEW_DELAY_MS = 120;

class Store extends Watched {
  loaded = false;
  /** Why the last attempt to read or write failed; cleared only by one that succeeds. */
  failure: Error | undefined;

  readonly records = new Map<string, Kept>();
  /** As the database last had them. */
  private readonly stored: Records = new Map();
  private views = new Map<string, View>();
  private readonly unsavedViews = new Set<string>();
  private waiting: Change[] = [];
  private writing: Change[] = [];
  private readonly unnoted = new WeakSet<Change>();
  private turn: Promise<void> = Promise.resolve();
  private opened: Promise<void> | undefined;
  private otherTabs: BroadcastChannel | undefined;

  open(): Promise<void> {
    this.opened ??= this.start();
    return this.opened;
  }

  find<K extends Kind>(kind: K, id: string | undefined): Kept<OfKind<K>> | undefined {
    return id === undefined ? undefined : (this.records.get(keyOf({ kind, id })) as Kept<OfKind<K>> | undefined);
  }

  everything(): Kept[] {
    return [...this.records.values()];
  }

  /** Those that are neither deleted nor of a newer format, the last changed first. */
  list<K extends Kind>(kind: K): Kept<OfKind<K>>[] {
    const found = this.everything().filter(({ data, deleted }) => data.kind === kind && !deleted && !isNewer(data));
    return found.sort((a, b) => b.changed.localeCompare(a.changed)) as Kept<OfKind<K>>[];
  }

  /**
   * The only way in. With a `heading` the change is a step in the history of each record in `parts`, or the rest of
   * the step that has the heading's id. Gives that step, unless the change came to nothing.
   */
  make(parts: Change["parts"], heading?: Omit<Heading, "id"> & { id?: string }, id = newChangeId()): Step | undefined {
    const step = heading && { ...heading, id: heading.id ?? id };
    const change: Change = { id, at: new Date().toISOString(), parts, step };
    if (!note(change)) this.unnoted.add(change);
    this.waiting.push(change);
    const touched = applied(this.records, [change]);
    for (const [key, kept] of touched) this.hold(key, kept);
    this.changed();
    if (this.unnoted.has(change) || document.hidden) void this.flush();
    else setTimeout(() => this.flush(), WRITE_DELAY_MS);
    return [...touched.values()].flatMap((kept) => kept?.history ?? []).findLast((made) => made.id === step?.id);
  }

  add(record: Saved): void {
    this.make({ [keyOf(record)]: { incoming: { replica: replicaOf(record) } } });
  }

  /** Changes whatever differs between the record as it is and as `edit` gives it back. */
  edit<T extends Saved>(record: T, label: string, edit: (now: T) => T): void {
    const now = this.records.get(keyOf(record))?.data as T | undefined;
    if (now) this.make({ [keyOf(record)]: { effects: effectsBetween(now, edit(now)) } }, { label });
  }

  markDeleted(record: Saved, deleted: boolean): void {
    this.make({ [keyOf(record)]: { deleted: deleted ? new Date().toISOString() : null } });
  }

  erase(record: Saved): void {
    this.make({ [keyOf(record)]: { erase: true } });
    const isItsPage = ({ data }: Kept): boolean => data.kind === "journal-page" && data.journal === record.id;
    const pages =
      record.kind === "journal" && !this.records.has(keyOf(record)) ? this.everything().filter(isItsPage) : [];
    // Only what has been deleted can be erased.
    for (const part of pages.length > 0 ? [{ deleted: new Date().toISOString() }, { erase: true }] : []) {
      this.make(Object.fromEntries(pages.map(({ data }) => [keyOf(data), part])));
    }
    if (record.kind === "character") this.keepView(record.id, undefined);
  }

  /**
   * Each record as it stands, to send to another device. A change gets its number among the copy's changes only when it
   * is written, so one that could not be written goes with no replica.
   */
  async toSend(records: Saved[]): Promise<{ record: Saved; replica?: Replica }[]> {
    await this.flush();
    return records.map((given) => {
      const [key, stored] = [keyOf(given), this.stored.get(keyOf(given))];
      const record = this.records.get(key)?.data ?? given;
      return stored && same(stored.data, record) ? { record, replica: stored.replica } : { record };
    });
  }

  view(id: string): View | undefined {
    return this.views.get(id);
  }

  /** A view can always be worked out again, so it is written when typing pauses and its loss is not an alarm. */
  keepView(id: string, view: View | undefined): void {
    if (same(view, this.views.get(id))) return;
    if (view) this.views.set(id, view);
    else this.views.delete(id);
    if (this.unsavedViews.size === 0) setTimeout(() => this.saveViews(), VIEW_DELAY_MS);
    this.unsavedViews.add(id);
    this.changed();
  }

  /** Read everything again and write whatever is waiting, here or from a tab that has closed. */
  retry(): Promise<void> {
    return this.inTurn(async () => {
      const stored = await readRecords();
      this.adoptLeftOver();
      const keys = new Set([...this.stored.keys(), ...stored.keys()]);
      this.settle(new Map([...keys].map((key) => [key, stored.get(key)])));
      await this.write();
      this.recover();
    });
  }

  private async start(): Promise<void> {
    this.adoptLeftOver();
    this.settle(new Map());
    this.otherTabs = new BroadcastChannel(storageName("characters"));
    this.otherTabs.onmessage = ({ data }: MessageEvent<string[]>) =>
      this.inTurn(async () => this.settle(await readSome(data)));
    // A tab that was frozen in the background heard nothing.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.putAway() : this.retry()));
    addEventListener("beforeunload", (event) => {
      if ([...this.writing, ...this.waiting].some((change) => this.unnoted.has(change))) event.preventDefault();
    });
    [this.views] = await Promise.all([readViews().catch(() => this.views), this.retry()]);
    this.loaded = true;
    this.changed();
  }

  private adoptLeftOver(): void {
    const known = new Set(this.waiting.map(({ id }) => id));
    const left = leftOver().flatMap((entry) => ("parts" in entry && !known.has(entry.id) ? entry : []));
    this.waiting = [...left, ...this.waiting];
  }

  private hold(key: string, kept: Kept | undefined): void {
    if (kept) this.records.set(key, kept);
    else this.records.delete(key);
  }

  private flush(): Promise<void> {
    return this.inTurn(() => this.write());
  }

  private async write(): Promise<void> {
    if (this.waiting.length === 0) return;
    [this.writing, this.waiting] = [this.waiting, []];
    try {
      const written = await writeChanges(this.writing);
      for (const { id } of this.writing) strike(id);
      this.settle(written);
      this.otherTabs?.postMessage([...written.keys()]);
      this.recover();
    } catch (error) {
      this.waiting = [...this.writing, ...this.waiting];
      throw error;
    } finally {
      this.writing = [];
    }
  }

  private settle(found: Records): void {
    for (const [key, kept] of found) this.stored.set(key, kept);
    const differing = [...new Map([...found, ...applied(this.stored, this.waiting)])].filter(
      ([key, kept]) => !looksSame(kept, this.records.get(key)),
    );
    for (const [key, kept] of differing) this.hold(key, kept);
    if (differing.length > 0) this.changed();
  }

  /** One at a time, so that a read never lands between a write and its result. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    this.turn = this.turn.then(work).catch((error: unknown) => {
      this.failure = error instanceof Error ? error : new Error(String(error));
      this.changed();
    });
    return this.turn;
  }

  private recover(): void {
    if (!this.failure) return;
    this.failure = undefined;
    this.changed();
  }

  private putAway(): void {
    void this.flush();
    this.saveViews();
  }

  private saveViews(): void {
    const ids = [...this.unsavedViews];
    this.unsavedViews.clear();
    if (ids.length > 0) writeViews(ids.map((id) => [id, this.views.get(id)])).catch(() => undefined);
  }
}

export const store = new Store();
