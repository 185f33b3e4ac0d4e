/** An open project: its files as they stand in this tab, which are saved as they change and follow other tabs. */

import { toast } from "../../common/toast";
import { Watched } from "../../common/watched";
import { storageName } from "../../site";
import { type Changes, type Files, isSame, type Splice, spliceBetween, spliced } from "./content";
import { type About, changeAbout, readBefores, readProject, save } from "./database";
import { Journal, type Line } from "./journal";
import { undoing, type Version } from "./versions";

export const TYPING_PAUSE_MS = 150;
const RETRY_MS = 5000;
export const RECOVERED = "recovered.txt";

const tabs = new BroadcastChannel(storageName("projects"));

export class Project extends Watched {
  /** Why the latest changes are not in the database. */
  fault: string | undefined;
  readonly journal: Journal;

  #files: Files;
  #saved: Files;
  #unsaved: { label: string; changes: Changes; line: number }[] = [];
  #saving: Promise<void> = Promise.resolve();
  #typed: { path: string; label: string; text: () => string } | undefined;
  #timer: number | undefined;

  constructor(
    public about: About,
    files: Files,
    isNew = false,
  ) {
    super();
    this.#files = new Map(files);
    this.#saved = isNew ? new Map() : files;
    this.journal = new Journal(about.id);
    tabs.onmessage = ({ data }) => data === about.id && void this.refresh();
    if (isNew) this.#queue("Began", new Map(files));
  }

  static async open(id: string): Promise<Project | undefined> {
    const found = await readProject(id);
    const project = found && new Project(found.about, found.files);
    if (project) await project.#recover();
    return project;
  }

  get files(): Files {
    this.#takeTyping();
    return this.#files;
  }

  /** Reading `files` ends this, and so sets Python to work. */
  get isTyping(): boolean {
    return this.#typed !== undefined;
  }

  get isSaved(): boolean {
    return !this.#typed && this.#unsaved.length + this.journal.edits.length === 0;
  }

  /** Once every change so far has been tried. */
  get settled(): Promise<void> {
    this.#takeTyping();
    return this.#saving;
  }

  text(path: string): string {
    const content = this.files.get(path);
    return typeof content === "string" ? content : "";
  }

  /** Gives what would take it back. */
  change(label: string, changes: Changes): Changes {
    const before: Changes = new Map([...changes.keys()].map((path) => [path, this.files.get(path) ?? null]));
    for (const [path, content] of changes) {
      const old = before.get(path) ?? "";
      if (typeof content !== "string" || typeof old !== "string") continue;
      this.journal.add(path, old.length, spliceBetween(old, content));
    }
    this.journal.write();
    this.#queue(label, changes);
    return before;
  }

  /** For a key, which must not wait for the whole text to be put together. `length` is that before the splices. */
  type(path: string, label: string, length: number, splices: Splice[], text: () => string): void {
    if (this.#typed && this.#typed.path !== path) this.#takeTyping();
    let size = length;
    for (const splice of splices) {
      this.journal.add(path, size, splice);
      size += splice[2].length - (splice[1] - splice[0]);
    }
    this.journal.write();
    this.#typed = { path, label, text };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#takeTyping(), TYPING_PAUSE_MS);
  }

  async bringBack(version: Version): Promise<void> {
    await this.settled;
    const since = this.about.versions.slice(this.about.versions.findIndex(({ key }) => key === version.key));
    this.change("Brought back an earlier version", undoing(await readBefores(this.about.id, since)));
  }

  async note(change: (about: About) => void): Promise<void> {
    await this.settled;
    change(this.about);
    this.about = (await changeAbout(this.about.id, change).catch(() => undefined)) ?? this.about;
    this.changed();
  }

  /** Takes in what other tabs have saved. A file with changes of its own is merged when it is saved. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const found = await readProject(this.about.id).catch(() => undefined);
      if (!found) return;
      this.about = found.about;
      for (const path of new Set([...found.files.keys(), ...this.#saved.keys()])) {
        this.#adopt(path, found.files.get(path) ?? null);
      }
    });
  }

  #adopt(path: string, content: Parameters<Changes["set"]>[1]): void {
    if (this.#typed?.path === path || this.#unsaved.some(({ changes }) => changes.has(path))) return;
    for (const files of [this.#files, this.#saved]) {
      if (content === null) files.delete(path);
      else if (!isSame(files.get(path), content)) files.set(path, content);
    }
  }

  #takeTyping(): void {
    const typed = this.#typed;
    this.#typed = undefined;
    if (typed) this.#queue(typed.label, new Map([[typed.path, typed.text()]]));
  }

  #queue(label: string, changes: Changes): void {
    for (const [path, content] of changes) {
      if (content === null) this.#files.delete(path);
      else this.#files.set(path, content);
    }
    this.#unsaved.push({ label, changes, line: this.journal.last });
    void this.#inTurn(() => this.#save());
    // Whoever is reading the files at this moment must not be interrupted.
    queueMicrotask(() => this.changed());
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#saving = this.#saving.then(work).then(() => this.changed());
    return this.#saving;
  }

  async #save(): Promise<void> {
    try {
      for (let next = this.#unsaved[0]; next; next = this.#unsaved[0]) {
        const asked = { ...next, base: this.#saved, journal: [this.journal.tab, next.line] as [string, number] };
        // Earlier versions make way for the present one.
        const { about, written, overwrote } = await save(this.about, asked).catch(() =>
          save(this.about, { ...asked, room: 0 }),
        );
        this.about = about;
        this.#unsaved.shift();
        for (const [path, content] of next.changes) {
          if (content === null) this.#saved.delete(path);
          else this.#saved.set(path, content);
          this.#adopt(path, written.get(path) ?? null);
        }
        this.journal.lines = this.journal.lines.filter(({ number }) => number > next.line);
        this.journal.write();
        tabs.postMessage(about.id);
        if (overwrote) toast("Another tab changed the same lines. What it wrote is under Earlier versions.");
      }
      this.fault = undefined;
    } catch (error) {
      if (!this.fault) setTimeout(() => this.#retry(), RETRY_MS);
      this.fault =
        (error as Error).name === "QuotaExceededError" ? "This device is full." : "The browser would not store it.";
    }
  }

  async #retry(): Promise<void> {
    await this.#inTurn(() => this.#save());
    if (this.fault) setTimeout(() => this.#retry(), RETRY_MS);
  }

  async #recover(): Promise<void> {
    for (const { tab, lines, edits, strike } of await this.journal.leftOver()) {
      const unsaved = lines.filter(({ number }) => number > (this.about.saved[tab] ?? 0));
      this.journal.edits.push(...edits);
      if (unsaved.length > 0) this.change("Recovered from a closed tab", this.#replayed(unsaved));
      this.journal.write();
      await this.settled;
      if (this.journal.isSafe || this.isSaved) strike();
    }
  }

  /** Words that no longer have a place, because the file has changed since, are set aside. */
  #replayed(lines: Line[]): Changes {
    const texts = new Map<string, string>();
    let placeless = "";
    for (const { path, length, splice } of lines) {
      const text = texts.get(path) ?? this.text(path);
      // The editor counts a line's end as one character.
      const fitting = [text, text.replaceAll("\r\n", "\n")].find((each) => each.length === length);
      if (fitting === undefined) placeless += splice[2];
      else texts.set(path, spliced(fitting, splice));
    }
    return placeless ? texts.set(RECOVERED, `${this.text(RECOVERED)}${placeless}\n`) : texts;
  }
}
