/** A journal as one Markdown file that Obsidian reads well. It needs no page. */

import { type Journal, type KeptThing, type Line, ticksOf } from "../characters/keeping/table-records";
import { dayOf } from "./lines";
import { type Block, blocks, type Inline, plainText } from "./markdown";

/** A link becomes one to a web address, to a heading in this file, or to a note of that name in the vault. */
export type Lead = { name: string; href?: string | undefined; to: "web" | "heading" | "note" };

/** Obsidian also reads HTML, tags, comments, maths and highlights, and some plugins run what is in backticks. */
const safe = (text: string): string => text.replace(/[\\`*_[\]<#$|~]|%(?=%)|=(?==)|&(?=#?\w+;)/g, "\\$&");
const asName = (name: string): string => name.replace(/[[\]|#^\\/:<>`%\s]+/g, " ").trim();

function written(parts: Inline[], leadOf: (target: string) => Lead): string {
  const one = (part: Inline): string => {
    if ("inside" in part)
      return part.type === "bold" ? `**${written(part.inside, leadOf)}**` : `*${written(part.inside, leadOf)}*`;
    if (part.type === "code") return /^\s*\$?=|</.test(part.text) ? safe(part.text) : `\`${part.text}\``;
    if (part.type === "web") return `[${safe(part.text)}](${part.href})`;
    if (part.type !== "link") return safe(part.text);
    const { name, href, to } = leadOf(part.target);
    const label = part.text || name;
    if (to === "web")
      return href
        ? `[${safe(label)}](${href.replace(/[()]/g, (sign) => (sign === "(" ? "%28" : "%29"))})`
        : safe(label);
    if (!asName(name)) return safe(label);
    return to === "note" && label === name
      ? `[[${asName(name)}]]`
      : `[[${to === "heading" ? "#" : ""}${asName(name)}|${asName(label)}]]`;
  };
  return parts.map(one).join("");
}

function blockText({ type, lines }: Block, leadOf: (target: string) => Lead): string {
  if (type === "code")
    return ["```text", ...lines.map((line) => plainText(line).replaceAll("```", "'''")), "```"].join("\n");
  const start = (at: number): string =>
    ({ paragraph: "", heading: "#### ", quote: "> ", bullets: "- ", numbers: `${at + 1}. ` })[type];
  // A line of dashes would make a heading of the line above it.
  const plain = (text: string): string => text.replace(/^[-+=>]|(?<=^\d+)[.)]/, "\\$&");
  return lines.map((line, at) => start(at) + plain(written(line, leadOf))).join("\n");
}

export function targetsIn(texts: string[]): string[] {
  const under = (parts: Inline[]): string[] =>
    parts.flatMap((part) => ("inside" in part ? under(part.inside) : part.type === "link" ? part.target : []));
  return [
    ...new Set(
      texts
        .filter((text) => text.includes("[["))
        .flatMap((text) => under(blocks(text).flatMap(({ lines }) => lines.flat()))),
    ),
  ];
}

/** `lines` are oldest first. What was rolled is quoted, so that it stands apart from what was written. */
export function asMarkdown(journal: Journal, game: string, lines: Line[], leadOf: (target: string) => Lead): string {
  const text = (markdown: string): string =>
    blocks(markdown)
      .map((block) => blockText(block, leadOf))
      .join("\n\n");
  const oneLine = (words: string): string => safe(words.replace(/\s+/g, " "));
  const front = [
    "---",
    `title: ${JSON.stringify(journal.name)}`,
    ...(game ? [`game: ${JSON.stringify(game)}`] : []),
    "---",
  ];
  const parts = [front.join("\n"), `# ${oneLine(journal.name)}`];
  let day = "";
  for (const line of lines) {
    if (dayOf(line.at) !== day) parts.push(`## ${dayOf(line.at)}`);
    day = dayOf(line.at);
    parts.push(line.kind === "note" ? text(line.text) : text(line.text).replace(/^/gm, "> ").replace(/ +$/gm, ""));
  }
  const clocks = Object.entries(journal.clocks).map(([id, clock]) => {
    const [{ name, size }, ticks] = [clock, ticksOf(journal, id, clock)];
    return `- ${"●".repeat(ticks)}${"○".repeat(size - ticks)} ${oneLine(name)}, ${ticks} of ${size}`;
  });
  if (clocks.length > 0) parts.push("## Clocks", clocks.join("\n"));
  for (const heading of ["People", "Places"]) {
    const things = Object.values(journal.kept).filter(({ kind }) => (kind === "place") === (heading === "Places"));
    const section = ({ name, text: notes }: KeptThing): string[] => [`### ${safe(asName(name))}`, text(notes)];
    if (things.length > 0)
      parts.push(`## ${heading}`, ...things.sort((a, b) => a.name.localeCompare(b.name)).flatMap(section));
  }
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
