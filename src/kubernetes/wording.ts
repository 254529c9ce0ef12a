/** Formatting by locale is slow, and nearly always needless. */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count < 1000 ? count : count.toLocaleString("en-US")} ${count === 1 ? noun : plural}`;

/** "a, b and c". */
export const listed = (items: readonly string[]): string =>
  [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" and ");
