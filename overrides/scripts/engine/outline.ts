/** A game's file has tabs that mark its parts: rulebinder/rendering/files/bundles.py puts them there. */

import type { Bundle } from "../core";

const TAB = 9;

const read = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

/** The games that this one rolls on. Throws if the file is no game's. */
export function needsOf(file: Uint8Array): Bundle["needs"] {
  const end = file.indexOf(TAB);
  return JSON.parse(end < 0 ? read(file) : `${read(file.subarray(0, end))}}`).needs;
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
