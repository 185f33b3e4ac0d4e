/** What the studio says in more than one place. */

export const TOO_LATE_TO_UNDO = "More has changed since. Use Earlier versions to go back.";

/** Python words a fault as the command line prints it. */
export function asSentence(text: string): string {
  return text.replace(/^[a-z](?![\w-]*[./]\w)/, (letter) => letter.toUpperCase()).replace(/(?<![.?])$/, ".");
}

export const when = (at: number): string =>
  new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
