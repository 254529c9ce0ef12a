/** Replaces the text from `start` to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

export const applySplice = (source: string, { start, end, text }: Splice): string =>
  source.slice(0, start) + text + source.slice(end);

/** Comparing slices is native, and far quicker than comparing characters. */
const STRIDE = 1024;

/** The smallest single splice that turns `before` into `after`. */
export function spliceBetween(before: string, after: string): Splice {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head + STRIDE <= shorter && before.slice(head, head + STRIDE) === after.slice(head, head + STRIDE)) {
    head += STRIDE;
  }
  while (head < shorter && before[head] === after[head]) head++;

  const room = shorter - head;
  const strideBefore = (text: string, tail: number) => text.slice(text.length - tail - STRIDE, text.length - tail);
  let tail = 0;
  while (tail + STRIDE <= room && strideBefore(before, tail) === strideBefore(after, tail)) tail += STRIDE;
  while (tail < room && before[before.length - tail - 1] === after[after.length - tail - 1]) tail++;

  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}
