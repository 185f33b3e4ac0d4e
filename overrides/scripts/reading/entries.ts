/** Lifting an entry out of its chapter's page, to show it somewhere else with its tools alive. */

import { openIndex } from "../search/opening";
import { fetchFile, onNewRules, sitePath, siteUrl } from "../site";
import { fetchGames } from "../site/games";
import { itemCard, itemName } from "./item-card";

export interface Found {
  /** "game/id" as it is now, which may not be the one asked for. */
  entry: string;
  name: string;
  gameName: string;
  href: string;
  body: HTMLElement;
}

export type Fetched = Found | "gone" | "unreachable";

const HEADING = ":scope > header > :is(h1, h2, h3, h4, h5, h6)";
/** The tools that can be pinned. No game can have the id `tools`. */
const TOOLS: Record<string, string> = { "tools/encounter": "Encounter", "tools/journal": "Journal" };
const PAGES_KEPT = 8;
const ID_LISTS = ["aria-labelledby", "aria-describedby", "for", "headers"];
const pages = new Map<string, Promise<Document>>();
let copies = 0;

onNewRules(() => pages.clear());

/** `href` is where a link says the entry is. Without one, or if it is out of date, the search index knows. */
export async function fetchEntry(entry: string, href?: string): Promise<Fetched> {
  const [game, id] = entry.split("/");
  if (Object.hasOwn(TOOLS, entry)) {
    const body = document.createElement("div");
    body.append(document.createElement(`rb-${id}`));
    return { entry, name: TOOLS[entry], gameName: "", href: siteUrl(`${entry}/`), body };
  }
  try {
    const hinted = href && sitePath(href);
    // A book holds the whole game, which is far too much to fetch for one entry.
    if (hinted?.startsWith(`${game}/`) && !hinted.endsWith("/book/")) {
      const found = await lift(game, hinted, id).catch(() => undefined);
      if (found) return found;
    }
    const place = (await openIndex()).locate(game, id);
    if (!place) return "gone";
    return (await lift(game, place.address, place.anchor)) ?? "unreachable";
  } catch {
    return "unreachable";
  }
}

export function entryName(section: Element): string {
  return section.querySelector(HEADING)?.textContent?.trim() ?? "";
}

async function lift(game: string, address: string, id: string): Promise<Found | undefined> {
  const [page, games] = await Promise.all([fetchPage(address), fetchGames()]);
  const gameName = games.find((one) => one.id === game)?.name ?? game;
  const original = page.getElementById(id);
  if (!original?.matches(".rb-entry, rb-catalogue tr")) return undefined;
  const isItem = original instanceof HTMLTableRowElement;
  const name = isItem ? itemName(original) : entryName(original);
  // The copy is finished in the fetched document, where its elements do not yet come alive.
  const body = isItem ? itemCard(original) : withoutHeading(original.cloneNode(true) as HTMLElement);
  const href = `${siteUrl(address)}#${encodeURIComponent(id)}`;
  uproot(body, href);
  return { entry: `${game}/${id}`, name, gameName, href, body: document.importNode(body, true) };
}

function withoutHeading(section: HTMLElement): HTMLElement {
  for (const part of section.querySelectorAll(`${HEADING}, :scope > header > .rb-entry-tools`)) part.remove();
  section.classList.remove("rb-embed");
  section.classList.add("rb-lifted");
  return section;
}

/** An author's link may be no address at all. */
function whole(address: string, from: string): string {
  try {
    return new URL(address, from).href;
  } catch {
    return address;
  }
}

/** Make a copy independent of its page: its links whole, and its ids unlike any here. */
function uproot(body: HTMLElement, from: string): void {
  const prefix = `copy${++copies}-`;
  for (const element of [body, ...body.querySelectorAll("*")]) {
    if (element.id) element.id = prefix + element.id;
    for (const { name, value } of element.attributes) {
      if (name === "href" || name === "src") element.setAttribute(name, whole(value, from));
      else if (ID_LISTS.includes(name))
        element.setAttribute(
          name,
          value.replace(/\S+/g, (id) => prefix + id),
        );
    }
  }
}

function fetchPage(address: string): Promise<Document> {
  const page =
    pages.get(address) ??
    fetchFile(address).then(async (response) => new DOMParser().parseFromString(await response.text(), "text/html"));
  pages.delete(address);
  pages.set(address, page);
  page.catch(() => pages.delete(address));
  if (pages.size > PAGES_KEPT) pages.delete([...pages.keys()][0]);
  return page;
}
