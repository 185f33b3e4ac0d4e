/**
 * A site that is one frame, whose pages `pager.ts` turns. They come from rulebinder/rendering/paged.
 *
 * A page opened from disk may change only the query and hash of its address, so `marsh/travel/?sort=name#gear`
 * is at `marsh.html?_page=marsh/travel/&sort=name#gear`. No id starts with `_`, so no catalogue's filter takes that name.
 */

import type { PackedPages } from "../core";
import type { Host } from "./host";

const FULL_ADDRESS = /^[a-z][a-z\d+.-]*:/i;
const PICTURE = /src="\ufdd0([^"]+)"/g;

export abstract class PagedHost implements Host {
  readonly #frame = location.href.split(/[?#]/)[0];

  constructor(readonly scope: string) {}

  /** The address to show for one that may be a permanent one, or may have gone. */
  abstract find(path: string): Promise<string>;
  abstract script(path: string): string;
  protected abstract page(path: string): Promise<string | undefined>;
  protected abstract asset(path: string): Promise<Response>;

  /** Only a real jump makes the entry the `:target`, and moves the keyboard's place to it. */
  jump(): void {
    location.replace(location.href);
  }

  url(path: string): string {
    if (FULL_ADDRESS.test(path)) return path;
    if (path.startsWith("assets/")) return this.script(path);
    return new URL(`${this.#frame}?_page=${path.replace(/^([^#?]*)\?/, "$1&")}`).href;
  }

  path(url: URL): string | undefined {
    return url.href.split(/[?#]/)[0] === this.#frame ? (url.searchParams.get("_page") ?? "") : undefined;
  }

  async fetch(path: string): Promise<Response> {
    if (path.startsWith("assets/")) return this.asset(path);
    const page = await this.page(decodeURIComponent(path.split(/[?#]/)[0]));
    const html = page?.replace(PICTURE, (_, picture) => `src="${this.url(picture)}"`);
    return new Response(html, { status: html ? 200 : 404 });
  }
}

export function findAmong({ pages, forwards }: PackedPages, path: string, home: string): string {
  return Object.hasOwn(pages, path) ? path : (Object.hasOwn(forwards, path) && forwards[path]) || home;
}
