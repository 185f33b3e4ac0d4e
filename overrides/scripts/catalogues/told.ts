/** A quick list may have no column, or no room, for what it is sorted or filtered by, so that is told beside each name. */

import type { Filter } from "./filter";
import type { Column, Item } from "./items";

export function tellHiddenValues(list: HTMLElement, items: Item[], columns: Column[], filter: Filter): void {
  const asked = columns.filter(({ key }) => filter.uses(key));
  const keys = asked.map(({ key }) => key).join();
  if (keys === (list.dataset.told ?? "")) return;
  list.dataset.told = keys;
  const headings = [...list.querySelectorAll<HTMLElement>("th[data-sort]")];
  const hidden = asked.filter(({ key }) => !headings.some((one) => one.dataset.sort === key && one.offsetWidth));
  for (const { row, values } of items) {
    const told = hidden.map(({ key, label }) => {
      const value = [values.get(key) ?? []].flat().join(", ");
      return value && `${label} ${value}`;
    });
    const text = told.filter(Boolean).join("\n");
    if (text) row.cells[0].dataset.told = text;
    else delete row.cells[0].dataset.told;
  }
}
