/** What we use though an old browser lacks it. Each name also covers what MDN lists beneath it. */

/** A browser that lacks one of these ignores it, and the page still works. */
export const IGNORED = [
  "css.at-rules.page",
  "css.properties.box-decoration-break",
  "css.properties.break-after",
  "css.properties.contain-intrinsic-block-size",
  "css.properties.content-visibility",
  "css.properties.cursor",
  "css.properties.field-sizing",
  "css.properties.forced-color-adjust",
  "css.properties.orphans",
  "css.properties.print-color-adjust",
  "css.properties.resize",
  "css.properties.scrollbar-width",
  "css.properties.text-wrap",
  "css.properties.widows",
  "css.selectors.-webkit-search-cancel-button",
  "html.global_attributes.autocapitalize",
  "html.global_attributes.autocorrect",
  "api.CanvasRenderingContext2D.imageSmoothingQuality",
  "api.Window.beforeinstallprompt_event",
  "api.Window.beforeunload_event",
];

/** In these files, and no others, the code has a way to do without. */
export const GUARDED = {
  "scripts/characters/pages/hand-over.ts": ["api.Navigator.share"],
  "scripts/common/overlays.ts": [
    "api.CloseWatcher",
    "api.Window.navigation",
    "api.Navigation",
    "api.NavigateEvent",
    "api.NavigationDestination",
    "api.NavigationHistoryEntry",
  ],
  "scripts/reading/awake.ts": ["api.Navigator.wakeLock", "api.WakeLock", "api.WakeLockSentinel"],
  "scripts/reading/place.ts": ["api.Element.checkVisibility"],
  // Working in a folder is offered only where the picker exists. Where a folder cannot be opened, its zip can.
  "scripts/studio/keeping/folder.ts": [
    "api.Window.showDirectoryPicker",
    "api.FileSystemHandle",
    "api.FileSystemFileHandle",
    "api.FileSystemWritableFileStream",
  ],
  "scripts/studio/start-page.ts": ["html.elements.input.webkitdirectory"],
  "scripts/studio/dialogs/project-menu.ts": ["html.elements.input.webkitdirectory"],
  "scripts/tray/above-dialogs.ts": ["api.HTMLElement.popover", "api.HTMLElement.showPopover"],
  // The drawer's markup serves readers who have no JavaScript. See scripts/frame/drawer.ts.
  "templates/paged/base.html": ["html.elements.button.popovertarget"],
  "templates/single-file/frame.html": ["html.global_attributes.popover"],
  "templates/single-file/page.html": ["html.global_attributes.popover"],
  "templates/theme/main.html": ["html.global_attributes.popover", "html.elements.button.popovertarget"],
};
