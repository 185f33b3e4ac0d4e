/** The encounter tracker. The core knows the rules of a fight; this draws it, and stores it beside the characters. */

import { forEachPart } from "../common/nearing";
import { addFighterButtons } from "../reading/item-card";
import { onPage } from "../site";
import { AddFighterElement, RunEncounterElement, SpottedFoesElement } from "./buttons";
import { EncounterElement } from "./encounter-element";

customElements.define("rb-encounter", EncounterElement);
customElements.define("rb-add-fighter", AddFighterElement);
customElements.define("rb-run-encounter", RunEncounterElement);
customElements.define("rb-spotted-foes", SpottedFoesElement);

onPage(() => forEachPart(addFighterButtons));
