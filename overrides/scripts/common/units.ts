/** Where a unit stands: "5 gp", but "$5". `with_unit` in the core's wording.py does the same. */

const LEADING = ["$", "£", "¥"];

/** The amount with any sign of money before its digits, and the unit that is left to follow it. */
export function aroundAmount(amount: string, unit = ""): [amount: string, unit: string] {
  return LEADING.includes(unit) ? [amount.replace(/^[-−+]*/, (sign) => sign + unit), ""] : [amount, unit];
}

export function amountIn(amount: string, unit?: string): string {
  return aroundAmount(amount, unit).join(" ").trim();
}
