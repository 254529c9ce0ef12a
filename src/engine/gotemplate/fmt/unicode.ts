import { spend } from "../../../core/budget.ts";
import { type ByteString, isAscii } from "../../../core/bytes.ts";
import { runeAt, runeWidth } from "../../../core/runes.ts";

/** Go knows Unicode 15.0. These are the characters that came after it, up to Unicode 17.0. */
const NEWER_CHARACTERS =
  String.raw`\u{88f}\u{897}\u{c5c}\u{cdc}\u{1acf}-\u{1aeb}\u{1b4e}-\u{1b4f}\u{1b7f}\u{1c89}-\u{1c8a}\u{20c1}` +
  String.raw`\u{2427}-\u{2429}\u{2b96}\u{2ffc}-\u{2fff}\u{31e4}-\u{31ef}\u{a7cb}-\u{a7cf}\u{a7d2}\u{a7d4}` +
  String.raw`\u{a7da}-\u{a7f1}\u{fbc3}-\u{fbd2}\u{fd90}-\u{fd91}\u{fdc8}-\u{fdce}\u{105c0}-\u{105f3}` +
  String.raw`\u{10940}-\u{10959}\u{10d40}-\u{10d8f}\u{10ec2}-\u{10efc}\u{11380}-\u{113e2}\u{116d0}-\u{116e3}` +
  String.raw`\u{11b60}-\u{11bf9}\u{11db0}-\u{11de9}\u{11f5a}\u{13460}-\u{143fa}\u{16100}-\u{16139}` +
  String.raw`\u{16d40}-\u{16d79}\u{16ea0}-\u{16ed3}\u{16ff2}-\u{16ff6}\u{187f8}-\u{187ff}\u{18cff}` +
  String.raw`\u{18d09}-\u{18df2}\u{1cc00}-\u{1cef0}\u{1e5d0}-\u{1e6ff}\u{1f6d8}\u{1f777}-\u{1f77a}` +
  String.raw`\u{1f8b2}-\u{1f8d8}\u{1fa54}-\u{1fa57}\u{1fa89}-\u{1fa8f}\u{1fabe}\u{1fac6}-\u{1facd}` +
  String.raw`\u{1fadc}-\u{1fadf}\u{1fae9}-\u{1faef}\u{1fbcb}-\u{1fbef}\u{1fbfa}\u{2b73a}-\u{2b73f}` +
  String.raw`\u{2cea2}-\u{2cead}\u{2ebf0}-\u{2ee5d}\u{323b0}-\u{33479}`;
const FIRST_NEWER_CHARACTER = 0x88f;

/** The pattern is built on first use, since that can take a millisecond. */
function nativeClass(members: string): (rune: number) => boolean {
  let pattern: RegExp | undefined;
  return (rune) => (pattern ??= new RegExp(`[${members}]`, "u")).test(String.fromCodePoint(rune));
}

const isNewer = nativeClass(NEWER_CHARACTERS);

export const isKnownToGo = (rune: number): boolean => rune < FIRST_NEWER_CHARACTER || !isNewer(rune);

/** A test for Unicode properties, as Go sees them. */
export function runeClass(properties: string): (rune: number) => boolean {
  const isMember = nativeClass(properties);
  return (rune) => isMember(rune) && isKnownToGo(rune);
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

const SPECIAL_COST = 12;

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
