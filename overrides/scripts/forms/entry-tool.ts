/** The base of the elements that bring one of a game's entries to life. */

import { SteadyElement } from "../common/element";
import { untilNear } from "../common/nearing";
import type { Input } from "../core";

/** Adds live controls to what the build wrote inside the element, and leaves that in place. */
export class EntryTool extends SteadyElement {
  static override properties = { inputs: { attribute: "data-inputs", type: Array } };

  declare inputs: Input[];

  constructor() {
    super();
    this.inputs = [];
  }

  get game(): string {
    return this.getAttribute("game") ?? "";
  }

  get entry(): string {
    return this.getAttribute("entry") ?? "";
  }

  get address(): string {
    return `${this.game}/${this.entry}`;
  }

  /** The entry's name as the page gives it, for a roll that the core has not yet answered. */
  protected get heading(): string {
    const section = this.closest(`[data-entry="${CSS.escape(this.address)}"]`);
    const name = this.dataset.name ?? section?.querySelector("h1, h2, h3, h4, h5, h6")?.textContent;
    return name?.trim() || this.entry.replaceAll("-", " ");
  }

  protected override async scheduleUpdate(): Promise<void> {
    const near = untilNear(this);
    if (near) await near;
    return super.scheduleUpdate();
  }

  protected override createRenderRoot(): HTMLElement {
    // A copy of a live element brings dead controls with it.
    this.querySelector(":scope > .rb-live")?.remove();
    const root = document.createElement("div");
    root.className = "rb-live";
    this.prepend(root);
    return root;
  }
}
