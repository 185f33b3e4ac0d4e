/** Taking characters in. Nothing is saved until the player has seen what arrives and what it would replace. */

import { html, nothing, type TemplateResult } from "lit";
import { until } from "lit/directives/until.js";
import { counted } from "../../common/counts";
import { toast } from "../../common/toast";
import type { Difference } from "../../core";
import { keepDecks } from "../../dice/piles";
import { CoreError, engineState } from "../../engine";
import { segments } from "../../forms";
import { askToPersist } from "../../offline/storage";
import { mergedWith } from "../changes/change";
import { type Dialog, openDialog } from "../drawing/dialog";
import { differences, renderDifferences, savedDifferences } from "../drawing/differences";
import { games } from "../games";
import { takeBack } from "../history";
import { type Arrival, arrivalOf, type Decision, decisionOf, isAsked, outcomeOf, partsFor } from "../keeping/arrivals";
import { recordsInText } from "../keeping/codes";
import { type Contents, contentsOfFile, type Settings } from "../keeping/files";
import { checked, KINDS, type Kind, keyOf, nameOf, type Player, Refusal, type Saved } from "../keeping/records";
import { newsIn, takeSettings } from "../keeping/settings";
import { store } from "../keeping/store";
import { askAbout } from "../link";
import { openCharacter, playerOf } from "../open-character";
import { addressOf, currentRoute, goTo } from "../routes";
import { disputedIn } from "./conflicts";

/** Any other fault is in the rules or the engine, and is no reason to turn a backup away. */
const REFUSALS = ["newer-format", "too-large", "bad-character"];
const DECISIONS: { value: Decision; label: string; means: string }[] = [
  {
    value: "merge",
    label: "Update mine",
    means: "keeps what was done on both devices, so a wound on each counts twice",
  },
  { value: "both", label: "Keep both", means: "adds this one as a separate copy" },
  {
    value: "replace",
    label: "Replace mine",
    means: "takes every value from this one, and History can bring yours back",
  },
  { value: "skip", label: "Keep mine", means: "changes nothing" },
];

function meaningOf(asked: Arrival[]): string {
  const chosen = DECISIONS.filter(({ value }) => asked.some(({ decision }) => decision === value));
  return chosen.map(({ label, means }) => `${label} ${means}.`).join(" ");
}

async function validate(records: Saved[]): Promise<void> {
  await games.load();
  for (const character of records) {
    if (character.kind !== "character" || games.lacks(character.game) || engineState() === "failed") continue;
    const player = records.find((it): it is Player => it.kind === "player" && it.id === character.player);
    await askAbout({ character, player }, { do: "character.validate" }).catch((error) => {
      if (!(error instanceof CoreError) || !REFUSALS.includes(error.code)) return;
      throw new Refusal(`${nameOf(character)} cannot be read: ${error.message}.`);
    });
  }
}

function describe({ record, state }: Arrival, all: Arrival[]): string {
  const noun = record.kind.charAt(0).toUpperCase() + record.kind.slice(1);
  const kind = record.kind === "character" ? games.nameOf(record.game) : noun;
  const isItsNews = ({ record: page, decision }: Arrival): boolean =>
    page.kind === "journal-page" && page.journal === record.id && decision !== "skip";
  if (record.kind === "journal" && state !== "new" && (state === "differs" || all.some(isItsNews))) {
    return `${kind} · will be put together with the one on this device`;
  }
  if (state === "here") return `${kind} · already here, the same`;
  if (state === "older") return `${kind} · older than the one on this device`;
  if (state === "differs") return `${kind} · differs from the one on this device`;
  const lacking = record.kind === "character" && games.lacks(record.game);
  return lacking ? `${kind} · this site does not have that game, but can keep the character` : `${kind} · new`;
}

/** By what was decided, so that a redraw does not ask the core again. */
type Previews = Map<string, Promise<TemplateResult>>;

async function changesTo(arrival: Arrival, all: Arrival[]): Promise<Difference[]> {
  const [mine, outcome] = [store.records.get(keyOf(arrival.record))?.data, outcomeOf(arrival, all, store.records)];
  if (!mine || !outcome) return [];
  if (mine.kind !== "character" || outcome.kind !== "character") return savedDifferences(mine, outcome);
  const arriving = all.find(({ record }) => record.kind === "player" && record.id === outcome.player);
  const player = arriving ? (outcomeOf(arriving, all, store.records) as Player) : playerOf(outcome.player);
  return differences(openCharacter(mine).records, { character: outcome, player });
}

