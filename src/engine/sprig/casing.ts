import { type ByteString, isAscii } from "../../core/bytes.ts";
import { fromRune, toRunes } from "../../core/runes.ts";
import { fn, type FunctionTable } from "../gotemplate/function.ts";
import { isLower, isSpace, isTitle, isUpper, spendOnCharacters, toLower, toTitle, toUpper } from "./characters.ts";
import { joinWords, toPascalCase } from "./identifiers.ts";

const SPACE = 0x20;

/** `previous` is a space at the start. Invalid bytes become U+FFFD. */
function mapRunes(text: ByteString, map: (rune: number, previous: number) => number): ByteString {
  spendOnCharacters(text);
  return toRunes(text)
    .map((rune, i, runes) => fromRune(map(rune, runes[i - 1] ?? SPACE)))
    .join("");
}

const endsWord = (rune: number): boolean => (rune < 0x80 ? /\W/.test(String.fromCharCode(rune)) : isSpace(rune));

function swapCase(rune: number, previous: number): number {
  if (isUpper(rune) || isTitle(rune)) return toLower(rune);
  if (!isLower(rune)) return rune;
  return isSpace(previous) ? toTitle(rune) : toUpper(rune);
}

export const casingFunctions: FunctionTable = {
  upper: fn(["string"], (text) => (isAscii(text) ? text.toUpperCase() : mapRunes(text, toUpper))),
  lower: fn(["string"], (text) => (isAscii(text) ? text.toLowerCase() : mapRunes(text, toLower))),
  title: fn(["string"], (text) => mapRunes(text, (rune, previous) => (endsWord(previous) ? toTitle(rune) : rune))),
  untitle: fn(["string"], (text) => mapRunes(text, (rune, previous) => (isSpace(previous) ? toLower(rune) : rune))),
  swapcase: fn(["string"], (text) => mapRunes(text, swapCase)),
  camelcase: fn(["string"], toPascalCase),
  snakecase: fn(["string"], (text) => joinWords(text, "_")),
  kebabcase: fn(["string"], (text) => joinWords(text, "-")),
};
