/** A site that is packed into the page itself, by rulebinder/rendering/single_file. It runs before the other scripts. */

import type { PackedPages } from "../core";
import { findAmong, PagedHost } from "./paged-host";
import { turnPages } from "./pager";

const { scope, home } = (document.currentScript as HTMLScriptElement).dataset as { scope: string; home: string };

class FileHost extends PagedHost {
  /** Read now, because a picture is kept only in the book, which is about to leave the page. */
  readonly #parts = new Map<string, string>();
  readonly #listing: Promise<PackedPages>;

  constructor() {
    super(scope);
    for (const part of document.querySelectorAll<HTMLElement>("[data-file]")) {
      this.#parts.set(part.dataset.file as string, part.getAttribute("src") ?? part.textContent);
      if (part instanceof HTMLScriptElement) part.remove();
    }
    this.#listing = this.asset("pages.json").then((response) => response.json());
  }

  async find(path: string): Promise<string> {
    return findAmong(await this.#listing, path, home);
  }

  /** A worker cannot start from a `blob:` address here, but it can from a `data:` one. */
  script(path: string): string {
    return this.#parts.get(path.split("?")[0]) ?? "data:,";
  }

  protected async page(path: string): Promise<string | undefined> {
    return (await this.#listing).pages[path];
  }

  protected async asset(path: string): Promise<Response> {
    const part = this.#parts.get(decodeURIComponent(path.split("?")[0]));
    if (part === undefined) return new Response(null, { status: 404 });
    const response = await fetch(part);
    if (!part.startsWith("data:application/gzip")) return response;
    return new Response(response.body?.pipeThrough(new DecompressionStream("gzip")));
  }
}

turnPages(new FileHost());
