import { type ByteString, decodeUtf8, encodeUtf8 } from "../../../core/bytes.ts";
import { fromRune } from "../../../core/runes.ts";
import { quote } from "../../gotemplate/fmt/quote.ts";
import { CallError, int64, type Value } from "../../gotemplate/values.ts";
import { Time } from "../../sprig/time/time.ts";
import type { TomlScanner } from "./toml-scanner.ts";

const ESCAPED: Readonly<Record<string, string>> = { b: "\b", t: "\t", n: "\n", f: "\f", r: "\r", e: "\x1b" };
const HEX_ESCAPES: Readonly<Record<string, [number, string]>> = { x: [2, "two"], u: [4, "four"], U: [8, "eight"] };
const ESCAPE = /\\(?:[ \t\r]*\n[ \t\r\n]*|x..|u.{4}|U.{8}|[^])/g;

function skipEscape(scanner: TomlScanner, start: number, isMultiline: boolean): void {
  const letter = scanner.peek();
  const hex = letter !== "x" || scanner.isVersion11 ? HEX_ESCAPES[letter] : undefined;
  const isKnown = /[btnfr" \t\\]/.test(letter) || (letter === "e" && scanner.isVersion11);
  if (!hex && !isKnown && !(isMultiline && scanner.atLineEnd)) {
    const message = `invalid escape in string '\\${scanner.character}'`;
    throw letter === "" ? scanner.unexpectedBreak(message) : scanner.unexpected(message);
  }
  scanner.pos++;
  for (let i = 0; hex && i < hex[0]; i++, scanner.pos++) {
    if (/[\da-f]/i.test(scanner.peek())) continue;
    const seen = quote(scanner.text.slice(start, scanner.pos) + (scanner.peek() && scanner.character));
    throw scanner.unexpected(`expected ${hex[1]} hexadecimal digits after '\\${letter}', but got ${seen} instead`);
  }
}

function unescape(scanner: TomlScanner, escape: ByteString): ByteString {
  const letter = escape[1]!;
  if (escape.includes("\n")) return "";
  if (letter === " " || letter === "\t") throw scanner.error(`invalid escape: '\\${letter}'`);
  if (escape.length === 2) return ESCAPED[letter] ?? letter;
  const rune = parseInt(escape.slice(2), 16);
  if (rune <= 0x10ffff && (rune < 0xd800 || rune > 0xdfff)) return fromRune(rune);
  throw scanner.error(`Escaped character '\\u${escape.slice(2)}' is not valid UTF-8.`);
}

/** At its opening quote. */
export function readString(scanner: TomlScanner, mayBeMultiline: boolean): ByteString {
  const mark = scanner.peek();
  const isBasic = mark === '"';
  const isMultiline = mayBeMultiline && scanner.text.startsWith(mark.repeat(3), scanner.pos);
  const delimiter = isMultiline ? mark.repeat(3) : mark;
  const shown = (text: string) => (isBasic ? `'${text}'` : `"${text}"`);
  const start = (scanner.pos += delimiter.length);
  for (;;) {
    scanner.run(isBasic ? /[^"\\\r\n]*/y : /[^'\r\n]*/y);
    if (scanner.peek() === "") throw scanner.unexpected(`unexpected EOF; expected ${shown(delimiter)}`);
    if (scanner.atLineEnd) {
      if (!isMultiline) throw scanner.unexpectedBreak("strings cannot contain newlines");
      scanner.pos++;
    } else if (scanner.take("\\")) skipEscape(scanner, start, isMultiline);
    else if (!isMultiline) {
      // After two quotes, Go looks for a third.
      if (scanner.pos++ === start && mayBeMultiline) scanner.peek();
      break;
    } else {
      // Up to two more quotes may stand just inside the closing three.
      const marks = scanner.run(isBasic ? /"*/y : /'*/y).length;
      if (marks > 5) throw scanner.error(`unexpected ${shown(mark.repeat(6))}`);
      if (marks >= 3) break;
    }
  }
  const raw = scanner.text.slice(start, scanner.pos - delimiter.length).replace(/^\r?\n/, "");
  return isBasic ? raw.replace(ESCAPE, (escape) => unescape(scanner, escape)) : raw;
}

const hasStrayUnderscore = (digits: string): boolean => /(?<![\da-f])(?:_|$)/i.test(digits);
const hasLeadingZero = (digits: string): boolean => /^(?:0[^box]|[+-]0.)/.test(digits);

function integer(scanner: TomlScanner, written: string): Value {
  const invalid = (reason: string) => scanner.error(`Invalid integer ${quote(written)}: ${reason}`);
  if (hasStrayUnderscore(written)) throw invalid("underscores must be surrounded by digits");
  if (hasLeadingZero(written)) throw invalid("cannot have leading zeroes");
  const digits = written.replaceAll("_", "");
  const value = Math.abs(Number(digits)) < 2 ** 64 ? BigInt(digits) : undefined;
  if (value === undefined || value !== BigInt.asIntN(64, value)) {
    throw scanner.error(`${written} is out of range for int64`);
  }
  return int64(value);
}

function float(scanner: TomlScanner, written: string): number {
  const invalid = (reason: string) => scanner.error(`Invalid float ${quote(written)}: ${reason}`);
  const parts = written.split(/[.e]/i).filter(Boolean);
  if (parts.some(hasStrayUnderscore)) throw invalid("underscores must be surrounded by digits");
  if (hasLeadingZero(parts[0]!)) throw invalid("cannot have leading zeroes");
  if (/\.(?!\d)/.test(written)) throw invalid("'.' must be followed by one or more digits");
  const value = Number(written.replaceAll("_", ""));
  if (Number.isNaN(value)) throw scanner.error(`Invalid float value: ${quote(written)}`);
  if (!Number.isFinite(value)) throw scanner.error(`${written} is out of range for float64`);
  return value;
}

function dateTime(scanner: TomlScanner, written: string): Time {
  const text = written.toUpperCase().replaceAll(" ", "T");
  const lacksSeconds = /(?:^|T)\d\d:\d\d(?!:)/.test(text);
  try {
    if (!/(?:^|T)\d:/.test(text) && (scanner.isVersion11 || !lacksSeconds)) return Time.fromToml(text);
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
  }
  throw scanner.error(`invalid datetime: ${quote(text)}`);
}

const BASES: Readonly<Record<string, [RegExp, string]>> = {
  b: [/(?:[01][01_]*)?/y, "a binary"],
  o: [/(?:[0-7][0-7_]*)?/y, "an octal"],
  x: [/(?:[\da-f][\da-f_]*)?/iy, "a hexadecimal"],
};

function readNumberOrDate(scanner: TomlScanner, sign: string): Value {
  const whole = scanner.run(/\d*/y);
  const base = whole === "0" ? BASES[scanner.peek()] : undefined;
  if (base) {
    const prefix = `${sign}0${scanner.peek()}`;
    if (sign) throw scanner.error(`cannot use sign with non-decimal numbers: '${prefix}'`);
    scanner.pos++;
    const digits = scanner.run(base[0]);
    if (!digits) throw scanner.error(`not ${base[1]} number: '${prefix}${scanner.character}'`);
    return integer(scanner, prefix + digits);
  }
  if (!sign && whole !== "0" && /[-:]/.test(scanner.peek())) {
    return dateTime(scanner, (whole + scanner.run(/[\d\-:Tt .Zz+]*/y)).trimEnd());
  }
  const digits = sign + whole + scanner.run(/[\d_]*/y);
  const rest = scanner.run(/(?:[.eE][\d_.+\-eE]*)?/y);
  return rest ? float(scanner, digits + rest) : integer(scanner, digits);
}

function readWord(scanner: TomlScanner): boolean {
  const start = scanner.pos;
  const word = encodeUtf8(/^\p{L}*/u.exec(decodeUtf8(scanner.run(/[A-Za-z\x80-\xff]*/y)))![0]);
  scanner.pos = start + word.length;
  if (word === "true" || word === "false") return word === "true";
  if (word) throw scanner.error(`expected value but found ${quote(word)} instead`);
  if (scanner.peek() === "") throw scanner.unexpected("unexpected EOF; expected value");
  throw scanner.error(`expected value but found ${scanner.quoted} instead`);
}

/** Any value but an array or a table. */
export function readScalar(scanner: TomlScanner): Value {
  if (/["']/.test(scanner.peek())) return readString(scanner, true);
  const sign = scanner.run(/[+-]?/y);
  if (/\d/.test(scanner.peek())) return readNumberOrDate(scanner, sign);
  if (scanner.take("inf")) return sign === "-" ? -Infinity : Infinity;
  if (scanner.take("nan")) return NaN;
  if (scanner.peek() === ".") throw scanner.error("floats must start with a digit, not '.'");
  if (!sign) {
    // Go has taken the letters that could have begun "inf" or "nan", and gives back only the last.
    scanner.run(/(?:[in](?=[na]))?/y);
    return readWord(scanner);
  }
  const begun = scanner.run(/(?:in?|na?)?/y);
  if (begun) throw scanner.error(`invalid float: '${sign}${begun}'`);
  throw scanner.unexpected(`expected a digit but got ${scanner.quoted}`);
}
