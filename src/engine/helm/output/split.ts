import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import type { Behaviours } from "../behaviours.ts";
import { skipSpace, trimSpaceEnd } from "../../../core/space.ts";

export interface Part {
  text: ByteString;
  offset: number;
}

/** For all that is done with it later, too. */
const STEPS_PER_DOCUMENT = 300;

/** What a separator swallows on both its sides. */
const isPadding = (byte: number): boolean => byte === 0x20 || (byte >= 0x09 && byte <= 0x0d && byte !== 0x0b);

/**
 * Cuts at each line that starts with `---`, whatever follows on it. A separator swallows the line break that the next
 * one would need, so the second of two in a row stays in its document.
 */
export function splitDocuments(whole: ByteString, { keepsTrailingSpace }: Behaviours): Part[] {
  const text = keepsTrailingSpace ? whole : trimSpaceEnd(whole);
  const parts: Part[] = [];
  const add = (start: number, end: number): void => {
    spend(STEPS_PER_DOCUMENT);
    const offset = Math.min(skipSpace(text, start), end);
    if (end === (keepsTrailingSpace ? offset : start)) return;
    const part = text.slice(offset, end);
    parts.push({ text: keepsTrailingSpace ? part : trimSpaceEnd(part), offset });
  };
  const after = (dashes: number): number => {
    let next = dashes + 3;
    while (isPadding(text.charCodeAt(next))) next++;
    return next;
  };

  let start = skipSpace(text, 0);
  if (text.startsWith("---", start)) start = after(start);
  for (let lineFeed; (lineFeed = text.indexOf("\n---", start)) >= 0; start = after(lineFeed + 1)) {
    let end = lineFeed;
    while (end > start && isPadding(text.charCodeAt(end - 1))) end--;
    add(start, end);
  }
  add(start, text.length);
  return parts;
}
