/** `<rb-studio-preview>`: a frame with the real pages in it. It stays open, so that its dice engine does. */

import { python } from "../python/client";
import type { PreviewFrame } from "./source";

export class PreviewElement extends HTMLElement {
  #frame: PreviewFrame | undefined;
  #wanted = { project: "", address: "", drawn: 0 };
  #shown = this.#wanted;

  /** `drawn` changes whenever the pages have. */
  set page(wanted: { project: string; address: string; drawn: number }) {
    this.#wanted = wanted;
    if (!this.#frame || wanted.project !== this.#shown.project) this.#open();
    else this.#follow();
  }

  #open(): void {
    const frame = Object.assign(document.createElement("iframe"), { title: "Preview" }) as PreviewFrame;
    const file = async (path: string) => {
      if (python.state === "failed") return undefined;
      const asked = python.ask({ do: "preview", path, of_import: this.hasAttribute("of-import") });
      return (await asked.catch(() => undefined))?.files.get("file");
    };
    this.#shown = this.#wanted;
    frame.source = { project: this.#shown.project, file };
    frame.src = `preview.html?_page=${this.#shown.address}`;
    frame.onload = () => this.#follow();
    this.#frame = frame;
    this.replaceChildren(frame);
  }

  #follow(): void {
    const [wanted, shown] = [this.#wanted, this.#shown];
    const [moves, afresh] = [wanted.address !== shown.address, wanted.drawn !== shown.drawn];
    if (!this.#frame?.show || !(moves || afresh)) return;
    this.#shown = wanted;
    // A page that fails has taken Python with it, which the studio reports.
    this.#frame.show(moves ? wanted.address : undefined, afresh).catch(() => {});
  }
}
