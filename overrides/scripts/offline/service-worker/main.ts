/** The service worker: answers from the version that the player is on, and otherwise from the network. */

import { PAST_THE_COPY, SiteCache, type Version } from "../site-cache";

declare const self: ServiceWorkerGlobalScope;

const root = new URL(self.registration.scope);
const siteCache = new SiteCache(root.href);
const onThisComputer = ["localhost", "127.0.0.1", "[::1]"].includes(root.hostname);
let current: Version | undefined;

// This script holds nothing of any one version, so a newer one can take over at once.
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(root.href) && !request.headers.has(PAST_THE_COPY)) {
    event.respondWith(answer(request));
  }
});

async function answer(request: Request): Promise<Response> {
  const navigating = request.mode === "navigate";
  if (navigating && onThisComputer) await giveWayToAnotherServer();
  // Switching versions always reloads the page, so that is when to look again.
  if (navigating || !current) current = await siteCache.read("current").catch(() => undefined);
  if (!current) return fetch(request);
  const kept = await fromCopy(current, new URL(request.url)).catch(() => undefined);
  return kept ?? fetch(request).catch(notKept);
}

/** On an author's computer one port serves many things in turn, and a preview must never show an old copy. */
async function giveWayToAnotherServer(): Promise<void> {
  const published = await siteCache.published(2000).catch(() => undefined);
  if (published === null || (published && "preview" in published)) {
    await Promise.all([siteCache.clear(), self.registration.unregister()]);
  }
}

async function fromCopy(version: Version, url: URL): Promise<Response | undefined> {
  const path = decodeURIComponent(url.pathname.slice(root.pathname.length));
  if (url.pathname.endsWith("/")) return find(version, `${path}index.html`);
  const file = await find(version, path);
  if (file || !(await find(version, `${path}/index.html`))) return file;
  // Served in place, the page's relative links would start one folder too high.
  url.pathname += "/";
  return Response.redirect(url.href);
}

async function find(version: Version, path: string): Promise<Response | undefined> {
  if (!path.startsWith("go/")) return siteCache.get(version, path);
  const pack = version.packs.findLast(([first]) => first <= path);
  const pages: Record<string, string> | undefined = pack && (await (await siteCache.get(version, pack[1]))?.json());
  return pages?.[path] === undefined ? undefined : page(pages[path]);
}

/** The site's own style sheet has a name that this script cannot know, so these repeat its colours. */
const PLAIN_LOOK = `
  body { --accent: #8d2b1d; max-width: 37rem; margin: 3rem auto; padding: 0 1.5rem; background: #faf6ee; color: #27211b;
    font: 1.1rem/1.5 Literata, Charter, Georgia, serif }
  @media (prefers-color-scheme: dark) { body { --accent: #eda184; background: #1a1715; color: #ebe3d5 } }
  h1 { padding-bottom: 0.5em; border-bottom: 5px double var(--accent); font-size: 1.8rem; line-height: 1.2 }
  a { display: inline-block; padding: 10px 16px; border: 1px solid; border-radius: 8px; color: var(--accent);
    font: 600 1rem/1.5 sans-serif; text-decoration: none }`;

function notKept(): Response {
  return page(
    `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Not on this device</title>
    <meta name="color-scheme" content="light dark"><style>${PLAIN_LOOK}</style>
    <h1>Not on this device</h1><p>There is no network, and the saved rules have no page at this address.
    If it is in a game that is not kept here, tick that game under the status button when you are next connected.</p>
    <p><a href="${root.href}">Go to the first page</a></p>`,
    404,
  );
}

function page(html: string, status = 200): Response {
  return new Response(html, { status, headers: { "Content-Type": "text/html; charset=utf-8" } });
}
