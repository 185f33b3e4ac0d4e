/** One row of a catalogue, set out on its own: its stat block, or else its fields as a list and then its text. */

export function itemName(row: HTMLTableRowElement): string {
  return row.querySelector(".rb-item-name")?.textContent ?? "";
}

/** Make real the stat block that a quick list keeps in `noscript`. It is only text there if the browser loaded the page. */
export function unfold(row: HTMLTableRowElement): void {
  const fold = row.querySelector(".rb-item-body > noscript");
  if (fold?.childElementCount) fold.replaceWith(...fold.childNodes);
  else if (fold) fold.outerHTML = fold.textContent;
}

/** It draws nothing for an item that cannot fight. One with a stat block can, unless its game names its foes. */
function fighterButton(beside: Element, entry: string, name: string, isBlock: boolean): HTMLElement {
  const button = beside.ownerDocument.createElement("rb-add-fighter");
  const [game = "", foe = ""] = entry.split("/");
  for (const [key, value] of Object.entries({ game, foe, name })) button.setAttribute(key, value);
  button.toggleAttribute("block", isBlock);
  return button;
}

function buttonFor(row: HTMLTableRowElement): HTMLElement {
  const list = row.closest("rb-catalogue");
  const entry = `${list?.getAttribute("game")}/${list?.getAttribute("entry")}.${row.dataset.item}`;
  return fighterButton(row, entry, itemName(row), row.matches(".rb-blocks tr") || !!row.querySelector(".rb-item-body"));
}

/** For the stat blocks that lie open in a page. Those of a quick list get theirs as each is opened. */
export function addFighterButtons(within: ParentNode): void {
  const cells = "rb-catalogue:not([data-quick]) :is(.rb-item-body, .rb-blocks .rb-item-text)";
  for (const place of within.querySelectorAll<HTMLElement>(`${cells}, .rb-entry[data-kind=item]`)) {
    if (place.querySelector(":scope > rb-add-fighter")) continue;
    const name = place.querySelector("header > :first-child")?.textContent ?? "";
    const row = place.parentElement;
    if (row instanceof HTMLTableRowElement) place.append(buttonFor(row));
    else place.append(fighterButton(place, place.dataset.entry ?? "", name, !!place.querySelector(".rb-stat-block")));
  }
}

export function itemCard(row: HTMLTableRowElement): HTMLElement {
  const card = bareCard(row);
  if (!card.querySelector(":scope > rb-add-fighter")) card.append(buttonFor(row));
  return card;
}

function bareCard(row: HTMLTableRowElement): HTMLElement {
  const make = (tag: string, ...children: (Node | string)[]): HTMLElement => {
    const element = row.ownerDocument.createElement(tag);
    element.append(...children);
    return element;
  };
  unfold(row);
  const copy = row.cloneNode(true) as HTMLTableRowElement;
  const badges = copy.querySelectorAll(":scope > th .rb-badge");
  const block = copy.querySelector(".rb-item-body");
  if (block) return make("div", ...badges, ...block.childNodes);
  const headings = [...(row.closest("table")?.tHead?.rows[0].cells ?? [])];
  const facts = make("dl");
  for (const cell of copy.querySelectorAll<HTMLElement>(":scope > [data-field][data-value]")) {
    const label = headings.find((heading) => heading.dataset.field === cell.dataset.field)?.textContent ?? "";
    facts.append(make("div", make("dt", label), make("dd", ...cell.childNodes)));
  }
  const card = make("div", ...badges);
  if (facts.childElementCount) card.append(facts);
  card.append(...(copy.querySelector(".rb-item-text")?.childNodes ?? []));
  card.className = "rb-item-card";
  return card;
}
