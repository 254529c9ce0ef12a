import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { shiftRounding } from "./float.ts";

const PREFIXES = { 2: "0b", 8: "0o", 10: "", 16: "0x" } as const;
const DIGITS = { 2: /^[01]+$/, 8: /^[0-7]+$/, 10: /^\d+$/, 16: /^[\da-f]+$/i } as const;
const BASE_BY_PREFIX = { b: 2, o: 8, x: 16 } as const;

/** In any base, this many digits are beyond every Go number, and reading more would take superlinear time. */
const MOST_DIGITS = 1100;

type Base = keyof typeof PREFIXES;

const withoutSign = (text: ByteString): ByteString => (text[0] === "-" || text[0] === "+" ? text.slice(1) : text);

/** An underscore may only stand between two digits, or between a base prefix and a digit. */
function withoutUnderscores(unsigned: ByteString): ByteString | undefined {
  if (!unsigned.includes("_")) return unsigned;
  spend(unsigned.length);
  const misplaced = /^0x/i.test(unsigned) ? /(?<![\da-fx])_|_(?![\da-f])/i : /(?<!\d|^0[bo])_|_(?!\d)/i;
  return misplaced.test(unsigned) ? undefined : unsigned.replaceAll("_", "");
}

function parseDigits(digits: ByteString, base: Base): bigint | undefined {
  if (!DIGITS[base].test(digits)) return undefined;
  const significant = digits.length > MOST_DIGITS ? digits.replace(/^0+(?=.)/, "").slice(0, MOST_DIGITS) : digits;
  spend(significant.length);
  return BigInt(PREFIXES[base] + significant);
}

function parsePrefixed(unsigned: ByteString): bigint | undefined {
  const text = withoutUnderscores(unsigned);
  if (text === undefined) return undefined;
  if (text[0] !== "0") return parseDigits(text, 10);
  const prefix = text[1]?.toLowerCase();
  const isPrefixed = prefix === "b" || prefix === "o" || prefix === "x";
  return isPrefixed ? parseDigits(text.slice(2), BASE_BY_PREFIX[prefix]) : parseDigits(text, 8);
}

/** The syntax of Go's `strconv.ParseInt`, with no range check. Base 0 goes by the prefix and allows underscores. */
export function parseInteger(text: ByteString, base: Base | 0): bigint | undefined {
  const magnitude = base === 0 ? parsePrefixed(withoutSign(text)) : parseDigits(withoutSign(text), base);
  return magnitude !== undefined && text[0] === "-" ? -magnitude : magnitude;
}

const DECIMAL_FLOAT = /^(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const HEX_FLOAT = /^0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([+-]?\d+)$/i;
const SMALLEST_EXPONENT = -1074;

function parseHexFloat(unsigned: ByteString): number {
  const match = HEX_FLOAT.exec(unsigned);
  if (!match) return NaN;
  spend(unsigned.length);
  const fraction = match[2] ?? "";
  const mantissa = BigInt(`0x${match[1]}${fraction}`);
  const exponent = Number(match[3]) - fraction.length * 4;
  const top = exponent + mantissa.toString(2).length;
  if (mantissa === 0n || top < SMALLEST_EXPONENT) return 0;
  if (top > 1024) return Infinity;
  const lastBit = Math.max(top - 53, SMALLEST_EXPONENT);
  return Number(shiftRounding(mantissa, lastBit - exponent)) * 2 ** lastBit;
}

/** Go's `strconv.ParseFloat`: `undefined` where that fails, for its syntax or because the number overflows. */
export function parseFloat64(text: ByteString): number | undefined {
  const unsigned = withoutUnderscores(withoutSign(text));
  if (unsigned === undefined) return undefined;
  const sign = text[0] === "-" ? -1 : 1;
  const magnitude = DECIMAL_FLOAT.test(unsigned) ? Number(unsigned) : parseHexFloat(unsigned);
  if (Number.isFinite(magnitude)) return sign * magnitude;
  if (/^inf(?:inity)?$/i.test(unsigned)) return sign * Infinity;
  return /^nan$/i.test(text) ? NaN : undefined;
}
