/** Results as short text: for headlines, and for a screen reader to announce. */

import type { Json } from "../common/json";
import { amountIn } from "../common/units";
import type { DieTrace, Rolled, TableTrace, Trace } from "../core";
import { joinedContent, passageText } from "./passage";
import { isUnderWay, subjectOf } from "./trace";

export function resultText(result: Json | undefined): string {
  if (result === null || result === undefined) return "none";
  if (typeof result === "boolean") return result ? "yes" : "no";
  if (Array.isArray(result)) return result.map(resultText).join(", ") || "none";
  if (typeof result !== "object") return String(result);
  return Object.entries(result)
    .map(([name, value]) => `${name} ${resultText(value)}`)
    .join(", ");
}

/** A comparison's result is 1 or 0, which would pass for a count. */
export function resultOf({ result, yes_or_no }: { result?: Json; yes_or_no?: boolean | undefined }): string {
  return resultText(yes_or_no ? Boolean(result) : result);
}

/** Authors give a unit in the plural, and "1 successes" reads badly. */
export function unitFor(result: Json | undefined, unit: string | undefined): string {
  if (!unit || String(result) !== "1") return unit ?? "";
  const [first = "", ...rest] = unit.split(/(?= (?:of|per|to|in) )/);
  const singular = first
    .replace(/\bdice$/, "die")
    .replace(/(?<=[^aeiou]{2}|[aeiou][lrt])ies$/, "y")
    .replace(/(?<=ss|sh|ch|x)es$|(?<![siu])s$/, "");
  return [singular, ...rest].join("");
}

export function withUnit(result: Json | undefined, unit: string | undefined): string {
  return amountIn(resultText(result), unitFor(result, unit));
}

/** A procedure may end in a named outcome, which counts nothing. */
export function unitOf(rolled: Rolled): string | undefined {
  const subject = subjectOf(rolled);
  if (subject) return subject.type === "mechanic" ? subject.unit : undefined;
  return typeof rolled.result === "number" && !rolled.yes_or_no ? rolled.unit : undefined;
}

function tableText(table: TableTrace): string {
  if (table.each) return joinedContent(table).textContent ?? "";
  const rows = table.rows.map((row) =>
    row.cells
      .map((cell, column) => ({ text: passageText(cell), name: column > 0 ? `${table.columns[column]} ` : "" }))
      .filter(({ text }) => text)
      .map(({ name, text }) => name + text)
      .join(", "),
  );
  return rows.join("; ");
}

function diceIn(traces: Trace[]): DieTrace[] {
  return traces.flatMap((trace) => {
    if (trace.type === "dice") return trace.dice;
    const across = (trace.type === "table" && trace.across?.trace) || [];
    return "trace" in trace ? diceIn([...across, ...trace.trace]) : [];
  });
}

export function hasDice(traces: Trace[]): boolean {
  return traces.some((trace) => trace.type === "dice" || ("trace" in trace && hasDice(trace.trace)));
}

const MOST_FACES_SPOKEN = 12;

export function rolledText(rolled: Rolled): string {
  if (rolled.repeats) return rolled.repeats.map(rolledText).join("; ");
  const subject = subjectOf(rolled);
  const result = subject?.type === "table" ? tableText(subject) : withUnit(resultOf(rolled), unitOf(rolled));
  const faces = diceIn(rolled.trace).map(({ face }) => face);
  if (isUnderWay(rolled)) return `rolled ${faces.slice(0, MOST_FACES_SPOKEN).join(", ")}`;
  return faces.length > 0 && faces.length <= MOST_FACES_SPOKEN ? `${result} (rolled ${faces.join(", ")})` : result;
}
