import { type ByteString, encodeUtf8 } from "./bytes.ts";

export const REPLACEMENT_RUNE = 0xfffd;

const isTail = (byte: number): boolean => (byte & 0xc0) === 0x80;

/** How many bytes the character at `index` takes. As in Go, each invalid byte is a character of its own. */
export function runeWidth(text: ByteString, index: number): number {
  const lead = text.charCodeAt(index);
  if (lead < 0xc2 || lead > 0xf4) return 1;
  const second = text.charCodeAt(index + 1);
  const low = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  const high = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  if (!(second >= low && second <= high)) return 1;
  if (lead < 0xe0) return 2;
  if (!isTail(text.charCodeAt(index + 2))) return 1;
  if (lead < 0xf0) return 3;
  return isTail(text.charCodeAt(index + 3)) ? 4 : 1;
}

/** The code point at `index`, or U+FFFD for an invalid byte. */
export function runeAt(text: ByteString, index: number): number {
  const lead = text.charCodeAt(index);
  if (lead < 0x80) return lead;
  const width = runeWidth(text, index);
  if (width === 1) return REPLACEMENT_RUNE;
  let rune = lead & (0x7f >> width);
  for (let i = 1; i < width; i++) rune = (rune << 6) | (text.charCodeAt(index + i) & 0x3f);
  return rune;
}

export function toRunes(text: ByteString): number[] {
  const runes: number[] = [];
  for (let i = 0; i < text.length; i += runeWidth(text, i)) runes.push(runeAt(text, i));
  return runes;
}

/** Surrogates and numbers outside Unicode become U+FFFD. */
export function fromRune(rune: number): ByteString {
  if (rune >= 0 && rune < 0x80) return String.fromCharCode(rune);
  return encodeUtf8(String.fromCodePoint(rune < 0 || rune > 0x10ffff ? REPLACEMENT_RUNE : rune));
}

/** As in `U+00A0`. */
export const runeName = (rune: number): string => `U+${rune.toString(16).toUpperCase().padStart(4, "0")}`;
