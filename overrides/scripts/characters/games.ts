/** The site's games, for screens that draw before the list has arrived. */

import { Watched } from "../common/watched";
import { onNewRules } from "../site";
import { fetchGames, type GameInfo } from "../site/games";

class Games extends Watched {
  list: GameInfo[] | undefined;
  #loading: Promise<void> | undefined;

  constructor() {
    super();
    onNewRules(() => {
      this.#loading = undefined;
    });
  }

  load(): Promise<void> {
    this.#loading ??= fetchGames()
      .then((list) => {
        this.list = list;
        this.changed();
      })
      .catch(() => {
        this.#loading = undefined;
      });
    return this.#loading;
  }

  nameOf(id: string): string {
    return this.list?.find((game) => game.id === id)?.name ?? id;
  }

  /** False while the list is unknown. */
  lacks(id: string): boolean {
    return this.list !== undefined && !this.list.some((game) => game.id === id);
  }
}

export const games = new Games();
