/** What is written along a chart's axes. */

/** About `count` evenly spaced round values that cover low to high. */
export function ticks(low: number, high: number, count: number, leastStep = 0): number[] {
  const rough = Math.max((high - low) / count || 1, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough * 0.999) ?? 10);
  // The slack keeps a value that is round but for float error from adding a tick.
  const first = Math.floor(low / step + 1e-9);
  const length = Math.max(Math.ceil(high / step - 1e-9) - first, 1) + 1;
  return Array.from({ length }, (_, at) => Number(((first + at) * step).toPrecision(12)));
}

export function extent(values: number[]): [number, number] {
  return values.reduce<[number, number]>(([low, high], value) => [Math.min(low, value), Math.max(high, value)], [0, 0]);
}

/**
 * The row, 0 or 1, of each label that has room, where a label is as wide as `every` columns. A number can be told from its
 * neighbours and a word cannot, so words go first, the tallest before the others, and only they may use the second row.
 */
export function labelRows(labels: string[], heights: number[], every: number): Map<number, number> {
  const isWord = (at: number): boolean => /\p{L}/u.test(labels[at] ?? "");
  const columns = [...labels.keys()];
  const words = columns.filter(isWord).sort((a, b) => (heights[b] ?? 0) - (heights[a] ?? 0));
  const rows = new Map<number, number>();
  for (const at of [...words, ...columns.filter((at) => !isWord(at))]) {
    const isFree = (row: number): boolean =>
      [...rows].every(([other, its]) => its !== row || Math.abs(other - at) >= every);
    const row = (isWord(at) ? [0, 1] : [0]).find(isFree);
    if (row !== undefined) rows.set(at, row);
  }
  return rows;
}
