/**
 * Back closes the newest thing that lies over the page.
 *
 * An overlay takes no step of the history, which the theme would mistake for a page. Android's Back is a close request,
 * and a browser's own Back is cancelled where the browser allows that. Where it does not, the overlay goes with its page.
 */

interface Overlay {
  close(): void;
  /** The page's, when it opened. */
  address: string;
  watcher?: CloseWatcher;
}

/** Oldest first. */
const overlays = new Map<Element, Overlay>();

function closeNewest(step: NavigateEvent): void {
  const isBack = step.navigationType === "traverse" && step.destination.index < (navigation.currentEntry?.index ?? 0);
  // The theme and a quick list step back for reasons of their own.
  if (!isBack || !step.userInitiated || !step.cancelable) return;
  const newest = [...overlays].findLast(([element]) => element.matches("[open]") && element.isConnected);
  if (!newest) return;
  step.preventDefault();
  newest[1].close();
}

function closeThoseLeft({ isTrusted }: PopStateEvent): void {
  if (!isTrusted) return;
  // The theme jumps to a hash again after the browser has, which is not the player leaving.
  for (const { address, close } of [...overlays.values()]) if (address !== location.href) close();
}

/** The element must have the attribute `open` for as long as it is. */
export function overlayOpened(element: Element, close: () => void): void {
  overlayClosed(element);
  // A modal dialog hears a close request by itself.
  const watcher = "CloseWatcher" in window && !element.matches(":modal") ? new CloseWatcher() : undefined;
  watcher?.addEventListener("close", close);
  overlays.set(element, { close, address: location.href, watcher });
  addEventListener("popstate", closeThoseLeft);
  if ("navigation" in window) navigation.addEventListener("navigate", closeNewest);
}

export function overlayClosed(element: Element): void {
  overlays.get(element)?.watcher?.destroy();
  overlays.delete(element);
}

function forgetDialog({ target }: Event): void {
  // The event comes late, and the dialog may have been opened again.
  if (target instanceof HTMLDialogElement && !target.open) overlayClosed(target);
}

export function showOverlay(dialog: HTMLDialogElement, { modal = true, close = () => dialog.close() } = {}): void {
  if (modal) dialog.showModal();
  else dialog.show();
  dialog.addEventListener("close", forgetDialog);
  overlayOpened(dialog, close);
}
