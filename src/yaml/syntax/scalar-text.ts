// Each function gives the text that a checked scalar stands for, from its slice of `Source.content`.
import type { ByteString } from "../../core/bytes.ts";
import { fromRune } from "../../core/runes.ts";
import { restoreSeparators } from "./source.ts";

const ESCAPED: Readonly<Record<string, ByteString>> = {
  "0": "\0",
  a: "\x07",
  b: "\b",
  t: "\t",
  n: "\n",
  v: "\v",
  f: "\f",
  r: "\r",
  e: "\x1b",
  N: "\xc2\x85",
  _: "\xc2\xa0",
  L: "\xe2\x80\xa8",
  P: "\xe2\x80\xa9",
};

const BREAK = /[\n\u2028\u2029]/;
const SEPARATOR = /[\u2028\u2029]/;
// The look-behind keeps a long run of blanks from being tried at each of its positions.
const FOLD = /(?:(?<![ \t])[ \t]+)?[\n\u2028\u2029][ \t\n\u2028\u2029]*/g;
const ESCAPE_OR_BLANKS =
  /\\(?:x..|u.{4}|U.{8}|.|[^][ \t\n\u2028\u2029]*)|[ \t]*[\n\u2028\u2029][ \t\n\u2028\u2029]*|[ \t]{2,}/g;

const breaksIn = (gap: ByteString): ByteString => gap.replace(/[ \t]+/g, "");

/** One break joins two lines with a space; each further one stays. */
function fold(gap: ByteString): ByteString {
  const breaks = breaksIn(gap);
  return restoreSeparators(breaks.startsWith("\n") ? breaks.slice(1) || " " : breaks);
}

function unescape(match: ByteString): ByteString {
  if (!match.startsWith("\\")) return BREAK.test(match) ? fold(match) : match;
  const letter = match[1]!;
  if (BREAK.test(letter)) return restoreSeparators(breaksIn(match.slice(2)));
  return match.length > 2 ? fromRune(parseInt(match.slice(2), 16)) : (ESCAPED[letter] ?? letter);
}

export const foldLines = (raw: ByteString): ByteString => (BREAK.test(raw) ? raw.replace(FOLD, fold) : raw);

export function quotedText(quote: string, raw: ByteString): ByteString {
  if (quote === "'") return foldLines(raw).replaceAll("''", "'");
  return raw.includes("\\") ? raw.replace(ESCAPE_OR_BLANKS, unescape) : foldLines(raw);
}

/** `raw` runs from the `|` or `>` to where `skipBlockScalar` stopped. */
export function blockText(raw: ByteString, indent: number): ByteString {
  const isFolded = raw.startsWith(">");
  const chomping = /^.\d?([+-])/.exec(raw)?.[1];
  // Lines and breaks take turns, after the header and its break.
  const pieces = raw.split(/([\n\u2028\u2029])/);
  let text = "";
  let lastBreak = "";
  let emptyLines = "";
  let joinsNext = false;
  for (let i = 2; i < pieces.length; i += 2) {
    const line = pieces[i]!.slice(indent);
    const lineBreak = pieces[i + 1] ?? "";
    if (line === "") {
      emptyLines += lineBreak;
      continue;
    }
    const isFoldable = isFolded && line[0] !== " " && line[0] !== "\t";
    text += (joinsNext && isFoldable ? emptyLines || " " : lastBreak + emptyLines) + line;
    joinsNext = isFoldable && lineBreak === "\n";
    lastBreak = lineBreak;
    emptyLines = "";
  }
  if (chomping !== "-") text += chomping === "+" ? lastBreak + emptyLines : lastBreak;
  return SEPARATOR.test(raw) ? restoreSeparators(text) : text;
}
