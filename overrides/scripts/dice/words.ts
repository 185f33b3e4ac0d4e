/** The words of a result, with the entry that each link among them leads to. */

import type { PassageTrace, Rolled, Trace } from "../core";
import { passageContent } from "./passage";
import { partsOf, tracesOf } from "./trace";

export interface Stretch {
  text: string;
  /** "game/id" */
  link?: string | undefined;
}

export function stretchesOf(passage: PassageTrace): Stretch[] {
  const found: Stretch[] = [];
  const walk = (node: Node): void => {
    const link = node instanceof HTMLAnchorElement ? node.dataset.entry : undefined;
    const last = found.at(-1);
    const text = node.nodeName === "BR" ? " " : node.nodeType === Node.TEXT_NODE || link ? node.textContent : undefined;
    if (typeof text !== "string") node.childNodes.forEach(walk);
    else if (last && !last.link && !link) last.text += text;
    else found.push({ text, link });
  };
  walk(passageContent(passage));
  return found.map(({ text, link }) => ({ text: text.replace(/\s+/g, " "), link }));
}

/** What is read out, without the working behind it. */
function passagesIn(trace: Trace): PassageTrace[] {
  if (trace.type === "passage") return [trace];
  if (trace.type === "table")
    return trace.each ? trace.trace.flatMap(passagesIn) : trace.rows.flatMap(({ cells }) => cells);
  if (trace.type === "value") return trace.trace.flatMap(passagesIn);
  if (trace.type !== "mechanic") return [];
  const { generated, text } = trace;
  return generated ? [generated.say ?? [], generated.parts.map((part) => part.text)].flat() : text ? [text] : [];
}

export function gameOf(rolled: Rolled): string | undefined {
  return partsOf(tracesOf(rolled)).find((part) => "game" in part)?.game;
}

export function wordsOf(rolled: Rolled): { game: string | undefined; words: { text: string; entry?: string }[] } {
  const stretches = tracesOf(rolled)
    .flatMap(passagesIn)
    .flatMap((passage) => [...stretchesOf(passage), { text: "." }]);
  const game = gameOf(rolled) ?? stretches.find(({ link }) => link)?.link?.split("/")[0];
  const own = (link: string | undefined): string | undefined =>
    link?.startsWith(`${game}/`) ? link.split("/")[1] : link;
  return { game, words: stretches.map(({ text, link }) => ({ text, entry: own(link) })) };
}
