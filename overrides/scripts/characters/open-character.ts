/**
 * A character in use. A value that the player sets is a change at once; anything else is asked of the core, whose
 * answer is the change. Either way it goes to the store, and the view follows from what the store then has.
 */

import { isObject, type Json, member, same } from "../common/json";
import { Watched } from "../common/watched";
import type { FieldView, FollowEdit, ProblemView, Replies, Stage, Update, View } from "../core";
import { type Fault, faultOf } from "../dice";
import { onEngine } from "../engine";
import { gameOptions } from "../forms";
import { onNewRules } from "../site";
import type { Change, Kept } from "./changes/change";
import { type Effect, effectsBetween, isWhole } from "./changes/effects";
import { placeIn } from "./changes/places";
import { currentAt } from "./changes/replica";
import type { Step } from "./changes/steps";
import { groupsOf } from "./groups";
import { isUndone, undoerOf } from "./history";
import { type Asked, newChangeId, note, strike } from "./keeping/journal";
import { type Character, isNewer, keyOf, type Player } from "./keeping/records";
import { store } from "./keeping/store";
import { type About, type Answer, askAbout, Link, type Question, type Records } from "./link";

type Changed = Answer & { moves: Step[] };

/** Keys typed, or taps on one stepper, with no longer a pause than this are undone together. */
const RUN_MS = 1200;

/** Half of a procedure is of no use without the dialog that would ask for the rest. */
const isHalfDone = ({ progress }: Answer): boolean => progress?.done === false;

function askedOf({ id: character }: Character, label: string, request: Question, player?: string): Asked {
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  // The 53 bits that a number holds exactly.
  const fixed = { ...request, seed: high * 2 ** 21 + (low >>> 11), now: new Date().toISOString() };
  return { id: newChangeId(), character, player, label, request: fixed };
}

/** The character is always among them, so that a step which changes only its player is in its history. */
function partsOf(sent: Records, { character, player, amounts, others = [] }: Answer, to?: Character): Change["parts"] {
  const parts = { [keyOf(sent.character)]: { effects: effectsBetween(sent.character, character, amounts) } };
  for (const other of others) {
    const before = [...(sent.groups ?? []), to].find((it) => it?.id === other.character.id);
    if (before) parts[keyOf(before)] = { effects: effectsBetween(before, other.character, other.amounts) };
  }
  const effects = sent.player && player ? effectsBetween(sent.player, player, amounts) : [];
  return sent.player && effects.length > 0 ? { ...parts, [keyOf(sent.player)]: { effects } } : parts;
}

const isEmpty = (parts: Change["parts"]): boolean => Object.values(parts).every(({ effects }) => !effects?.length);

/** Only those effects whose places are still as the core saw them. */
function unlessOvertaken(parts: Change["parts"]): Change["parts"] {
  const standing = Object.entries(parts).map(([key, { effects = [] }]) => {
    const replica = store.records.get(key)?.replica;
    return [
      key,
      { effects: effects.filter(({ place, before }) => replica && same(currentAt(replica, place), before)) },
    ];
  });
  return Object.fromEntries(standing);
}

/** A deleted player still holds what their characters share. */
export function playerOf(id: string | undefined): Player | undefined {
  const player = store.find("player", id)?.data;
  return player && !isNewer(player) ? player : undefined;
}

export class OpenCharacter extends Watched {
  /** Why the view is not up to date. */
  fault: Fault | undefined;

  #last: Character;
  /** Edits that are saved, and of which the core has yet to say what follows. */
  #unfollowed: { edit: FollowEdit; step: Step }[] = [];
  #run: { place: string; step: string; at: number } | undefined;
  readonly #asked = new Set<Asked>();
  #turn: Promise<unknown> = Promise.resolve();
  #queued = 0;
  #viewed: unknown;
  #latestAnswer: Step | undefined;
  readonly #link = new Link();

  constructor(character: Character) {
    super();
    this.#last = character;
    onEngine((state) => {
      if (state !== "ready" || !this.fault) return;
      this.#viewed = undefined;
      this.changed();
    });
  }

