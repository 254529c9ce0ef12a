import type { ByteString } from "../../core/bytes.ts";
import { fromRune, REPLACEMENT_RUNE, runeAt, toRunes } from "../../core/runes.ts";
import {
  isLetter,
  isNumber,
  isPunctuation,
  isSpace,
  isUpper,
  spendOnCharacters,
  splitCharacters,
  toLower,
  toUpper,
} from "./characters.ts";

/** What a character is, written as an example of its kind, so that patterns can find words. */
type Shape = "A" | "a" | "9" | "-" | " " | "." | "?";

const isIdeograph = (rune: number): boolean =>
  (rune >= 0x3400 && rune <= 0x4d85) || (rune >= 0x4e00 && rune <= 0x9fcc) || (rune >= 0x20000 && rune <= 0x2b81d);

function shapeOf(rune: number): Shape {
  if (rune === 0x2d || rune === 0x5f) return "-";
  if (isSpace(rune)) return " ";
  if (isUpper(rune)) return "A";
  if (isLetter(rune) && !isIdeograph(rune)) return "a";
  if (isNumber(rune)) return "9";
  return isPunctuation(rune) ? "." : "?";
}

const isGap = (shape: string | undefined): boolean => shape === "-" || shape === " ";

/** Each word loses one gap before it and starts with a capital. Capitals that follow a capital there are lowered. */
export function toPascalCase(text: ByteString): ByteString {
  spendOnCharacters(text);
  const runes = toRunes(text);
  const characters = runes.map(fromRune);
  const words = [
    ...runes
      .map(shapeOf)
      .join("")
      .matchAll(/(?=[^- ])(A*)[^- ]*/g),
  ];
  if (words.length === 0) return text + (characters.at(-1) ?? "");
  for (const word of words) {
    const start = word.index;
    if (word !== words[0]) characters[start - 1] = "";
    characters[start] = fromRune(toUpper(runes[start]!));
    for (let i = start + 1; i < start + word[1]!.length; i++) characters[i] = fromRune(toLower(runes[i]!));
  }
  return characters.join("");
}

interface Word {
  /** That of its first character. */
  shape: string;
  text: ByteString;
}

/** Invalid bytes go with the character after them or, at the end, count as one more like the last. */
function splitWords(text: ByteString): Word[] {
  const units: ByteString[] = [];
  const shapes: Shape[] = [];
  let invalid = "";
  for (const character of splitCharacters(text)) {
    const rune = runeAt(character, 0);
    if (rune === REPLACEMENT_RUNE) invalid += character;
    else {
      units.push(invalid + character);
      shapes.push(shapeOf(rune));
      invalid = "";
    }
  }
  if (invalid) {
    units.push(invalid);
    shapes.push(shapes.at(-1) ?? "?");
  }
  return Array.from(shapes.join("").matchAll(/[- ]+|\.[.-]*|A+(?=Aa)|AA+|Aa*|a+|9+|\?+/g), (match) => ({
    shape: match[0][0]!,
    text: units.slice(match.index, match.index + match[0].length).join(""),
  }));
}

/** A number clings to the lower-case letters after it, or else to the word before it: `http_2xx`, `http2_server`. */
function needsConnector(words: readonly Word[], i: number): boolean {
  const shapeAt = (offset: number) => words[i + offset]?.shape;
  if (i === 0 || [shapeAt(-1), shapeAt(0)].some((shape) => isGap(shape) || shape === ".")) return false;
  if (shapeAt(0) === "9") return shapeAt(1) === "a" && !(shapeAt(-1) === "a" && shapeAt(-2) === "9");
  return !(shapeAt(-1) === "9" && shapeAt(0) === "a");
}

/** `snake_case` and `kebab-case`. */
export function joinWords(text: ByteString, connector: string): ByteString {
  spendOnCharacters(text);
  const convert = (rune: number) => (isGap(shapeOf(rune)) ? connector : fromRune(isUpper(rune) ? toLower(rune) : rune));
  return splitWords(text)
    .map((word, i, words) => {
      const converted = word.shape === "A" || isGap(word.shape) ? toRunes(word.text).map(convert).join("") : word.text;
      return needsConnector(words, i) ? connector + converted : converted;
    })
    .join("");
}
