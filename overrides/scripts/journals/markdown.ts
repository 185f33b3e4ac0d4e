/**
 * Reads a journal's Markdown into a small tree, in time that grows with its length. It has no HTML: whatever is not
 * one of the few marks below is text. It needs no page.
 */

export type Inline =
  | { type: "text" | "code"; text: string }
  | { type: "bold" | "italic"; inside: Inline[] }
  /** `target` is `game/id`, `@character`, or just a name. */
  | { type: "link"; target: string; text: string }
  | { type: "web"; href: string; text: string }
  | { type: "dice"; what: string; text: string };

export type Block = { type: "paragraph" | "heading" | "quote" | "bullets" | "numbers" | "code"; lines: Inline[][] };

const DEPTH = 4;
const LONGEST_MARK = 500;
const SPECIAL = /[\\`*_[]|(?<![\p{L}\p{N}])\d{0,3}d(?:\d{1,4}|%)/gu;
const STARTS = {
  escape: /\\([!-/:-@[-`{-~])/y,
  code: /`([^`\n]{1,500})`/y,
  link: /\[\[([^[\]|\n]{1,300})(?:\|([^[\]\n]{0,300}))?\]\]/y,
  web: /\[([^[\]\n]{1,300})\]\((https?:\/\/[^\s()<>]{1,1000})\)/y,
  dice: /\d{0,3}d(?:\d{1,4}|%)(?:k[hl]\d{1,2}|!)?(?: ?[-+−] ?(?:\d{0,3}d\d{1,4}|\d{1,4}(?![\d.,]\d))){0,6}(?![\p{L}\p{N}])/uy,
};
const LINE_STARTS: [Block["type"], RegExp][] = [
  ["heading", /^#{1,6} +/],
  ["quote", /^> ?/],
  ["bullets", /^ {0,8}[-*+] +/],
  ["numbers", /^ {0,8}\d{1,4}[.)] +/],
];

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function emphasisAt(text: string, at: number, depth: number): [Inline, number] | undefined {
  const sign = text[at] as string;
  const isInWord = (place: number): boolean => sign === "_" && /[\p{L}\p{N}]/u.test(text[place] ?? "");
  if (depth >= DEPTH || isInWord(at - 1)) return undefined;
  const mark = text.startsWith(sign + sign, at) ? sign + sign : sign;
  const from = at + mark.length;
  if (/\s/.test(text[from] ?? " ")) return undefined;
  for (let to = from; to < Math.min(text.length, from + LONGEST_MARK); to++) {
    if (text[to] === "\\") to++;
    else if (to > from && text.startsWith(mark, to) && !/\s/.test(text[to - 1] ?? "")) {
      const run = text.startsWith(sign, to + mark.length);
      // In `***a.** b*` and `**a *b***`, the inner mark closes first.
      if (run && mark === sign) to++;
      else if (!run && !isInWord(to + mark.length)) {
        return [
          { type: mark === sign ? "italic" : "bold", inside: inlines(text.slice(from, to), depth + 1) },
          to + mark.length,
        ];
      }
    }
  }
  return undefined;
}

function markAt(text: string, at: number, depth: number): [Inline, number] | undefined {
  for (const [kind, pattern] of Object.entries(STARTS)) {
    const found = matchAt(pattern, text, at);
    if (!found) continue;
    const [whole, first = "", second = ""] = found;
    const end = at + whole.length;
    if (kind === "escape" || kind === "code") return [{ type: kind === "code" ? "code" : "text", text: first }, end];
    if (kind === "web") return [{ type: "web", href: second, text: first }, end];
    if (kind === "dice") return [{ type: "dice", what: whole.replaceAll("−", "-"), text: whole }, end];
    const what = /^roll:(.+)/.exec(first.trim())?.[1]?.trim();
    if (what) return [{ type: "dice", what, text: second || what }, end];
    return [{ type: "link", target: first.trim(), text: second }, end];
  }
  if (text[at] !== "*" && text[at] !== "_") return undefined;
  const inner =
    text.startsWith("***", at) && depth < DEPTH
      ? /^\*\*\*[^*]{1,300}\*\*[^*]{1,300}\*/.exec(text.slice(at, at + 610))
      : null;
  if (inner) return [{ type: "italic", inside: inlines(inner[0].slice(1, -1), depth + 1) }, at + inner[0].length];
  return emphasisAt(text, at, depth);
}

export function inlines(text: string, depth = 0): Inline[] {
  const found: Inline[] = [];
  const push = (part: Inline): void => {
    const last = found.at(-1);
    if (part.type === "text" && last?.type === "text") last.text += part.text;
    else if (part.type !== "text" || part.text) found.push(part);
  };
  let at = 0;
  while (at < text.length) {
    const start = matchAt(SPECIAL, text, at)?.index ?? text.length;
    push({ type: "text", text: text.slice(at, start) });
    const [part, end] = (start < text.length && markAt(text, start, depth)) || [
      { type: "text", text: text[start] ?? "" },
      start + 1,
    ];
    push(part);
    at = end;
  }
  return found;
}

export function blocks(text: string): Block[] {
  const found: Block[] = [];
  let open = undefined as Block | undefined;
  const begin = (type: Block["type"]): Block => found[found.push({ type, lines: [] }) - 1] as Block;
  for (const line of text.split(/\r\n?|\n/)) {
    const isFence = line.startsWith("```");
    if (open?.type === "code" && !isFence) open.lines.push([{ type: "text", text: line }]);
    else if (isFence && open?.type !== "code") open = begin("code");
    else if (isFence || !line.trim()) open = undefined;
    else {
      const [type, start] = LINE_STARTS.find(([, pattern]) => pattern.test(line)) ?? ["paragraph", /^\s+/];
      if (open?.type !== type || type === "heading") open = begin(type);
      open.lines.push(inlines(line.replace(start, "")));
    }
  }
  return found;
}

/** Words from the rules or from a name, written so that no part of them is read as a mark. Their dice stay live. */
export function escaped(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]]|^[#>+-]|(?<=^\d{1,4})[.)]/g, "\\$&");
}

export function linkTo(target: string, label: string): string {
  return `[[${target.replace(/[[\]|\s]/g, "")}|${label
    .replace(/[[\]\s]+/g, " ")
    .trim()
    .slice(0, 300)}]]`;
}

export function plainText(parts: Inline[]): string {
  return parts
    .map((part) => ("inside" in part ? plainText(part.inside) : part.text || ("target" in part ? part.target : "")))
    .join("");
}
