/**
 * Keeps the theme from loading the page's styles and font a second time.
 *
 * For instant navigation it sets each relative `href` to its full address, which has the browser read the file again and
 * lay out the whole page. It wants the full address only to compare the tag with the next page's, by `outerHTML`.
 */

export function keepLoadedStyles(): void {
  for (const link of document.head.querySelectorAll<HTMLLinkElement>("link[rel=stylesheet], link[rel=preload]")) {
    const { href } = link;
    const full = link.cloneNode() as HTMLLinkElement;
    full.href = href;
    Object.defineProperties(link, { href: { value: href, writable: true }, outerHTML: { value: full.outerHTML } });
  }
}
