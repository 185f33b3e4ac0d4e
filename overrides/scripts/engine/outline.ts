/** A game's file has tabs that mark its parts: rulebinder/rendering/files/bundles.py puts them there. */

import type { Bundle } from "../core";

const TAB = 9;
const ROOM_FOR_NEEDS = 4096;

const read = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

/** The games that this one rolls on. Throws if the file is no game's. */
export async function needsOf(file: Blob): Promise<Bundle["needs"]> {
  const [start, rest] = (await file.slice(0, ROOM_FOR_NEEDS).text()).split("\t");
  return JSON.parse(rest === undefined ? await file.text() : `${start}}`).needs;
}

/** The game with a number in place of each long list, and a way to get that list's text. */
export function outlineOf(file: Uint8Array): { outline: string; list(number: number): string } {
  const pieces: Uint8Array[] = [];
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = file.indexOf(TAB, start);
    pieces.push(file.subarray(start, end < 0 ? undefined : end));
  }
  return {
    outline: pieces.map((piece, number) => (number > 0 && number % 2 === 0 ? number : read(piece))).join(""),
    list: (number) => read(pieces[number]),
  };
}
