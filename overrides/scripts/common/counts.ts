/** Numbers as a reader expects them. */

/** "12,345". The first use of a locale takes tens of milliseconds, which most pages can go without. */
export function grouped(count: number): string {
  return count < 1000 ? String(count) : count.toLocaleString("en");
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
