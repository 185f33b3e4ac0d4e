/** A project being worked on: what Python last said of it, and the edits on their way there. */

import { toast, withdrawUndo } from "../common/toast";
import { Watched } from "../common/watched";
import type { FileFault, KeyPath, Mend, Outline, OutlineEntry, SetRequest, Yaml } from "../core";
import { textsIn } from "./forms/values";
import { type Changes, contentsOf, type Files, isSame } from "./keeping/content";
import { Folder } from "./keeping/folder";
import { type Project, RECOVERED, TYPING_PAUSE_MS } from "./keeping/project";
import { python, Refusal, type Reply, type Request } from "./python/client";
import { asSentence, TOO_LATE_TO_UNDO } from "./sentences";

type Editing = "set" | "paste" | "add" | "delete" | "adopt" | "move" | "rename" | "chapter";

const SLOW_MS = 800;
/** Examples and the other edition are checked only once the author has stopped for a while. */
const THOROUGH_AFTER_MS = 1500;

const sameFiles = (one: Files, other: Files): boolean =>
  one.size === other.size && [...one].every(([path, content]) => other.get(path) === content);

export class Workshop extends Watched {
  games: Outline[] | undefined;
  edition: "player" | "gm" = "player";
  hasPreview = false;
  /** Counts the previews that Python has made. */
  drawn = 0;
  /** Counts the changes that did not come from a form, after which a form must read its values again. */
  revision = 0;
  readonly folder: Folder;

  #faults: FileFault[] = [];
  /** Those that only a thorough check finds. They stay until the next. */
  #deepFaults: FileFault[] = [];
  #known: Files;
  #checked: Files | undefined;
  #thorough: Files | undefined;
  #work: Promise<unknown> = Promise.resolve();
  #sending: SetRequest | undefined;
  #label = "Edited a form";
  #pauseTimer: number | undefined;
  #thoroughTimer: number | undefined;
  readonly #stops: (() => void)[];

  constructor(readonly project: Project) {
    super();
    python.project = project;
    this.folder = new Folder(project);
    this.#known = new Map(project.files);
    this.#stops = [
      project.watch(() => this.#follow()),
      this.folder.watch(() => this.changed()),
      python.watch(() => this.#followPython()),
    ];
    this.catchUp();
  }

  /** Nothing is drawn between keys. The next pause in typing tells everyone. */
  override changed(): void {
    if (!this.project.isTyping) super.changed();
  }

  close(): void {
    for (const stop of this.#stops) stop();
    clearTimeout(this.#thoroughTimer);
    this.folder.close();
    void Promise.all([this.catchUp(), this.project.settled]).then(() => this.project.journal.close());
  }

  get faults(): FileFault[] {
    const said = new Set(this.#faults.map(({ message }) => message));
    const all = [...this.#faults, ...this.#deepFaults.filter(({ message }) => !said.has(message))];
    return all.sort((a, b) => Number(a.warning) - Number(b.warning));
  }

  /** Whether the preview is of an earlier version, because of a fault. */
  get isStale(): boolean {
    return this.#faults.some(({ warning }) => !warning);
  }

  game(id: string): Outline | undefined {
    return this.games?.find((game) => game.id === id);
  }

  entry(game: string, id: string): OutlineEntry | undefined {
    return this.game(game)
      ?.chapters.flatMap(({ entries }) => entries)
      .find((entry) => entry.id === id);
  }

  showEdition(edition: Workshop["edition"]): void {
    this.edition = edition;
    this.#checked = undefined;
    this.changed();
    void this.catchUp();
  }

  /** From a form. It is in the journal at once, and goes to Python after a pause. */
  set(name: string, file: string, path: KeyPath, value: Yaml | null): void {
    const { journal } = this.project;
    const last = journal.edits.at(-1);
    if (last && last !== this.#sending && last.file === file && String(last.path) === String(path)) journal.edits.pop();
    journal.edits.push({ do: "set", file, path, value });
    journal.write();
    this.#label = `Edited ${name}`;
    this.#goOn();
    this.#catchUpSoon();
  }

  /** From the text of a file. */
  type(...key: Parameters<Project["type"]>): void {
    if (!this.project.isTyping) this.#goOn();
    this.project.type(...key);
  }

  /** Has Python change the files, as one step that can be undone. Gives the id to show next, or nothing if it would not. */
  async act(label: string, request: Request<Editing>): Promise<string | undefined> {
    python.interrupt();
    const slow = setTimeout(() => toast("Working on it…"), SLOW_MS);
    try {
      const [before, { id, remarks }] = await this.#inTurn(async () => {
        await this.#sendEdits();
        const done = await this.#edit(label, request);
        this.revision++;
        await this.#check();
        return done;
      });
      const after = new Map(this.project.files);
      const undo = (): void => {
        if (sameFiles(after, this.project.files)) this.project.change(`Undid: ${label}`, before);
        else toast(TOO_LATE_TO_UNDO);
      };
      if (before.size > 0) toast([`${label}.`, ...remarks.map(asSentence)].join(" "), undo);
      return id;
    } catch (error) {
      toast(asSentence((error as Error).message));
      return undefined;
    } finally {
      clearTimeout(slow);
    }
  }

  async mend(file: string, { line, was, now }: Mend): Promise<void> {
    await this.catchUp();
    const lines = this.project.text(file).split("\n");
    if (!lines[line - 1]?.includes(was)) return;
    lines[line - 1] = lines[line - 1].replace(was, () => now);
    this.project.change("Mended a fault", new Map([[file, lines.join("\n")]]));
  }

  /** Sends what forms have typed, and checks the result. If Python has failed, that waits for the next try. */
  catchUp(): Promise<unknown> {
    return this.#inTurn(async () => {
      await this.#sendEdits();
      await this.#check();
    }).catch((error: unknown) => {
      if (error instanceof Refusal) toast(asSentence(error.message));
    });
  }

  /** The author has gone on, so a check is out of date, and so is the offer to undo the last step. */
  #goOn(): void {
    python.interrupt();
    withdrawUndo();
  }

  #catchUpSoon(): void {
    clearTimeout(this.#thoroughTimer);
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = setTimeout(
      () => (this.project.isTyping ? this.#catchUpSoon() : void this.catchUp()),
      TYPING_PAUSE_MS,
    );
  }

  /** A new worker knows nothing of the last one's preview. */
  #followPython(): void {
    if (python.state === "failed") this.#checked = this.#thorough = undefined;
    this.changed();
  }

  #follow(): void {
    if (this.project.isTyping) return;
    const { files } = this.project;
    if (!sameFiles(files, this.#known)) {
      this.#known = new Map(files);
      this.revision++;
      void this.catchUp();
    }
    this.changed();
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#work.then(work);
    this.#work = result.catch(() => {}).then(() => this.changed());
    return result;
  }

  async #sendEdits(): Promise<void> {
    const { journal } = this.project;
    for (this.#sending = journal.edits[0]; this.#sending; this.#sending = journal.edits[0]) {
      try {
        await this.#edit(this.#label, this.#sending);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const words = textsIn(this.#sending.value).join("\n");
        this.project.change("Set aside an edit", new Map([[RECOVERED, `${this.project.text(RECOVERED)}${words}\n`]]));
        toast(`${asSentence(error.message)} What you typed is in ${RECOVERED}, under Files.`);
      }
      journal.edits.shift();
      journal.write();
    }
  }