function renderDisputes({ record, incoming }: Arrival): unknown {
  const mine = store.records.get(keyOf(record));
  const labels = mine ? disputedIn(mergedWith(mine, incoming, ""), record) : [];
  if (labels.length === 0) return nothing;
  return html`<p class="rb-char-hint">Both copies changed ${labels.join(", ")}. You choose which to keep after importing.</p>`;
}

function renderPreview(arrival: Arrival, all: Arrival[], previews: Previews): unknown {
  if (arrival.decision !== "merge" && arrival.decision !== "replace") return nothing;
  const key = `${keyOf(arrival.record)} ${arrival.decision}`;
  const render = (found: Difference[]): TemplateResult =>
    html`${renderDifferences(found, `What changes in ${nameOf(arrival.record)}`, "Nothing that shows will change.")}
    ${arrival.decision === "merge" ? renderDisputes(arrival) : nothing}`;
  if (!previews.has(key)) previews.set(key, changesTo(arrival, all).then(render));
  return until(previews.get(key), html`<p class="rb-char-hint">Comparing…</p>`);
}

/** Such as "3 pins", of those that this device has not got. */
function describeSettings(settings: Settings | undefined): string[] {
  const { pins, options } = settings ? newsIn(settings) : { pins: [], options: {} };
  const chosen = Object.keys(options).length;
  return [
    ...(pins.length ? [counted(pins.length, "pin")] : []),
    ...(chosen ? [`the options of ${counted(chosen, "game")}`] : []),
  ];
}

/** A player goes with their character, and a page with its journal. */
function countedByKind(keys: string[]): string[] {
  const kinds = keys
    .map((key) => key.split("/")[0] as Kind)
    .filter((kind) => !["player", "journal-page"].includes(kind));
  return [...new Set(kinds)].map((kind) =>
    counted(kinds.filter((other) => other === kind).length, kind, KINDS[kind].plural),
  );
}

const listed = (things: string[]): string => new Intl.ListFormat("en-GB").format(things);
const sentence = (verb: string, things: string[]): string => (things.length ? `${verb} ${listed(things)}.` : "");

function takeIn(arrivals: Arrival[], settings: Settings | undefined): void {
  const news = describeSettings(settings);
  if (settings) takeSettings(settings);
  const changes = partsFor(arrivals, store.records);
  const keys = [...new Set(changes.flatMap(Object.keys))];
  const characters = keys.filter((key) => key.startsWith("character/"));
  const [updated, added] = [true, false].map((isHere) => keys.filter((key) => store.records.has(key) === isHere));
  const steps = changes.flatMap((parts) => store.make(parts, { label: "update from another copy" }) ?? []);
  keepDecks();
  void askToPersist();
  const [only] = characters.length === 1 ? characters.map((key) => store.records.get(key)?.data) : [];
  if (only && document.querySelector("rb-characters"))
    goTo(addressOf("sheet", only.id), { replace: currentRoute()[0] === "take" });
  const said = [sentence("Imported", [...countedByKind(added), ...news]), sentence("Updated", countedByKind(updated))];
  const canUndo = steps.length > 0 && !added.some((key) => characters.includes(key));
  toast(said.join(" ").trim() || "Imported.", canUndo ? () => takeBack(steps) : undefined);
}

