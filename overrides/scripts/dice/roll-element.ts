/** `<rb-roll>`: one roll as it stands, with its follow-ups. With `reveal`, each new result scrolls into view. */

import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { LightElement } from "../common/element";
import { Watcher } from "../common/watched";
import type { Filled, Rolled } from "../core";
import { renderRolled } from "./render-rolled";
import type { Roll } from "./roll";
import { renderWayBack, takeBackLabel } from "./throw";

const FRESH_MS = 1500;
const SETTLE = { transform: ["scale(0.7) rotate(-40deg)", "none"] };

/** What can be done with a result elsewhere. The tray has the journal's button in its heading. */
export function renderAfterRoll(
  roll: Roll | undefined,
  rolled = roll?.rolled,
  inTray = false,
  earlier: Roll[] = [],
): unknown {
  if (!rolled || (inTray && rolled.kind === "dice")) return nothing;
  return html`<div class="rb-after-roll rb-wrap">
    ${rolled.kind === "dice" ? nothing : html`<rb-spotted-foes .rolled=${rolled}></rb-spotted-foes>`}
    ${inTray ? nothing : html`<rb-to-journal .roll=${roll} .rolled=${rolled} .earlier=${earlier}></rb-to-journal>`}
  </div>`;
}

export class RollElement extends LightElement {
  static override properties = { roll: { attribute: false } };

  declare roll: Roll;
  #shown: Rolled | undefined;
  #hadFocus = false;

  constructor() {
    super();
    new Watcher(this, () => [this.roll]);
  }

  /** A clone has no roll, and is about to be replaced. */
  protected override shouldUpdate(): boolean {
    return this.roll !== undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.#hadFocus = this.contains(document.activeElement);
    // The last result stays for the few milliseconds that the next one takes, so the page does not jump.
    if (changed.has("roll") && this.roll.waiting !== "rolling") this.#shown = undefined;
  }

  protected override render(): TemplateResult {
    const { roll } = this;
    const rolled = roll.rolled ?? (roll.waiting === "rolling" && !roll.needs ? this.#shown : undefined);
    // A follow-up's prompt tells the story itself.
    const shown = roll.pending?.move.take ? undefined : rolled;
    const actions = roll.withdrawn ? {} : { reroll: (slot: Filled) => roll.reroll(slot) };
    return html`${shown ? renderRolled(shown, actions) : nothing}
      ${roll.render(renderWayBack("Cancel", () => roll.cancel()))} ${roll.needs ? nothing : this.#renderOffers()}
      ${roll.needs || roll.withdrawn ? nothing : renderAfterRoll(roll, shown, this.hasAttribute("in-tray"))}`;
  }

  #renderOffers(): TemplateResult | typeof nothing {
    const { roll } = this;
    const { offers, undoable } = roll;
    if (offers.length === 0 && !undoable) return nothing;
    const face = undoable?.dice?.at(-1);
    return html`<div class="rb-action-row rb-wrap rb-offers">
      ${offers.map(
        (offer) =>
          html`<button type="button" class="rb-button" @click=${() => roll.take(offer)}>${offer.label}</button>`,
      )}
      ${undoable ? renderWayBack(typeof face === "number" ? takeBackLabel(face) : "Step back", () => roll.stepBack()) : nothing}
    </div>`;
  }

  protected override updated(): void {
    const { rolled, at, waiting } = this.roll;
    this.toggleAttribute("data-waiting", waiting !== undefined);
    this.toggleAttribute("data-withdrawn", this.roll.withdrawn);
    if (this.#hadFocus && !this.contains(document.activeElement)) {
      this.tabIndex = -1;
      this.focus({ preventScroll: true });
    }
    if (!rolled || rolled === this.#shown) return;
    if (this.#shown || Date.now() - at < FRESH_MS) this.#tumble();
    this.#shown = rolled;
    if (this.hasAttribute("reveal")) requestAnimationFrame(() => this.scrollIntoView({ block: "nearest" }));
  }

  /** Without it, the same result twice running looks like a tap that did nothing. */
  #tumble(): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const die of this.querySelectorAll(".rb-dice-row:not([data-many]) svg")) {
      die.animate(SETTLE, { duration: 220, easing: "ease-out" });
    }
  }
}
