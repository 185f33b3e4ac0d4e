/** One character's line to the core, over which only the changes to its view come back. */

import { newId } from "../common/ids";
import type { Character, Replies, Requests, Update, View } from "../core";
import { ask, type Request } from "../engine";
import { withOptions } from "../forms";
import { withValue } from "./keeping/json";

export type Records = Pick<Update, "character" | "player"> & { groups?: Character[] };
export type Answer = Update & { view: View };

export type About = {
  [Do in keyof Requests]: Requests[Do] extends { character: Character } ? Do : never;
}[keyof Requests];
type Updating = { [Do in About]: Update extends Replies[Do] ? Do : never }[About];

/** A request without the records, which are added as they stand when its turn comes. */
export type Question<Do extends About = Updating> = { [One in Do]: Omit<Requests[One], "character" | "player"> }[Do];

export function askAbout<Do extends About>(
  records: Records,
  question: Question<Do> & { do: Do },
): Promise<Replies[Do]> {
  const request: object = { now: new Date().toISOString(), ...question, ...records, game: records.character.game };
  // TypeScript cannot see that the records are just what `Question` left out.
  return ask(withOptions(request as Request<Do>));
}

export class Link {
  #held: { name: string; view: View } | undefined;

  /** Whatever has not changed is the same object as in the last view, so that drawing can pass over it. */
  async update(records: Records, question: Question): Promise<Answer> {
    const [held, name] = [this.#held, newId()];
    const drawn = { name, since: held?.name };
    const reply = await askAbout(records, { ...question, drawn });
    const start = (reply.view ?? held?.view) as View;
    const view = (reply.patches ?? []).reduce((all, { place, value }) => withValue(all, place, value), start);
    this.#held = { name, view };
    return { ...reply, view };
  }
}
