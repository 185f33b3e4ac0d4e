/** The line drawings on buttons and marks, on a grid of 24. */

import { html, type TemplateResult } from "lit";

const PATHS = {
  adjust: "M4 8h8m4 0h4M4 16h3m4 0h9M14 5.5v5M9 13.5v5",
  again: "M19 12a7 7 0 1 1-2.3-5.2M19.5 4v4.5H15",
  alert: "M12 4l9 16H3zM12 10v4.5M12 17.2v.1",
  back: "M19 12H5M11 6l-6 6 6 6",
  book: "M12 6.5C10 5 7 4.7 4 5v13c3-.3 6 0 8 1.5 2-1.5 5-1.8 8-1.5V5c-3-.3-6 0-8 1.5zM12 6.5v13",
  card: "M7.5 3.5h9a2 2 0 0 1 2 2v13a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2v-13a2 2 0 0 1 2-2zM12 8.5l2.5 3.5-2.5 3.5L9.5 12z",
  chart: "M4 20h16M7 20v-6M12 20V5M17 20v-9",
  close: "M6 6l12 12M18 6L6 18",
  die: "M12 2.5l8.5 4.8v9.4L12 21.5l-8.5-4.8V7.3zM12 7l5 8.5H7zM12 2.5V7M3.5 16.7L7 15.5M20.5 16.7L17 15.5M3.5 7.3L12 7l8.5.3M3.5 7.3L7 15.5l5 6 5-6 3.5-8.2",
  done: "M5 12.5l4.5 4.5L19 7.5",
  erase: "M9 5h11v14H9l-6-7zM11.5 9.5l5 5M16.5 9.5l-5 5",
  eye: "M2.5 12C5 7.5 8.5 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-6 6.5-9.5 6.5S5 16.5 2.5 12M15 12a3 3 0 1 1-6 0 3 3 0 0 1 6 0",
  filter: "M4 7h16M7 12h10M10 17h4",
  fold: "M6 9l6 6 6-6",
  grip: "M5 9h14M5 15h14",
  hidden: "M3 10c2.5 3.5 5.5 5 9 5s6.5-1.5 9-5M6 13.5l-2 3M12 15v3.5M18 13.5l2 3",
  quill: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  target: "M19 12a7 7 0 1 1-14 0 7 7 0 0 1 14 0M12 2.5v5M12 16.5v5M2.5 12h5M16.5 12h5",
  left: "M15 5l-7 7 7 7",
  locked: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3M12 14.5v2",
  minus: "M6 12h12",
  more: "M12 5v.2M12 12v.2M12 19v.2",
  onward: "M5 12h14M13 6l6 6-6 6",
  person: "M16 8.5a4 4 0 1 1-8 0 4 4 0 0 1 8 0M4.5 20.5c.7-4 3.5-6 7.5-6s6.8 2 7.5 6",
  pin: "M8 3.5h8M9.5 3.5v6L6.5 13v1.5h11V13l-3-3.5v-6zM12 14.5V21",
  plus: "M6 12h12M12 6v12",
  redo: "M15 6l5 5-5 5M19.5 11H9a4.5 4.5 0 0 0 0 9h3",
  right: "M9 5l7 7-7 7",
  search: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0M15.3 15.3 20 20",
  todo: "M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14z",
  undo: "M9 6l-5 5 5 5M4.5 11H15a4.5 4.5 0 0 1 0 9h-3",
  unlocked: "M6 11h12v9H6zM8.5 11V6.5a3.5 3.5 0 0 1 6.8-1.1",
  up: "M12 19V5M6 11l6-6 6 6",
  down: "M12 5v14M6 13l6 6 6-6",
  menu: "M4 6h16M4 12h16M4 18h16",
  wide: "M3 12h18M7 8l-4 4 4 4M17 8l4 4-4 4",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="rb-icon" data-icon=${name} viewBox="0 0 24 24" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;
}
