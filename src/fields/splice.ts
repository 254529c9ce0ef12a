import { sharedEnd, sharedStart } from "../core/shared-text.ts";

/** Replaces the text from `start` to `end`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

export const applySplice = (source: string, { start, end, text }: Splice): string =>
  source.slice(0, start) + text + source.slice(end);

/** The smallest single splice that turns `before` into `after`. */
export function spliceBetween(before: string, after: string): Splice {
  const head = sharedStart(before, after);
  const tail = sharedEnd(before, after, Math.min(before.length, after.length) - head);
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}
