/** "New": a working entry of any kind, a recipe from the cookbook, or a chapter. */

import { html } from "lit";
import { askName, openDialog } from "../../common/dialog";
import type { EntryStart, Outline, StudioStarts } from "../../core";
import { choice } from "../controls";
import type { Located } from "../subject";
import type { Workshop } from "../workshop";

/** `show` is given the new entry's id, or the new chapter's name. */
export function offerNew(
  workshop: Workshop,
  starts: StudioStarts,
  subject: Located,
  show: (kind: "entry" | "chapter", id: string) => void,
): void {
  const game = workshop.game(subject.game) as Outline;
  const sections = new Set(game.chapters.flatMap(({ entries }) => entries.map(({ section }) => section)));
  const chapter = subject.chapter?.name ?? (game.extends ? "House rules" : (game.chapters[0]?.name ?? "Rules"));

  openDialog(`New, in ${chapter}`, ({ close }) => {
    const add = async (start: EntryStart, isNamed: boolean): Promise<void> => {
      close();
      const name = isNamed ? await askName(`New ${start.name.toLowerCase()}`, "Add") : "";
      const id = await workshop.act(`Added ${name || start.name}`, {
        do: "add",
        game: game.id,
        chapter,
        start: start.yaml,
        name,
      });
      if (id) show("entry", id);
    };
    const addChapter = async (): Promise<void> => {
      close();
      const name = await askName("New chapter", "Add");
      if ((await workshop.act(`Added ${name}`, { do: "chapter", game: game.id, name })) !== undefined)
        show("chapter", name);
    };
    const kinds = starts.kinds
      .filter(({ needs }) => !needs || sections.has(needs))
      .map((start) => choice(start.name, start.about, () => add(start, true)));
    return html`<ul class="rb-st-choices rb-bare-list">${kinds.toSpliced(4, 0, choice("Chapter", "A page of its own for entries.", addChapter))}</ul>
      <h3 class="rb-field-label">From the cookbook</h3>
      <ul class="rb-st-choices rb-bare-list">${starts.recipes.map((start) => choice(start.name, start.about, () => add(start, false)))}</ul>`;
  });
}
