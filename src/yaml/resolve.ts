// What unquoted text means in go-yaml's YAML 1.1. The readers and the writers both ask.
import type { ByteString } from "../core/bytes.ts";

/** Integers are bigints, and floats are numbers. */
export type Scalar = null | boolean | number | bigint | ByteString;

export const MAX_INT64 = 2n ** 63n - 1n;
const MAX_UINT64 = 2n ** 64n - 1n;

const spellings = (words: string, value: Scalar) => words.split(" ").map((word) => [word, value] as const);

const WORDS: ReadonlyMap<ByteString, Scalar> = new Map([
  ...spellings("y Y yes Yes YES true True TRUE on On ON", true),
  ...spellings("n N no No NO false False FALSE off Off OFF", false),
  ...spellings(" ~ null Null NULL", null),
  ...spellings(".nan .NaN .NAN", NaN),
  ...spellings(".inf .Inf .INF +.inf +.Inf +.INF", Infinity),
  ...spellings("-.inf -.Inf -.INF", -Infinity),
]);
const LONGEST_WORD = 5;

const SMALL_DECIMAL = /^(?:0|[1-9]\d{0,17})$/;
const INTEGER = /^([+-]?)(?:(0x[\da-f]+|0o[0-7]+|0b[01]+|[1-9]\d*)|0([0-7]*))$/i;
const SIGN_AFTER_PREFIX = /^0b([+-])([01]+)$/;
const FLOAT = /^[+-]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[+-]?\d+)?$/i;
const MISPLACED_UNDERSCORE = /(?<!\d)_|_(?!\d)/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[+-](\d\d):(\d\d))?)?$/;

function parseInteger(digits: string): bigint | undefined {
  const match = INTEGER.exec(digits.startsWith("0b") ? digits.replace(SIGN_AFTER_PREFIX, "$10b$2") : digits);
  if (!match) return undefined;
  const literal = match[2] ?? `0o0${match[3]}`;
  // Converting a long run of decimal digits takes quadratic time.
  if (literal.length > 20 && literal[0] !== "0") return undefined;
  const size = BigInt(literal);
  if (match[1] === "-") return size <= MAX_INT64 + 1n ? -size : undefined;
  return size <= (match[1] === "+" ? MAX_INT64 : MAX_UINT64) ? size : undefined;
}

function parseNumber(text: ByteString): number | bigint | undefined {
  if (SMALL_DECIMAL.test(text)) return BigInt(text);
  const digits = text.replaceAll("_", "");
  if (text[0] === "." && MISPLACED_UNDERSCORE.test(text)) return undefined;
  const integer = parseInteger(digits);
  if (integer !== undefined) return integer;
  const float = FLOAT.test(digits) ? Number(digits) : NaN;
  return Number.isFinite(float) ? float : undefined;
}

/** Timestamps stay text. */
export function resolvePlain(text: ByteString): Scalar {
  if (text.length <= LONGEST_WORD) {
    const word = WORDS.get(text);
    if (word !== undefined) return word;
  }
  const first = text.charCodeAt(0);
  // Digits, signs and the dot, with "," and "/" between them.
  return first >= 0x2b && first <= 0x39 ? (parseNumber(text) ?? text) : text;
}

export function isTimestamp(text: ByteString): boolean {
  const match = TIMESTAMP.exec(text);
  if (!match) return false;
  const field = (index: number) => Number(match[index] ?? 0);
  // The calendar repeats every 400 years, and Date treats years below 100 specially.
  const lastDay = new Date(Date.UTC(2000 + (field(1) % 400), field(2), 0)).getUTCDate();
  const isDate = field(2) >= 1 && field(2) <= 12 && field(3) >= 1 && field(3) <= lastDay;
  const isTime = field(5) < 24 && field(6) < 60 && field(7) < 60 && field(9) <= 24 && field(10) <= 60;
  return isDate && isTime && (match[4]?.toUpperCase() === "T") === (match[8] !== undefined);
}
