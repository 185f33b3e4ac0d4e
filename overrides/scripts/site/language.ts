/** The language of the game being read, as rulebinder/rendering/languages.py put it on the page. */

function page(): HTMLElement | null | undefined {
  return globalThis.document?.querySelector<HTMLElement>("[data-rb-page]");
}

export function gameLanguage(): string | undefined {
  return page()?.lang || undefined;
}

/** The small letters that stand for a die, beside `d`. */
export function diceLetters(): string {
  return page()?.dataset.diceLetters ?? "";
}

/** A number in English marks, such as "1,200.5", in the game's. */
export function marked(number: string): string {
  const { decimal = ".", thousands = "," } = page()?.dataset ?? {};
  return number.replace(/[.,]/g, (mark) => (mark === "." ? decimal : thousands));
}

/** A number typed in the game's marks, in English ones. "1.5" has one reading in any language. */
export function unmarked(typed: string): string {
  if (page()?.dataset.decimal !== ",") return typed.replace(/(?<=\d)['’](?=\d)/g, "");
  return typed.replace(/(?<=[1-9][\d.]*)\.(?=\d{3}(?!\d))/g, "").replace(",", ".");
}

/** Instant navigation swaps `main` and leaves `html`. */
export function followLanguage(): void {
  const root = document.documentElement;
  root.dataset.siteLang ??= root.lang;
  const language = gameLanguage() ?? root.dataset.siteLang;
  // Even the same value would have the whole page styled again.
  if (root.lang !== language) root.lang = language;
}
