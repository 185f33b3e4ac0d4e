/** Reading in play: previews of links, pins, the GM screen, the way back, and addresses that have moved. */

import { forEachPart } from "../common/nearing";
import { onPage } from "../site";
import { LiftedElement } from "./lifted";
import { followMovedEntry } from "./moved";
import { addPinButtons } from "./pin-button";
import { keepPlaces } from "./place";
import { closePreview, previewLinks } from "./preview";
import { GmScreen } from "./screen";

customElements.define("rb-screen", GmScreen);
customElements.define("rb-lifted", LiftedElement);
keepPlaces();
previewLinks();
window.addEventListener("hashchange", followMovedEntry);

onPage(() => {
  closePreview();
  forEachPart(addPinButtons);
  void followMovedEntry();
});
