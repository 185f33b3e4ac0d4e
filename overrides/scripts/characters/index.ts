/** Characters: building, playing and keeping them. The core knows the rules; this only draws and stores. */

import { CharactersElement } from "./characters-element";
import { SheetDecksElement } from "./decks";
import { BuilderLinkElement, PregenElement } from "./entry-elements";
import "./keeping/device-decks";
import { watchSaving } from "./pages/not-saved";
import { SheetAtHandElement } from "./sheet-at-hand";

watchSaving();
customElements.define("rb-characters", CharactersElement);
customElements.define("rb-builder-link", BuilderLinkElement);
customElements.define("rb-sheet-decks", SheetDecksElement);
customElements.define("rb-pregen", PregenElement);
customElements.define("rb-sheet-at-hand", SheetAtHandElement);
