/** Turns the pages of a site that is one frame, as the theme does on a built one. */

import type { PagedHost } from "./paged-host";

const frame = document.querySelector(".md-container") as HTMLElement;
const readers: (() => void)[] = [];
let host: PagedHost;
let shown: string | undefined;
let turns = 0;

/** Show what the address names. `top` is where the reader was when they left it. `afresh`, its page may have changed. */
export async function turn(top?: number, afresh = false): Promise<void> {
  const mine = ++turns;
  if (afresh && shown !== undefined) shown = "?";
  const asked = host.path(new URL(location.href)) ?? "";
  const to = new URL(host.url(await host.find(asked)));
  const path = host.path(to) as string;
  if (mine !== turns) return;
  if (path !== asked) {
    to.hash = location.hash || to.hash;
    history.replaceState(null, "", to);
  }
  if (path !== shown) {
    const page = new DOMParser().parseFromString(await (await host.fetch(encodeURI(path))).text(), "text/html");
    if (mine !== turns) return;
    const isFirst = shown === undefined;
    shown = path;
    document.title = page.title;
    frame.replaceChildren(...page.body.children);
    scrollTo(0, top ?? 0);
    if (!isFirst && document.hasFocus()) document.getElementById("rb-content")?.focus({ preventScroll: true });
    for (const reader of readers) reader();
    // The page's tools draw themselves first, which moves what is below them.
    await new Promise((drawn) => setTimeout(drawn));
  }
  if (top !== undefined) scrollTo(0, top);
  else if (!location.hash) scrollTo(0, 0);
  else host.jump();
}

function rememberPlace(): void {
  history.replaceState({ x: 0, y: scrollY }, "");
}

function followLink(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const path = link?.href ? host.path(new URL(link.href)) : undefined;
  if (!link || path === undefined || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  rememberPlace();
  if (link.hash && link.search === location.search) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  // A tool reads its settings from the address when its page opens.
  void turn(undefined, link.search.includes("&"));
}

export function turnPages(from: PagedHost): void {
  host = from;
  addEventListener("click", followLink);
  addEventListener("popstate", ({ state }) => {
    if (state || host.path(new URL(location.href)) !== shown) void turn(state?.y);
  });
  addEventListener("pagehide", rememberPlace);
  window.rulebinderFile = host;
  window.document$ = {
    subscribe(reader) {
      readers.push(reader);
      if (shown !== undefined) reader();
    },
  };
  history.scrollRestoration = "manual";
  frame.replaceChildren();
  void turn(history.state?.y);
}
