/** Formatting by locale is slow, and nearly always needless. */
const figure = (count: number | bigint): string =>
  count < 1000 && Number.isInteger(Number(count))
    ? `${count}`
    : count.toLocaleString("en-US", { maximumFractionDigits: 9 });

export const counted = (count: number | bigint, noun: string, plural = `${noun}s`): string =>
  `${figure(count)} ${Number(count) === 1 ? noun : plural}`;

/** "a, b and c". */
export const listed = (items: readonly string[], conjunction: "and" | "or" = "and"): string =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}` : (items[0] ?? "");
