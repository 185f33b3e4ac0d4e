/** The dialogs about a whole encounter: who joins it, and the others that are saved. */

import { html, nothing, type TemplateResult } from "lit";
import { askName, type Dialog, openDialog } from "../characters/drawing/dialog";
import { games } from "../characters/games";
import { membersOf } from "../characters/groups";
import { download } from "../characters/keeping/backup";
import { nameOf } from "../characters/keeping/records";
import { store } from "../characters/keeping/store";
import { type Encounter, MOST_FIGHTERS, MOST_NAME_LETTERS } from "../characters/keeping/table-records";
import { discard, type MenuItem, openChoices } from "../characters/pages/menu";
import { renderSavedOf } from "../characters/pages/saved";
import { counted } from "../common/counts";
import { icon } from "../common/icons";
import type { Character, Tracked } from "../core";
import { menu, toggle } from "../forms";
import { renderControl } from "../forms/fields";
import { labelled, submitted } from "../forms/plain-forms";
import { Picker, renderNamed } from "../reading/picker";
import { type Arrival, add, arrivalOf, listed, rollsNumbers, runAgain, setUp } from "./adding";
import { change, chosen, latest, newEncounter } from "./encounters";
import { fightersOf, put } from "./fighters";
import { hasOrder, rollOrder } from "./order";
import { revealEveryone } from "./players";
import { nameIn, rulesChanges, rulesOf } from "./rules";

const HOW_MANY = { id: "how-many", label: "How many", type: "number", min: 1, max: MOST_FIGHTERS } as const;

/** A crew's or a ship's sheet is in the party too, but does not fight unless it is added by itself. */
export function fightersAmong(members: Character[]): Character[] {
  const groups = members.flatMap(({ id }) => store.view(id)?.groups?.map((group) => group.id) ?? []);
  return members.filter(({ id }) => !groups.includes(id));
}

/** "Damage" alone would read as what a foe has taken, or as what it deals. */
const sizeLabelOf = ({ input, starts_full }: Tracked): string => (starts_full ? input.label : `${input.label} limit`);

/** An abbreviation, such as HP, keeps its capitals. */
const midSentence = (label: string): string => label.replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase());

export function openAdding(encounter: Encounter): void {
  const picker = new Picker();
  let [count, together, said] = [1, false, ""];
  const body = ({ close, redraw }: Dialog): TemplateResult => {
    const now = latest(encounter);
    const [rules, there] = [rulesOf(now.game), fightersOf(now)];
    const then = (act: () => unknown): void => {
      act();
      redraw();
    };
    const bring = (arrivals: Arrival[]): void => {
      const names = add(now, arrivals);
      said = names.length > 0 ? `Added ${listed(names)}.` : `Nobody was added: the most is ${MOST_FIGHTERS} fighters.`;
      redraw();
    };
    const isFree = ({ id, game }: Character): boolean =>
      game === now.game && !there.some(({ character }) => character === id);
    const parties = store
      .list("party")
      .map(({ data }) => ({ name: nameOf(data), free: fightersAmong(membersOf(data)).filter(isFree) }));
    const characters = store
      .list("character")
      .flatMap(({ data }) => (isFree(data) ? { name: nameOf(data), free: [data] } : []));
    const people = [...parties.filter(({ free }) => free.length > 0), ...characters];
    const addButton = (name: string, label: unknown, arrivals: () => Arrival[]): TemplateResult =>
      html`<button type="button" class="rb-button" aria-label="Add ${name} to the encounter" @click=${() => bring(arrivals())}>${icon("plus")} ${label}</button>`;
    const limited = rules?.fight?.track.filter(({ limit }) => limit) ?? [];
    const typeIn = (event: SubmitEvent): void => {
      const { name, ...form } = submitted(event);
      const limits = limited
        .map(({ input }, at) => [nameIn(input.id), Number(form[`limit-${at}`])])
        .filter(([, limit]) => limit);
      if (name) bring([{ name, count, together, limits: Object.fromEntries(limits) }]);
      (event.target as HTMLFormElement).reset();
    };
    const choices = [
      { value: "", label: "None" },
      ...(games.list ?? []).map(({ id, name }) => ({ value: id, label: name })),
    ];
    const setGame = (game: string) => change(now, "choose the game", [put(now, "/game", game)]);
    return html`<div class="rb-stack rb-form">
      ${there.some(({ foe, character }) => foe ?? character) ? nothing : labelled("Game", menu("Game", choices, now.game, setGame))}
      ${
        people.length > 0
          ? html`<div class="rb-wrap rb-targets">${people.map(({ name, free }) => addButton(name, name, () => free.map(arrivalOf)))}</div>`
          : nothing
      }
      <div class="rb-fields rb-adding-how">
        ${labelled(
          "How many",
          renderControl(HOW_MANY, count, (value) =>
            then(() => (count = Math.min(Math.max(Math.trunc(Number(value)) || 1, 1), MOST_FIGHTERS))),
          ),
        )}
        ${toggle("As a group", together, (on) => then(() => (together = on)))}
        ${limited[0] ? toggle(`Roll ${midSentence(sizeLabelOf(limited[0]))}`, rollsNumbers().value, (on) => (rollsNumbers().value = on)) : nothing}
      </div>
      <form class="rb-wrap rb-typed-foe" @submit=${typeIn}>
        <input class="rb-input" name="name" aria-label="Name of a fighter to type in" placeholder="Type in a fighter" required
          maxlength=${MOST_NAME_LETTERS - 10} autocomplete="off" />
        ${limited.map(
          (tracked, at) =>
            html`<input class="rb-input" name="limit-${at}" inputmode="numeric" pattern="[1-9][0-9]{0,5}" title="A whole number"
              autocomplete="off" aria-label=${sizeLabelOf(tracked)} placeholder=${sizeLabelOf(tracked)} />`,
        )}
        <button class="rb-button">Add</button>
      </form>
      ${
        rules?.foes.length
          ? picker.render(
              "Find a foe",
              rules.foes,
              (foe) =>
                html`${renderNamed(foe)} ${addButton(foe.name, "Add", () => [{ name: foe.name, foe: foe.id, count, together }])}`,
              redraw,
            )
          : nothing
      }
      <div class="rb-aim-go rb-row"><p role="status">${said}</p>
        <button type="button" class="rb-button rb-button--primary" @click=${close}>Done</button></div>
    </div>`;
  };
  openDialog("Add fighters", body, [games, rulesChanges, rollsNumbers()]);
}

