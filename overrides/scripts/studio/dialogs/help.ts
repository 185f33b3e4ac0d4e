/** What can be typed, on one card. The manual has the rest, but a site need not have the manual. */

import { html } from "lit";
import { openDialog } from "../../common/dialog";

const CARD: Record<string, [typed: string, means: string][]> = {
  Dice: [
    ["2d6 + 1", "two dice and a bonus"],
    ["3d8kh2", "keep the highest two; kl keeps the lowest"],
    ["d6!", "roll again and add, on the top face"],
    ["5d6cs>=5", "count the dice that show 5 or more"],
    ["(skill)d6", "as many dice as skill"],
  ],
  "Outcomes and formulas": [
    ["total >= 10", "10 or more; also >, <, <= and =="],
    ["total >= 7 and luck > 0", "both; or gives either"],
    ["otherwise", "whatever is left"],
    ["2 if armed else 0", "one value or another"],
    ["my_roll(score)", "the mechanic called My roll, given this number"],
  ],
  "In a text": [
    ["[[", "a link to an entry"],
    ["[[roll:d4]]", "a roll, or a table, as part of a table’s row"],
    ["[[chance: 2d6 >= 7]]", "its exact chance"],
    ["**bold**, *italic*, - a list", "and an empty line starts a paragraph"],
    ["> [!secret]", "starts a box that only the GM sees, with > before each line"],
  ],
};

export function showHelp(): void {
  const row = ([typed, means]: [string, string]) =>
    html`<tr><th scope="row"><code>${typed}</code></th><td>${means}</td></tr>`;
  const part = ([title, rows]: [string, [string, string][]]) =>
    html`<table class="rb-st-help"><caption>${title}</caption>${rows.map(row)}</table>`;
  openDialog("What you can type", () => Object.entries(CARD).map(part));
}
