import { spend } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { runeWidth } from "../../core/runes.ts";
import { isKnownToGo, runeClass } from "../gotemplate/fmt/unicode.ts";

export const isLetter = runeClass(String.raw`\p{L}`);
export const isUpper = runeClass(String.raw`\p{Lu}`);
export const isLower = runeClass(String.raw`\p{Ll}`);
export const isTitle = runeClass(String.raw`\p{Lt}`);
export const isNumber = runeClass(String.raw`\p{N}`);
export const isPunctuation = runeClass(String.raw`\p{P}`);

const isWideSpace = runeClass(String.raw`\p{White_Space}`);

export const isSpace = (rune: number): boolean =>
  rune < 0x80 ? rune === 0x20 || (rune >= 0x09 && rune <= 0x0d) : isWideSpace(rune);

/** Go maps one character to one, where JavaScript may give several. */
function mapped(rune: number, result: string): number {
  const first = result.codePointAt(0)!;
  return result === String.fromCodePoint(first) && isKnownToGo(first) && isKnownToGo(rune) ? first : rune;
}

const DOTTED_CAPITAL_I = 0x130;

export const toLower = (rune: number): number =>
  rune === DOTTED_CAPITAL_I ? 0x69 : mapped(rune, String.fromCodePoint(rune).toLowerCase());

export function toUpper(rune: number): number {
  // Greek letters with an iota below, which JavaScript spells out.
  if (rune >= 0x1f80 && rune <= 0x1faf) return rune | 8;
  if (rune === 0x1fb3 || rune === 0x1fc3 || rune === 0x1ff3) return rune + 9;
  return mapped(rune, String.fromCodePoint(rune).toUpperCase());
}

const TITLE_DIGRAPHS = [0x1c5, 0x1c8, 0x1cb, 0x1f2];

export function toTitle(rune: number): number {
  const isGeorgian = rune >= 0x10d0 && rune <= 0x10ff;
  return isGeorgian ? rune : (TITLE_DIGRAPHS.find((digraph) => Math.abs(digraph - rune) <= 1) ?? toUpper(rune));
}

const CHARACTER_COST = 16;

/** Pays for work that goes through a text one character at a time. */
export const spendOnCharacters = (text: ByteString): void => spend(text.length * CHARACTER_COST);

export function splitCharacters(text: ByteString): ByteString[] {
  spendOnCharacters(text);
  const characters: ByteString[] = [];
  for (let i = 0; i < text.length;) characters.push(text.slice(i, (i += runeWidth(text, i))));
  return characters;
}

/** Where the character that ends at `end` starts. */
export function characterBefore(text: ByteString, end: number): number {
  if (text.charCodeAt(end - 1) < 0x80) return end - 1;
  for (let width = 2; width <= 4 && width <= end; width++) {
    if (runeWidth(text, end - width) === width) return end - width;
  }
  return end - 1;
}
