/** A site that was published as a zip, by rulebinder/rendering/paged/zipping.py. It runs before the other scripts. */

import type { PackedPages } from "../core";
import { findAmong, PagedHost } from "./paged-host";
import { turnPages } from "./pager";

// A host may give each upload a new folder, so characters are kept under a name that the author's project gives.
const { scope, home } = (document.currentScript as HTMLScriptElement).dataset as { scope: string; home: string };

const NOT_KEPT = `<title>Not on this device</title><main class="md-main" data-rb-page><div class="rb-main">
  <article class="rb-page rb-prose"><h1 class="rb-title">Not on this device</h1>
  <p>This page needs a network. To keep its game, tick it under the status button.</p></article></div></main>`;

class ZipHost extends PagedHost {
  readonly root = new URL("./", location.href);
  #listing: PackedPages | undefined;

  async find(path: string): Promise<string> {
    return findAmong(await this.#read(), path, home);
  }

  script(path: string): string {
    return new URL(path, this.root).href;
  }

  protected async page(path: string): Promise<string | undefined> {
    const { pages } = await this.#read();
    if (!Object.hasOwn(pages, path)) return undefined;
    const file = await this.asset(pages[path]).catch(() => undefined);
    return file?.ok ? (await file.json())[path] : NOT_KEPT;
  }

  protected asset(path: string): Promise<Response> {
    return fetch(this.script(path));
  }

  async #read(): Promise<PackedPages> {
    this.#listing ??= (await (await this.asset("assets/pages.json")).json()) as PackedPages;
    return this.#listing;
  }
}

turnPages(new ZipHost(scope));