function renderArrivals(
  arrivals: Arrival[],
  settings: Settings | undefined,
  previews: Previews,
  { close, redraw }: Dialog,
): TemplateResult {
  const asked = arrivals.filter((arrival) => isAsked(arrival, arrivals));
  const choice = (name: string, among: Arrival[]): TemplateResult => {
    const decide = (decision: Decision | undefined): void => {
      for (const arrival of among) arrival.decision = decision ?? arrival.decision;
      redraw();
    };
    const common = among.every(({ decision }) => decision === among[0]?.decision) ? among[0]?.decision : undefined;
    const offered = DECISIONS.filter(({ value }) => value !== "merge" || among.some(({ state }) => state !== "older"));
    return segments<Decision | undefined>(name, offered, common, decide);
  };
  const row = (arrival: Arrival): TemplateResult => {
    const name = nameOf(arrival.record);
    const follows =
      arrival.record.kind === "player" && !asked.includes(arrival) && ["differs", "older"].includes(arrival.state);
    return html`<li>
      <span><strong>${name}</strong>
        <small class="rb-char-hint">${follows ? "Player · goes with their character" : describe(arrival, arrivals)}</small></span>
      ${asked.includes(arrival) ? html`${choice(name, [arrival])} ${renderPreview(arrival, arrivals, previews)}` : nothing}
    </li>`;
  };
  const finish = (): void => {
    close();
    takeIn(arrivals, settings);
  };
  const news = listed(describeSettings(settings));
  return html`<ul class="rb-char-ledger rb-char-arrivals">
      ${asked.length > 2 ? html`<li><span>All ${asked.length} that differ</span> ${choice("All that differ", asked)}</li>` : nothing}
      ${arrivals.filter(({ record }) => record.kind !== "journal-page").map(row)}
      ${news ? html`<li><span><strong>Settings</strong> <small class="rb-char-hint">${news}</small></span></li>` : nothing}
    </ul>
    ${asked.length ? html`<p class="rb-char-hint">${meaningOf(asked)}</p>` : nothing}
    <div class="rb-char-buttons rb-wrap rb-char-buttons--end">
      <button type="button" class="rb-button" @click=${close}>Cancel</button>
      <button type="button" class="rb-button rb-button--primary" @click=${finish}
        ?disabled=${!news && arrivals.every((arrival) => decisionOf(arrival, arrivals) === "skip")}>Import</button>
    </div>`;
}

async function contentsOfText(text: string): Promise<Contents> {
  // A whole backup may be pasted, and its settings come with it.
  if (/^\s*\{[^[]{0,80}"backup":/.test(text)) return contentsOfFile(new File([text], ""));
  return { sent: await recordsInText(text) };
}

/** With `code`, from a link, it goes straight to what the code holds. */
export function openImport(code?: string): Dialog {
  let arrivals: Arrival[] | undefined;
  let settings: Settings | undefined;
  const previews: Previews = new Map();
  let refusal = "";
  let reading = false;

  const read = async (source: Promise<Contents>): Promise<void> => {
    [refusal, reading] = ["", true];
    dialog.redraw();
    try {
      const [{ sent, settings: given }] = await Promise.all([source, store.open()]);
      const found = sent.map((one) => arrivalOf(one, store.records));
      const merged = found.flatMap((it) => (it.state === "differs" && outcomeOf(it, found, store.records)) || []);
      await validate([...sent.map(({ record }) => record), ...merged.map((record) => checked(record, record.kind))]);
      [arrivals, settings] = [found, given];
    } catch (error) {
      refusal = `${error instanceof Refusal ? error.message : "This could not be read."} Nothing was changed.`;
    }
    reading = false;
    dialog.redraw();
    if (arrivals) dialog.element.querySelector("h2")?.focus();
  };
  const chooseFile = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const [file] = input.files ?? [];
    if (file) void read(contentsOfFile(file));
    input.value = "";
  };
  const paste = (event: SubmitEvent): void => {
    event.preventDefault();
    void read(contentsOfText(String(new FormData(event.target as HTMLFormElement).get("code"))));
  };

  const dialog = openDialog("Import characters", (self) => {
    if (arrivals) return renderArrivals(arrivals, settings, previews, self);
    return html`<div role="alert">${refusal ? html`<p class="rb-char-notice" data-grave>${refusal}</p>` : nothing}</div>
      <p class="rb-char-hint" role="status">${reading ? "Reading…" : ""}</p>
      <label class="rb-button rb-button--primary rb-char-file">
        Choose a file <input type="file" class="rb-hidden-label" @change=${chooseFile} />
      </label>
      <form class="rb-char-stack" @submit=${paste}>
        <label class="rb-char-stack">
          Or paste a link or a code <textarea class="rb-input rb-char-code" name="code" rows="3" required></textarea>
        </label>
        <button class="rb-button">Read it</button>
      </form>`;
  });
  if (code !== undefined) void read(contentsOfText(code));
  return dialog;
}
