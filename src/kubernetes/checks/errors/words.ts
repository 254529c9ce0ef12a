import { listed } from "../../../core/wording.ts";
import { slipsBetween } from "../../../engine/helm/usage/spelling.ts";

const MOST_LISTED = 10;

/** "a, b or c". */
export function either(words: readonly string[]): string {
  const shown = words.length > MOST_LISTED ? [...words.slice(0, MOST_LISTED - 1), "others"] : words;
  return listed(shown, "or");
}

/** The candidate that `written` is most likely a slip for, if any. */
export function nearestTo(written: string, candidates: readonly string[]): string | undefined {
  let nearest: string | undefined;
  let fewest = Infinity;
  for (const candidate of candidates) {
    const slips = slipsBetween(written, candidate);
    if (slips < fewest) [nearest, fewest] = [candidate, slips];
  }
  return nearest;
}
