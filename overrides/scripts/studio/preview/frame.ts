/** Runs in the preview's frame, before the site's own scripts: the real pages, with the studio as their host. */

import { PagedHost } from "../../site/paged-host";
import { turn, turnPages } from "../../site/pager";
import type { PreviewFrame } from "./source";

const PICTURE = /assets\/pictures\/\w+\.(\w+)/g;
const CALM_MS = 2500;

const frame = window.frameElement as PreviewFrame;
const root = new URL("./", location.href);

class StudioHost extends PagedHost {
  readonly #pictures = new Map<string, string>();
  readonly #waiting = new Map<string, Promise<string | undefined>>();
  #calm = Promise.resolve();
  #release: (() => void) | undefined;
  #timer: number | undefined;

  /** A game's data is slow to make and only dice need it, so it waits for a touch or for the author to pause. */
  holdData(): void {
    if (!this.#release) this.#calm = new Promise((resolve) => (this.#release = resolve));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.releaseData(), CALM_MS);
  }

  releaseData(): void {
    this.#release?.();
    this.#release = undefined;
  }

  async find(path: string): Promise<string> {
    return JSON.parse((await this.#text(`find/${path}`)) ?? '""');
  }

  script(path: string): string {
    return this.#pictures.get(path) ?? new URL(path, root).href;
  }

  /** A real jump would take the keyboard from the author. */
  override jump(): void {
    const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    if (target) scrollBy(0, target.getBoundingClientRect().top - 72);
    dispatchEvent(new HashChangeEvent("hashchange"));
  }

  protected page(path: string): Promise<string | undefined> {
    if (path.startsWith("tools/")) this.releaseData();
    return this.#text(path);
  }

  protected async asset(path: string): Promise<Response> {
    if (path.startsWith("assets/rulebinder/")) return fetch(this.script(path));
    const text = await (path.startsWith("assets/games/") ? this.#whenCalm(path) : this.#text(path));
    return new Response(text, { status: text === undefined ? 404 : 200 });
  }

  #whenCalm(path: string): Promise<string | undefined> {
    const read = (): Promise<string | undefined> => {
      this.#waiting.delete(path);
      return this.#text(path);
    };
    if (!this.#waiting.has(path)) this.#waiting.set(path, this.#calm.then(read));
    return this.#waiting.get(path) as Promise<string | undefined>;
  }

  /** With its pictures at hand. */
  async #text(path: string): Promise<string | undefined> {
    const bytes = await frame.source.file(decodeURIComponent(path));
    const text = bytes && new TextDecoder().decode(bytes);
    for (const [picture, ending] of text?.matchAll(PICTURE) ?? []) {
      const content = this.#pictures.has(picture) ? undefined : await frame.source.file(picture);
      // Only a picture's type, so that opening its address can run nothing.
      const type = `image/${ending === "jpg" ? "jpeg" : ending}`;
      if (content) this.#pictures.set(picture, URL.createObjectURL(new Blob([content as BlobPart], { type })));
    }
    return text;
  }
}

const host = new StudioHost(`${root.pathname}${frame.source.project}`);

for (const touch of ["pointerdown", "keydown"]) addEventListener(touch, () => host.releaseData(), true);
// A link that leaves the game must not take the frame with it.
addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a") : null;
  if (link?.href && !link.download && host.path(new URL(link.href)) === undefined) link.target = "_blank";
});
frame.show = (address, afresh) => {
  if (afresh) {
    host.holdData();
    dispatchEvent(new Event("rulebinder-rules"));
  }
  if (address !== undefined) history.replaceState(null, "", host.url(address));
  return turn(address === undefined ? scrollY : undefined, afresh);
};
turnPages(host);
