/** A page prints its figures at build time, and the browser redraws them when an input changes. The two must agree. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { amountIn } from "../../overrides/scripts/common/units.ts";
import type { OddsReply } from "../../overrides/scripts/core";
import { extent, ticks } from "../../overrides/scripts/odds/scale.ts";
import { decimal, namedInText, percent } from "../../overrides/scripts/odds/wording.ts";
import { python } from "./python.ts";

const printed = python(`
import json, random
from fractions import Fraction
from rulebinder.rendering.pages.charts import as_yes_or_no, ticks
from rulebinder.wording import decimal, percent
from rulebinder_core import odds, rules
from rulebinder_core.wording import with_unit

# These denominators give every exact half, where a float falls on either side.
chances = [Fraction(n, d) for d in (36, 216, 1296, 1024, 2000, 20000) for n in range(d + 1)]
chances += [end for power in range(3, 12) for end in (Fraction(1, 10**power), 1 - Fraction(1, 10**power))]
dice = random.Random(1)
series = [[n / 100] for n in range(-300, 301)] + [[0.1 + 0.2], [-0.1 - 0.2, 0.1], [0.8001]]
series += [[dice.uniform(-size / 3, size) for _ in range(3)] for size in (0.01, 1, 30, 5000) for _ in range(100)]
averages = [n / d for d in (8, 36, 200, 1000) for n in range(-700, 701)] + [999.995, 3500.0, -1234567.125, 1e21]
question = odds.odds(rules.Game(), "2d6 >= 8", {}).for_the_page()
print(json.dumps({
    "percentages": [[float(p), places, percent(p, places), percent(float(p), places)] for p in chances for places in (1, 2)],
    "averages": [[average, decimal(average)] for average in averages],
    "axes": [[values, ticks(values)] for values in series],
    "amounts": [[n, unit, with_unit(n, unit)] for n in ("5", "−1.5", "+2") for unit in ("gp", "$", "£", "¥", "€")],
    "question": [question, as_yes_or_no(question)],
}))
`) as {
  percentages: [chance: number, places: number, ofFraction: string, ofFloat: string][];
  averages: [average: number, text: string][];
  axes: [values: number[], ticks: number[]][];
  amounts: [amount: string, unit: string, text: string][];
  question: [asked: OddsReply, worded: OddsReply];
};

test("a chance reads as the same percentage", () => {
  const differing = printed.percentages.filter(([p, places, ...texts]) =>
    texts.some((text) => text !== percent(p, places)),
  );
  assert.deepEqual(differing.slice(0, 5), [], `${differing.length} of ${printed.percentages.length} differ`);
});

test("an average reads the same", () => {
  const differing = printed.averages.filter(([average, text]) => text !== decimal(average));
  assert.deepEqual(differing.slice(0, 5), [], `${differing.length} of ${printed.averages.length} differ`);
  assert.deepEqual([2.625, -1234.5, -0.001].map(decimal), ["2.63", "−1,234.5", "0"]);
});

test("a unit stands on the same side", () => {
  for (const [amount, unit, text] of printed.amounts) assert.equal(amountIn(amount, unit), text);
  assert.deepEqual([amountIn("5", "gp"), amountIn("−5", "$"), amountIn("5")], ["5 gp", "−$5", "5"]);
});

test("an axis has the same ticks", () => {
  const rounded = (values: number[]) => values.map((value) => Number(value.toPrecision(12))).join();
  const differing = printed.axes.filter(([values, built]) => ticks(...extent(values), 4).join() !== rounded(built));
  assert.deepEqual(differing.slice(0, 5), [], `${differing.length} of ${printed.axes.length} differ`);
});

test("a comparison has the same yes and no", () => {
  const [asked, worded] = printed.question;
  const rows = ({ outcomes }: Pick<OddsReply, "outcomes">) => outcomes.map(({ name, p }) => [name, p]);
  assert.deepEqual(rows(namedInText(asked)), rows(worded));
});
