/** Turns the pages of a game that is one file, as the theme does on a site. It runs before the other scripts. */

import { FileHost } from "./file-host";

const { scope, home } = (document.currentScript as HTMLScriptElement).dataset as { scope: string; home: string };
const host = new FileHost(scope);
const frame = document.querySelector(".md-container") as HTMLElement;
const readers: (() => void)[] = [];
let shown: string | undefined;
let turns = 0;

/** Show what the address names. `top` is where the reader was when they left it. */
async function turn(top?: number): Promise<void> {
  const mine = ++turns;
  const { pages, forwards } = await host.listing;
  let path = host.path(new URL(location.href)) ?? "";
  if (!Object.hasOwn(pages, path)) {
    const to = new URL(host.url((Object.hasOwn(forwards, path) && forwards[path]) || home));
    to.hash = location.hash || to.hash;
    history.replaceState(null, "", to);
    path = host.path(to) as string;
  }
  if (path !== shown) {
    const page = new DOMParser().parseFromString(await (await host.fetch(encodeURI(path))).text(), "text/html");
    if (mine !== turns) return;
    const isFirst = shown === undefined;
    shown = path;
    document.title = page.title;
    frame.replaceChildren(...page.body.children);
    scrollTo(0, 0);
    if (!isFirst) document.getElementById("rb-content")?.focus({ preventScroll: true });
    for (const reader of readers) reader();
    // The page's tools draw themselves first, which moves what is below them.
    await new Promise((drawn) => setTimeout(drawn));
  }
  if (top !== undefined) scrollTo(0, top);
  else if (!location.hash) scrollTo(0, 0);
  // Only a real jump makes the entry the `:target`, and moves the keyboard's place to it.
  else location.replace(location.href);
}

function rememberPlace(): void {
  history.replaceState({ x: 0, y: scrollY }, "");
}

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const path = link?.href ? host.path(new URL(link.href)) : undefined;
  if (!link || path === undefined || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  rememberPlace();
  if (link.hash && link.search === location.search) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  // A tool reads its settings from the address when its page opens.
  if (link.search.includes("&")) shown = "";
  void turn();
});
addEventListener("popstate", ({ state }) => {
  if (state || host.path(new URL(location.href)) !== shown) void turn(state?.y);
});
addEventListener("pagehide", rememberPlace);

window.rulebinderFile = host;
window.document$ = {
  subscribe(reader) {
    readers.push(reader);
    if (shown) reader();
  },
};
history.scrollRestoration = "manual";
frame.replaceChildren();
void turn(history.state?.y);
