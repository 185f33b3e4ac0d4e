/**
 * Back and Forward return to what was on screen.
 *
 * Scrolling once to the old offset is not enough. A page comes back with its tools undrawn, and the browser moves the
 * offset as they grow; and results that were rolled above the reader's place do not come back at all. So the place is
 * noted as an entry and its distance from the top of the window, and is held while the page settles.
 */

import { onPage, sitePath } from "../site";

interface Place {
  /** The address and offset, which are all that a step of the history can tell of itself. */
  key: string;
  id: string;
  top: number;
}

/** A tool may draw again when Python answers. */
const SETTLING_MS = 3000;
const SCROLL_PAUSE_MS = 150;
const LANDMARKS = "#rb-content :is(.rb-entry, h1, h2, h3)[id]";

const left = new Map<string, Place>();
/** The page on screen, which lags behind the address while the next is fetched. */
let shown: string | undefined;
let address = location.href;
let latest: Place | undefined;
/** The offset of the step that is being returned to. */
let wanted: number | undefined;
let settled: number | undefined;
let paused: number | undefined;

const arrived = () => shown === sitePath(location.href);
const keyOf = (offset: number) => `${sitePath(location.href)} ${Math.round(offset)}`;
const growth = new ResizeObserver(restore);

function note(): void {
  if (wanted !== undefined || !arrived()) return;
  address = location.href;
  const topOf = (element: Element) => element.getBoundingClientRect().top;
  // To ask where something is has it laid out, which on a long page is put off for all that is far from the window.
  const isLaidOut = (element: Element) => element.checkVisibility?.({ contentVisibilityAuto: true }) ?? true;
  const landmarks = [...document.querySelectorAll(LANDMARKS)];
  const landmark = landmarks.findLast((one) => isLaidOut(one) && topOf(one) < innerHeight / 3);
  latest = landmark && { key: keyOf(scrollY), id: landmark.id, top: topOf(landmark) };
  if (history.state?.y !== scrollY) history.replaceState({ x: 0, y: scrollY }, "");
}

function keepLatest(): void {
  if (latest) left.set(latest.key, latest);
}

function restore(): void {
  if (wanted === undefined || !arrived()) return;
  const place = left.get(keyOf(wanted));
  const landmark = place && document.getElementById(place.id);
  scrollTo(0, landmark ? scrollY + landmark.getBoundingClientRect().top - place.top : wanted);
  // The step now has this offset, and the reader may leave again before the page has settled.
  if (landmark) left.set(keyOf(scrollY), place);
}

function hold(): void {
  if (wanted === undefined || !arrived()) return;
  // An observer also reports once when it starts: after whatever else answers this event, and before the paint.
  growth.disconnect();
  growth.observe(document.getElementById("rb-content") ?? document.body);
  // Whatever turned the page may yet scroll to the bare offset.
  requestAnimationFrame(() => setTimeout(restore));
  clearTimeout(settled);
  settled = window.setTimeout(release, SETTLING_MS);
}

function release(): void {
  if (wanted === undefined) return;
  wanted = undefined;
  growth.disconnect();
  clearTimeout(settled);
  note();
}

export function keepPlaces(): void {
  onPage(() => {
    shown = sitePath(location.href);
    address = location.href;
    hold();
  });
  addEventListener("popstate", ({ state }) => {
    // A link to the entry that the address already names is a jump, although it may be made by stepping back.
    if (location.href === address) return;
    address = location.href;
    keepLatest();
    clearTimeout(settled);
    wanted = state?.y;
    hold();
  });
  addEventListener("scroll", () => {
    clearTimeout(paused);
    paused = window.setTimeout(note, SCROLL_PAUSE_MS);
  });
  addEventListener(
    "click",
    ({ target }) => {
      release();
      if (!(target instanceof Element && target.closest("a[href]"))) return;
      note();
      keepLatest();
    },
    { capture: true },
  );
  for (const type of ["pointerdown", "wheel", "keydown"]) {
    addEventListener(type, () => arrived() && release(), { capture: true, passive: true });
  }
}
