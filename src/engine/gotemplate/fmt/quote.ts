import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { fromRune, REPLACEMENT_RUNE, runeAt, runeWidth } from "../../../core/runes.ts";
import { isPrintable, replaceRunes } from "./unicode.ts";

const SPECIAL = /[^ !#-[\]-~]/g;
const UNLIKE_JSON = /[^ -~\t\n\r]/;
const FIRST_NAMED_CONTROL = 7;
const NAMED_CONTROLS = "abtnvfr";
const BYTE_ORDER_MARK = 0xfeff;

const hex = (code: number, width: number): string => code.toString(16).padStart(width, "0");

function escapeToAscii(rune: number, source: ByteString): ByteString {
  if (source === '"' || source === "\\") return `\\${source}`;
  if (source.length > 1) return rune > 0xffff ? `\\U${hex(rune, 8)}` : `\\u${hex(rune, 4)}`;
  return `\\${NAMED_CONTROLS[rune - FIRST_NAMED_CONTROL] ?? `x${hex(source.charCodeAt(0), 2)}`}`;
}

const escape = (rune: number, source: ByteString): ByteString =>
  source.length > 1 && isPrintable(rune) ? source : escapeToAscii(rune, source);

/** Go's `strconv.Quote`. */
export function quote(text: ByteString): ByteString {
  if (UNLIKE_JSON.test(text)) return `"${replaceRunes(text, SPECIAL, escape)}"`;
  const quoted = JSON.stringify(text);
  spend(quoted.length - text.length);
  return quoted;
}

export const quoteToAscii = (text: ByteString): ByteString => `"${replaceRunes(text, SPECIAL, escapeToAscii)}"`;

export function quoteRune(rune: number, asciiOnly: boolean): ByteString {
  const text = fromRune(rune);
  if (text === "'" || text === '"') return text === "'" ? "'\\''" : `'"'`;
  return `'${replaceRunes(text, SPECIAL, asciiOnly ? escapeToAscii : escape)}'`;
}

/** Whether the text can stand unchanged on one line between back quotes. */
export function canBackquote(text: ByteString): boolean {
  if (/[\0-\x08\n-\x1f`\x7f]/.test(text)) return false;
  for (let i = 0; i < text.length; i += runeWidth(text, i)) {
    const rune = runeAt(text, i);
    if (rune === BYTE_ORDER_MARK || (rune === REPLACEMENT_RUNE && runeWidth(text, i) === 1)) return false;
  }
  return true;
}
