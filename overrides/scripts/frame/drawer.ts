/**
 * The contents as a drawer. Its markup is a popover, which needs no script. But the oldest browsers have none, and the
 * tap that dismisses one also presses what lies beneath, so a modal dialog takes its place.
 */

import { showOverlay } from "../common/overlays";

function openDrawer(sidebar: HTMLElement): void {
  const drawer = Object.assign(document.createElement("dialog"), { className: "rb-drawer", tabIndex: -1 });
  drawer.ariaLabel = "Contents";
  drawer.addEventListener("click", ({ target }) => {
    // A link within the chapter loads no new page, so nothing else would close the drawer.
    if (target === drawer || (target as Element).closest(".rb-sidebar a")) drawer.close();
  });
  drawer.addEventListener("close", () => drawer.replaceWith(sidebar));
  sidebar.replaceWith(drawer);
  drawer.append(sidebar);
  showOverlay(drawer);
  drawer.focus();
  showCurrentChapter(sidebar);
}

export function showCurrentChapter(sidebar: HTMLElement): void {
  const current = sidebar.querySelector<HTMLElement>('[aria-current="page"]');
  if (current && current.offsetTop > sidebar.clientHeight / 2) sidebar.scrollTop = current.offsetTop - 100;
}

export function openDrawerOnTap(): void {
  document.addEventListener("click", (event) => {
    const sidebar = document.getElementById("rb-sidebar");
    if (!sidebar || !(event.target instanceof Element && event.target.closest('[popovertarget="rb-sidebar"]'))) return;
    // One that was opened before this script arrived is the browser's to close.
    if (sidebar.offsetWidth > 0) return;
    event.preventDefault();
    openDrawer(sidebar);
  });
}