  get kept(): Kept<Character> | undefined {
    return store.find("character", this.#last.id);
  }

  get character(): Character {
    this.#last = this.kept?.data ?? this.#last;
    return this.#last;
  }

  get player(): Player | undefined {
    return playerOf(this.character.player);
  }

  get records(): Records {
    const { character, player } = this;
    const groups = groupsOf(character);
    return { character, ...(player && { player }), ...(groups.length > 0 && { groups }) };
  }

  get view(): View | undefined {
    return store.view(this.#last.id);
  }

  get busy(): boolean {
    return this.#queued > 0;
  }

  get settled(): Promise<unknown> {
    return this.#turn;
  }

  /** Whether the view was worked out in this visit, from the records and the game's options as they now are. */
  get isUpToDate(): boolean {
    return same(this.#viewed, this.#basis(this.records));
  }

  isWaitingFor(verb: Question["do"]): boolean {
    return [...this.#asked].some(({ request }) => request.do === verb);
  }

  #placeOf({ path, shared }: Pick<FieldView, "path" | "shared">, stage: Stage): [key: string, place: string] {
    const { character, player } = this;
    if (shared && player) return [keyOf(player), placeIn("values", `${character.game}/${path}`)];
    return [keyOf(character), placeIn(stage === "build" ? "choices" : "play", path)];
  }

  #valueAt([key, place]: [string, string]): Json | undefined {
    const replica = store.records.get(key)?.replica;
    return replica && currentAt(replica, place);
  }

  /** What is saved is never behind the view, and is often ahead of it. */
  savedValue(field: FieldView, stage: Stage): Json {
    return this.#valueAt(this.#placeOf(field, stage)) ?? field.value;
  }

  set(field: FieldView, stage: Stage, value: Json, label: string, addsUp = false): void {
    const [[key, place], was] = [this.#placeOf(field, stage), this.savedValue(field, stage)];
    const isAmount = stage === "play" && addsUp && isWhole(was) && isWhole(value);
    const step = this.#edit(label, key, [{ place, after: value ?? undefined, by: isAmount ? value - was : undefined }]);
    if (!step) return;
    const last = this.#unfollowed.at(-1);
    if (last?.step.id === step.id) last.edit.value = value;
    else this.#unfollowed.push({ edit: { op: "follow", stage, path: field.path, was, value }, step });
    void this.#inTurn(async () => {});
  }

  /** The row's saved self, in whichever layer holds it at this stage. */
  rowName(path: string, stage: Stage): Json | undefined {
    return member(this.#valueAt(this.#placeOf({ path }, stage)), "name");
  }

  rename(path: string, stage: Stage, name: string): void {
    const [key, place] = this.#placeOf({ path }, stage);
    const row = this.#valueAt([key, place]) ?? member(this.character.choices, path);
    if (isObject(row)) this.#edit("rename", key, [{ place, after: { ...row, name } }]);
  }

  /** Why the GM allows it, if they do. This too is ahead of the view. */
  reasonFor({ key, extent, excepted }: ProblemView): string | undefined {
    const reason = member(this.character.exceptions, key);
    const covers = excepted !== undefined || member(this.character.allowed, key) === extent;
    return reason !== undefined && covers ? String(reason) : undefined;
  }

  except(problem: ProblemView, reason: string | null): void {
    const effects: Effect[] = [{ place: placeIn("exceptions", problem.key), after: reason ?? undefined }];
    const place = placeIn("allowed", problem.key);
    if (reason === null) effects.push({ place });
    else if (this.reasonFor(problem) === undefined) {
      effects.push({ place, after: problem.extent });
      // Allowing more keeps the reason that was given for less.
      effects.splice(0, Object.hasOwn(this.character.exceptions, problem.key) ? 1 : 0);
    }
    this.#edit("GM’s exception", keyOf(this.#last), effects);
  }

  #edit(label: string, key: string, afters: Effect[]): Step | undefined {
    const effects = afters.map((effect) => ({ ...effect, before: this.#valueAt([key, effect.place]) }));
    const [run, place] = [this.#run, effects[0]?.place ?? ""];
    const goesOn = run?.place === place && Date.now() - run.at < RUN_MS && this.kept?.history.at(-1)?.id === run.step;
    const parts = { [keyOf(this.#last)]: {}, [key]: { effects } };
    const step = store.make(parts, { label, id: goesOn ? run.step : undefined });
    this.#run = step && { place, step: step.id, at: Date.now() };
    return step;
  }

  /** Ask about the character as it will stand once every earlier edit is in. */
  read<Do extends About>(request: Question<Do> & { do: Do }): Promise<Replies[Do]> {
    return this.#inTurn(() => askAbout(this.records, request));
  }

  /** Have the core change the character, as one step that can be undone. */
  change(label: string, request: Question, player?: string): Promise<Changed> {
    const asked = askedOf(this.#last, label, request, player);
    // A procedure that is waiting for an answer is kept at its question, and would make this step a second time.
    if (!("state" in request && request.state)) note(asked);
    return this.#answer(asked, true).catch((error: unknown) => {
      strike(asked.id);
      throw error;
    });
  }

  /** Ask what a change would do. Should the tab close meanwhile, the next one makes it. */
  rehearse(label: string, request: Question<"character.act">): Promise<Update> {
    const asked = askedOf(this.#last, label, request);
    note(asked);
    return this.read(request).finally(() => strike(asked.id));
  }

  /** Make a change that another tab asked for. If that tab is only slow, the id keeps it from being made twice. */
  finish(asked: Asked): Promise<Changed> {
    return this.#answer(asked, false);
  }

  #answer(asked: Asked, evenIfHalfDone: boolean): Promise<Changed> {
    this.#asked.add(asked);
    return this.#inTurn(async () => {
      const sent = asked.player ? { ...this.records, player: playerOf(asked.player) } : this.records;
      // Whoever is given something may have changed since this was asked.
      const to = "to" in asked.request ? store.find("character", asked.request.to.id)?.data : undefined;
      const answer = await this.#link.update(sent, { ...asked.request, ...(to && { to }) });
      const counts = (evenIfHalfDone || !isHalfDone(answer)) && this.kept?.stamps.includes(asked.id) === false;
      const parts = counts ? partsOf(sent, answer, to) : {};
      if (isEmpty(parts)) strike(asked.id);
      const step = isEmpty(parts) ? undefined : store.make(parts, { label: asked.label }, asked.id);
      if (counts) this.#show(sent, answer);
      this.#latestAnswer = step;
      return { ...answer, moves: step ? [step] : [] };
    }).finally(() => this.#asked.delete(asked));
  }

  /** Takes back the core’s latest change, even if the player has made others by the time it is called. */
  undoer(): () => void {
    return undoerOf(keyOf(this.#last), this.#latestAnswer);
  }

  catchUp(): void {
    if (this.busy || this.isUpToDate) return;
    void this.#inTurn(() => this.#refresh({ do: "character.view" }));
  }

  #basis(records: Records): unknown {
    return { ...records, options: gameOptions(records.character.game).value };
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.#queued += 1;
    const result = this.#turn.then(() => this.#followEdits()).then(work);
    this.#turn = result
      .catch(() => {})
      .then(() => {
        this.#queued -= 1;
        this.changed();
      });
    return result;
  }

  /** What follows from an edit, such as a ledger line, joins the edit's own step. */
  async #followEdits(): Promise<void> {
    for (let next = this.#unfollowed.shift(); next; next = this.#unfollowed.shift()) {
      await this.#refresh({ do: "character.edit", edits: [next.edit], copy: this.kept?.writer }, next);
    }
  }

  async #refresh(request: Question, following?: { edit: FollowEdit; step: Step }): Promise<void> {
    const sent = this.records;
    try {
      const answer = await this.#link.update(sent, request);
      const { id, label = "" } = following?.step ?? {};
      if (id && isUndone(keyOf(sent.character), id)) return;
      const parts = unlessOvertaken(partsOf(sent, answer));
      if (!isEmpty(parts)) store.make(parts, { id, label });
      this.#show(sent, answer);
    } catch (error) {
      // The edit is saved all the same, and the next plain view says what became of it.
      if (following) return;
      this.fault = faultOf(error);
      this.#viewed = this.#basis(sent);
    }
  }

  #show(sent: Records, { character, player = sent.player, view }: Answer): void {
    if (!this.kept) return;
    this.#viewed = this.#basis({ ...sent, character, ...(player && { player }) });
    this.fault = undefined;
    store.keepView(character.id, view);
  }
}

const opened = new Map<string, OpenCharacter>();

onNewRules(() => opened.clear());

/** One for each character, so that its requests to the core stay in order. */
export function openCharacter(character: Character): OpenCharacter {
  const open = opened.get(character.id) ?? new OpenCharacter(character);
  opened.set(character.id, open);
  return open;
}