function stateOf({ round, ended, fighters }: Encounter): string {
  const state = ended ? `ended after ${counted(round, "round")}` : round > 0 ? `round ${round}` : "not begun";
  return `${counted(Object.keys(fighters).length, "fighter")}, ${state}`;
}

export function openSaved(game: string): void {
  const body = ({ close }: Dialog): TemplateResult => {
    const written = rulesOf(game)?.entries.filter((entry) => entry.kind === "encounter") ?? [];
    const choose = (id: string): void => {
      chosen().value = id;
      close();
    };
    const create = (): void => {
      close();
      void askName("New encounter", "Create").then((name) => newEncounter(game, name));
    };
    return html`<button type="button" class="rb-button rb-button--primary" @click=${create}>${icon("plus")} New encounter</button>
      ${renderSavedOf("encounter", (one) => `${games.nameOf(one.game) || "No game"} · ${stateOf(one)}`, choose)}
      ${written.length > 0 ? html`<h3>From ${games.nameOf(game)}</h3>` : nothing}
      <ul class="rb-char-choices">${written.map(
        (entry) =>
          html`<li><button type="button" @click=${() => setUp(game, entry, close)}><strong>${entry.name}</strong> <small>Set it up afresh</small></button></li>`,
      )}</ul>`;
  };
  openDialog("Encounters", body, [rulesChanges]);
}

export function openEncounterMenu(encounter: Encounter, finish: () => void): void {
  const rename = async (): Promise<void> => {
    const name = await askName("Rename encounter", "Rename", encounter.name);
    if (name) change(encounter, "rename", [put(latest(encounter), "/name", name)]);
  };
  const items: (MenuItem | false)[] = [
    hasOrder(encounter) && ["Find the order", "By the game’s rule, for everyone", () => rollOrder(encounter)],
    ["Reveal everyone", "The players’ view shows their names", () => revealEveryone(encounter)],
    encounter.round > 0 && !encounter.ended && ["End the fight", "It can then go in the journal", finish],
    ["Run again", "A new encounter with these fighters, and the foes unhurt", () => runAgain(latest(encounter))],
    ["Rename", "", rename],
    ["Export", "Save it as a file", () => download([latest(encounter)], encounter.name)],
    ["Delete", "It can be brought back from the list of encounters", () => discard(encounter)],
  ];
  openChoices(
    encounter.name,
    items.filter((item) => item !== false),
  );
}
