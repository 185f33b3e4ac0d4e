/** A party at a glance: each member's vital numbers side by side. */

import { html, type TemplateResult } from "lit";
import { counted } from "../../common/counts";
import { icon } from "../../common/icons";
import { newId } from "../../common/ids";
import { toggle } from "../../forms";
import { askName, openDialog } from "../drawing/dialog";
import { renderGlance } from "../drawing/glance";
import { games } from "../games";
import { membersOf } from "../groups";
import { withPlayers } from "../keeping/backup";
import { type Character, FORMAT, nameOf, type Party } from "../keeping/records";
import { store } from "../keeping/store";
import { addressOf, goTo } from "../routes";
import { renderConflicts } from "./conflicts";
import { openHistory } from "./earlier";
import { handOver } from "./hand-over";
import { leaveAndDiscard, openChoices, playerNameOf, rename } from "./menu";

const latest = (party: Party): Party => store.find("party", party.id)?.data ?? party;

function chooseMembers(party: Party): void {
  const characters = store.list("character").map(({ data }) => data);
  openDialog(`Who is in ${nameOf(party)}?`, ({ close }) => {
    const { members } = latest(party);
    const member = (character: Character): TemplateResult =>
      toggle(`${nameOf(character)} (${games.nameOf(character.game)})`, members.includes(character.id), (joins) => {
        const others = members.filter((id) => id !== character.id);
        const label = `${joins ? "add" : "remove"} ${nameOf(character)}`;
        store.edit(party, label, (now) => ({ ...now, members: joins ? [...others, character.id] : others }));
      });
    return html`<div class="rb-char-stack">${characters.map(member)}</div>
      <div class="rb-char-buttons rb-wrap rb-char-buttons--end">
        <button type="button" class="rb-button rb-button--primary" @click=${close}>Done</button>
      </div>`;
  });
}

export async function newParty(): Promise<void> {
  const party: Party = {
    format: FORMAT,
    kind: "party",
    id: newId(),
    name: await askName("New party", "Create"),
    members: [],
  };
  store.add(party);
  goTo(addressOf("party", party.id));
  chooseMembers(party);
}

function openPartyMenu(party: Party): void {
  openChoices(nameOf(party), [
    [
      "Hand over",
      "The party and all its members",
      () => handOver([party, ...withPlayers(membersOf(party))], nameOf(party)),
    ],
    ["Rename", "", () => rename(party)],
    ["History", "", () => openHistory(party)],
    ["Delete", "Its members stay", () => leaveAndDiscard(party)],
  ]);
}

function renderMember(character: Character): TemplateResult {
  const view = store.view(character.id);
  const troubles = view?.problems.filter(({ stage, excepted }) => stage === "play" && excepted === undefined) ?? [];
  return html`<li>
    <a class="rb-card" href=${addressOf("sheet", character.id)}>
      <strong>${nameOf(character)}</strong>
      <small class="rb-char-hint">${[view?.summary, playerNameOf(character)].filter(Boolean).join(" · ")}</small>
      ${renderGlance(view)} ${troubles.map(({ message }) => html`<em>${message}</em>`)}
    </a>
  </li>`;
}

export function renderParty(party: Party): TemplateResult {
  const members = membersOf(party);
  return html`<div class="rb-char-screen">
    <header class="rb-char-heading rb-wrap">
      <a class="rb-icon-button" href=${addressOf()} aria-label="All characters">${icon("left")}</a>
      <div><h2 tabindex="-1">${nameOf(party)}</h2><p>${counted(members.length, "member")}</p></div>
      <button type="button" class="rb-button" @click=${() => chooseMembers(party)}>Members</button>
      <button type="button" class="rb-icon-button" aria-label="Share and more" @click=${() => openPartyMenu(party)}>
        ${icon("more")}
      </button>
    </header>
    ${renderConflicts(store.find("party", party.id))}
    <ul class="rb-char-cards rb-char-party" aria-label="Members">${members.map(renderMember)}</ul>
    ${members.length ? html`<rb-add-fighter party=${party.id} name=${nameOf(party)}></rb-add-fighter>` : html`<p class="rb-char-empty">Nobody is in this party yet.</p>`}
  </div>`;
}
