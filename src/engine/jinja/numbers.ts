import { exceeded, spend, spendOnBytes } from "../../core/budget.ts";
import { formatFloat, isNegative } from "../gotemplate/fmt/float.ts";
import { PythonError } from "./errors.ts";
import { floatText, MAX_INT_DIGITS } from "./printing.ts";
import { rewrite, strip } from "./strings.ts";
import { defined, isNumeric, typeName, type Value } from "./values.ts";

const MAX_INT_BITS = 65_536;
const PREFIXES = new Map(Object.entries({ "0b": 2, "0o": 8, "0x": 16 }));

export const magnitude = (value: bigint): bigint => (value < 0n ? -value : value);

/** Zero, with the sign of `value`. */
export const zeroLike = (value: number): number => (isNegative(value) ? -0 : 0);

export const bitLength = (value: bigint): number => (value === 0n ? 0 : magnitude(value).toString(2).length);

export function checkIntSize(bits: number): void {
  if (bits > MAX_INT_BITS) throw exceeded("an integer", MAX_INT_BITS, "bits");
  spend(bits >> 2);
}

/** Python reads the digits of any script. Unicode keeps each script's ten in a row. */
export const asciiDigits = (text: string): string =>
  rewrite(text, /(?![0-9])\p{Nd}/gu, (digit) => {
    let before = 0;
    while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0)! - before - 1))) before++;
    spend(before);
    return String(before % 10);
  });

/** The digits of a number as Python reads it: without the space around it, and the single underscores inside. */
function bare(text: string, digit: string): string {
  spendOnBytes(text.length);
  return asciiDigits(strip(text))
    .toLowerCase()
    .replace(new RegExp(`(?<=${digit})_(?=${digit})`, "g"), "");
}

/** Python's `int(text, base)`, or undefined where that fails. */
export function parseInteger(text: string, base = 10): bigint | undefined {
  const [, sign, body] = /^([+-]?)([\da-z]+)$/.exec(bare(text, "[\\da-z]")) ?? [];
  if (!body || body.length > MAX_INT_DIGITS || base === 1 || base < 0 || base > 36) return undefined;
  const prefixed = PREFIXES.get(body.slice(0, 2));
  const hasPrefix = prefixed !== undefined && (base === 0 || base === prefixed);
  const radix = hasPrefix ? prefixed : base || 10;
  const digits = Array.from(body.slice(hasPrefix ? 2 : 0), (digit) => parseInt(digit, radix));
  if (digits.length === 0 || digits.some(Number.isNaN) || (base === 0 && /^0+[1-9]/.test(body))) return undefined;
  spend(digits.length * (2 + (digits.length >> 8)));
  const value = digits.reduce((sum, digit) => sum * BigInt(radix) + BigInt(digit), 0n);
  return sign === "-" ? -value : value;
}

/** Python's `float(text)`, or undefined where that fails. */
export function parseFloatText(text: string): number | undefined {
  const digits = bare(text, "\\d");
  if (/^[+-]?nan$/.test(digits)) return NaN;
  if (/^[+-]?inf(inity)?$/.test(digits)) return digits.startsWith("-") ? -Infinity : Infinity;
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/.test(digits) ? Number(digits) : undefined;
}

/** A bool, int or float as a float. */
export function toFloat(value: Value): number {
  if (!isNumeric(value)) throw new PythonError(`must be real number, not ${typeName(defined(value))}`);
  const float = Number(value);
  if (typeof value === "bigint" && !Number.isFinite(float)) throw new PythonError("int too large to convert to float");
  return float;
}

/** Python's `int` of a number. */
export function truncated(value: boolean | bigint | number): bigint {
  if (typeof value !== "number") return BigInt(value);
  if (!Number.isFinite(value)) throw new PythonError(`cannot convert float ${floatText(value)} to integer`);
  return BigInt(Math.trunc(value));
}

function roundInteger(value: bigint, places: number, hasFraction = false): bigint {
  if (places >= 0) return value;
  checkIntSize(-places * 4);
  const unit = 10n ** BigInt(-places);
  const [units, twiceLeft] = [magnitude(value) / unit, (magnitude(value) % unit) * 2n];
  const goesUp = twiceLeft > unit || (twiceLeft === unit && (hasFraction || units % 2n === 1n));
  return (goesUp ? units + 1n : units) * (value < 0n ? -unit : unit);
}

/** Python's `round(value, places)`: ties go to the even digit. */
export function round(value: Value, places: number): bigint | number {
  if (typeof value === "bigint" || typeof value === "boolean") return roundInteger(BigInt(value), places);
  const float = toFloat(value);
  if (!Number.isFinite(float) || places > 330) return float;
  if (places >= 0) return Number(formatFloat(float, "f", places));
  return Number(roundInteger(truncated(float), places, !Number.isInteger(float))) || zeroLike(float);
}
