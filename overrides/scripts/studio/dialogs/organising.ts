/** Renaming, moving and deleting whatever is being edited. */

import { html, nothing } from "lit";
import { askName, openDialog } from "../../common/dialog";
import { icon } from "../../common/icons";
import { typed } from "../controls";
import { addressOf, goTo } from "../route";
import type { Located } from "../subject";
import type { Workshop } from "../workshop";

export async function rename(workshop: Workshop, subject: Located): Promise<void> {
  const { game, kind, id, name } = subject;
  const now = await askName(`Rename ${name}`, "Rename", name);
  const request =
    kind === "chapter"
      ? ({ do: "chapter", game, name, to: now } as const)
      : ({ do: "rename", game, id, name: now } as const);
  const made = await workshop.act(`Renamed ${name} to ${now}`, request);
  const renamed = kind === "game" ? { game: made ?? game } : { id: kind === "chapter" ? now : made };
  if (made !== undefined) goTo(addressOf(workshop.project.about.id, { ...subject, ...renamed } as Located), true);
}

export function offerToOrganise(workshop: Workshop, subject: Located): void {
  const { game, id, name, entry, chapter } = subject;
  openDialog(name, ({ close }) => {
    const move = (to: string | number) =>
      workshop.act(`Moved ${name}`, entry ? { do: "move", game, id, to } : { do: "chapter", game, name, to });
    const remove = (): void => {
      close();
      void workshop.act(
        `Deleted ${name}`,
        entry ? { do: "delete", game, id } : { do: "chapter", game, name, to: null },
      );
    };
    const moveTo = (event: Event): void => {
      close();
      void move(typed(event));
    };
    const chapters = workshop
      .game(game)
      ?.chapters.map((each) => html`<option .selected=${each.name === chapter?.name}>${each.name}</option>`);
    const moving = html`<div class="rb-wrap rb-st-buttons">
        <button type="button" class="rb-button" @click=${() => move(-1)}>${icon("up")} Move up</button>
        <button type="button" class="rb-button" @click=${() => move(1)}>${icon("down")} Move down</button>
      </div>
      ${entry ? html`<label class="rb-field"><span class="rb-field-label">Chapter</span><select class="rb-input" @change=${moveTo}>${chapters}</select></label>` : nothing}`;
    return html`<div class="rb-st-dialog">${entry?.inherited ? nothing : moving}
      <button type="button" class="rb-button" @click=${remove}>${entry?.inherited ? "Leave it out of my house rules" : "Delete"}</button></div>`;
  });
}
