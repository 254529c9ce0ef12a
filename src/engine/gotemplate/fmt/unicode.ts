import { spend } from "../../../core/budget.ts";
import { type ByteString, isAscii } from "../../../core/bytes.ts";
import { runeAt, runeWidth } from "../../../core/runes.ts";

/** A test for a Unicode class. The pattern is built on first use, since that takes a millisecond. */
export function runeClass(classes: string): (rune: number) => boolean {
  let pattern: RegExp | undefined;
  return (rune) => (pattern ??= new RegExp(`[${classes}]`, "u")).test(String.fromCodePoint(rune));
}

const isGraphic = runeClass(String.raw`\p{L}\p{M}\p{N}\p{P}\p{S}`);

/** Go's `unicode.IsPrint`. */
export const isPrintable = (rune: number): boolean => (rune < 0x80 ? rune >= 0x20 && rune < 0x7f : isGraphic(rune));

export function runeCount(text: ByteString): number {
  if (isAscii(text)) return text.length;
  let count = 0;
  for (let i = 0; i < text.length; i += runeWidth(text, i)) count++;
  return count;
}

const SPECIAL_COST = 4;

/**
 * Replaces each character that starts where the global pattern `special` matches one byte. An invalid byte arrives
 * as U+FFFD with one byte of `source`.
 */
export function replaceRunes(
  text: ByteString,
  special: RegExp,
  replace: (rune: number, source: ByteString) => ByteString,
): ByteString {
  let result = "";
  let copied = 0;
  for (special.lastIndex = 0; special.test(text); special.lastIndex = copied) {
    spend(SPECIAL_COST);
    const start = special.lastIndex - 1;
    const end = start + runeWidth(text, start);
    result += text.slice(copied, start) + replace(runeAt(text, start), text.slice(start, end));
    copied = end;
  }
  return result + text.slice(copied);
}
