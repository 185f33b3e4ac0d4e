/**
 * What a reader has asked of a catalogue, and which items answer.
 *
 * In the address, for a catalogue `gear`: `?gear=rope&gear.kind=tool&gear.kind=weapon&gear.price=5..20&gear.sort=-price`.
 */

import { aroundAmount } from "../common/units";
import { root, words } from "../search/words";
import { type Column, type Item, readingOrder, typedNumber, type Value } from "./items";

export class Filter {
  text = "";
  /** The words may be anywhere in an item, and not only in its row of a quick list. No field can be called `text`. */
  inText = false;
  /** A column's key, after a minus for highest first. Empty for the book's own order. */
  sort = "";
  readonly chosen = new Map<string, string[]>();
  /** The least and the most, as typed. */
  readonly ranges = new Map<string, [string, string]>();

  constructor(
    private readonly catalogue: string,
    private readonly columns: Column[],
  ) {}

  /** Whatever an old address asks of a field or a choice that has since gone is passed over. */
  read(query: URLSearchParams): void {
    this.clear();
    this.text = query.get(this.catalogue) ?? "";
    this.inText = query.has(`${this.catalogue}.text`);
    const sort = query.get(`${this.catalogue}.sort`) ?? "";
    this.sort = this.columns.some(({ key }) => sort === key || sort === `-${key}`) ? sort : "";
    for (const column of this.columns) {
      const given = query.getAll(`${this.catalogue}.${column.key}`);
      if (!given.length) continue;
      const { key, field, choices } = column;
      if (choices)
        this.chosen.set(
          key,
          choices.filter((choice) => given.includes(choice)),
        );
      if (field?.type === "number") {
        const [least, most = least] = given[0].split("..");
        this.ranges.set(key, [least, most]);
      }
    }
  }

  /** The rest of the query is left as it is. */
  write(query: URLSearchParams): void {
    for (const name of [...query.keys()]) if (`${name}.`.startsWith(`${this.catalogue}.`)) query.delete(name);
    if (this.text.trim()) query.set(this.catalogue, this.text.trim());
    if (this.text.trim() && this.inText) query.set(`${this.catalogue}.text`, "yes");
    for (const [key, chosen] of this.chosen)
      for (const choice of chosen) query.append(`${this.catalogue}.${key}`, choice);
    for (const [key, range] of this.ranges)
      if (range.some(Boolean)) query.set(`${this.catalogue}.${key}`, range.join(".."));
    if (this.sort) query.set(`${this.catalogue}.sort`, this.sort);
  }

  clear(): void {
    this.text = "";
    this.inText = false;
    this.chosen.clear();
    this.ranges.clear();
  }

  toggle(key: string, choice: string): void {
    const chosen = this.chosen.get(key) ?? [];
    this.chosen.set(key, chosen.includes(choice) ? chosen.filter((other) => other !== choice) : [...chosen, choice]);
  }

  /** How many columns narrow the list. */
  get narrowings(): number {
    return [...this.chosen.values(), ...this.ranges.values()].filter((parts) => parts.some(Boolean)).length;
  }

  /** Whether this column orders the list or narrows it. */
  uses(key: string): boolean {
    const parts = [...(this.chosen.get(key) ?? []), ...(this.ranges.get(key) ?? [])];
    return this.sort.replace(/^-/, "") === key || parts.some(Boolean);
  }

  get isNarrowed(): boolean {
    return this.narrowings > 0 || this.text.trim() !== "";
  }

  /** What narrows the list, in words: “rope”; Kind: weapon or tool; Price: up to 50 gp. */
  describe(): string {
    const told = this.columns.flatMap(({ key, label, field }) => {
      // The reader may have typed the unit too.
      const amount = (end: string) => (end.includes(field?.unit ?? "") ? end : aroundAmount(end, field?.unit)[0]);
      const [least, most] = (this.ranges.get(key) ?? []).map(
        (end) => typedNumber(end) !== undefined && amount(end.trim()),
      );
      const range = least && most ? `${least} to ${most}` : least ? `at least ${least}` : most ? `up to ${most}` : "";
      const amounts = /\d$/.test(range) ? `${range} ${aroundAmount("", field?.unit)[1]}`.trim() : range;
      const asked = this.chosen.get(key)?.join(" or ") || amounts;
      return asked ? [`${label}: ${asked}`] : [];
    });
    return [...(this.text.trim() ? [`“${this.text.trim()}”`] : []), ...told].join("; ");
  }

  /** The items that pass. Choices within a column are alternatives; everything else must hold together. */
  select(items: Item[], inText = this.inText): Item[] {
    const tests = words(this.text).map((word) => {
      const [short, forms] = [word.length < 3, [word, ` ${root(word)}`]];
      return (item: Item) => {
        const own = inText ? item.allWords : item.words;
        return short ? own.includes(` ${word}`) : forms.some((form) => own.includes(form));
      };
    });
    for (const [key, chosen] of this.chosen) {
      if (chosen.length)
        tests.push((item) => ((item.values.get(key) ?? []) as string[]).some((one) => chosen.includes(one)));
    }
    for (const [key, range] of this.ranges) {
      const [least, most] = range.map(typedNumber);
      if (least !== undefined) tests.push((item) => (item.values.get(key) as number) >= least);
      if (most !== undefined) tests.push((item) => (item.values.get(key) as number) <= most);
    }
    return items.filter((item) => tests.every((test) => test(item)));
  }

  /** Blanks come last either way, and equals keep the book's order. A ladder sorts by its rungs. */
  order(items: Item[]): Item[] {
    const column = this.columns.find(({ key }) => key === this.sort.replace(/^-/, ""));
    if (!column) return items;
    const direction = this.sort.startsWith("-") ? -1 : 1;
    const inReadingOrder = readingOrder();
    const sortable = (value: Value) => {
      if (!Array.isArray(value)) return value;
      if (!value.length) return undefined;
      return column.field?.options || column.field?.type === "yes-no"
        ? column.choices?.indexOf(value[0])
        : value.join(", ");
    };
    return items
      .map((item) => ({ item, by: sortable(item.values.get(column.key)) }))
      .sort(({ by: a }, { by: b }) => {
        if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
        return direction * (typeof a === "number" ? a - (b as number) : inReadingOrder(a, b as string));
      })
      .map(({ item }) => item);
  }
}