  /** Asked again if the files change while Python is at work. */
  async #edit(label: string, request: Request<Editing>): Promise<[before: Changes, Reply<Editing>["reply"]]> {
    const { project } = this;
    if (python.project !== project) throw new Error("another project is open");
    const { reply, files, from } = await python.ask<Editing>(request);
    const changes: Changes = new Map([
      ...reply.removed.map((path): [string, null] => [path, null]),
      ...contentsOf(files),
    ]);
    if ([...changes.keys()].some((path) => !isSame(from.get(path), project.files.get(path))))
      return this.#edit(label, request);
    const isKnown = sameFiles(project.files, this.#known);
    const before = changes.size > 0 ? project.change(label, changes) : changes;
    if (isKnown) this.#known = new Map(project.files);
    return [before, reply];
  }

  async #check(): Promise<void> {
    const { project } = this;
    if (python.project !== project) return;
    if (project.isTyping) return this.#catchUpSoon();
    if (!this.#checked || !sameFiles(this.#checked, project.files)) {
      const checked = await python.check({ do: "check", edition: this.edition, thorough: false });
      if (!checked) return this.#catchUpSoon();
      const { reply, from } = checked;
      [this.#checked, this.#faults, this.hasPreview] = [from, reply.faults, reply.has_preview];
      this.games = reply.games ?? this.games;
      this.drawn += Number(reply.is_redrawn);
      const name = this.games?.at(-1)?.name;
      if (name && name !== project.about.name) void project.note((about) => (about.name = name));
    }
    clearTimeout(this.#thoroughTimer);
    this.#thoroughTimer = setTimeout(
      () => project.isTyping || this.checkThoroughly().catch(() => {}),
      THOROUGH_AFTER_MS,
    );
  }

  checkThoroughly(): Promise<void> {
    return this.#inTurn(async () => {
      if (python.project !== this.project || (this.#thorough && sameFiles(this.#thorough, this.project.files))) return;
      const checked = await python.check({ do: "check", edition: this.edition, thorough: true });
      if (!checked) return this.#catchUpSoon();
      const { reply, from } = checked;
      const quick = new Set(this.#faults.map(({ message }) => message));
      [this.#thorough, this.#deepFaults] = [from, reply.faults.filter(({ message }) => !quick.has(message))];
    });
  }
}
