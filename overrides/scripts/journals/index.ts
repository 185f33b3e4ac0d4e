/** The journal: a campaign's notes, rolls, clocks, people and places, stored beside the characters. */

import { rollFollowers } from "../tray/log";
import { RuleLinkElement } from "./drawing";
import { JournalElement } from "./journal-element";
import { follow, ToJournalElement } from "./rolls";

customElements.define("rb-journal", JournalElement);
customElements.define("rb-rule-link", RuleLinkElement);
customElements.define("rb-to-journal", ToJournalElement);

rollFollowers.add(follow);
