import { spend } from "../../../core/budget.ts";

/** The number 0.`digits` × 10^`point`, without trailing zeros. Zero has no digits. */
interface Decimal {
  digits: string;
  point: number;
}

const ZERO: Decimal = { digits: "", point: 0 };
const FRACTION_BITS = 52;

export const isNegative = (value: number): boolean => value < 0 || Object.is(value, -0);

/** The magnitude of a finite number as `mantissa` × 2^`exponent`. */
function binaryParts(value: number): { mantissa: bigint; exponent: number } {
  const bits = new BigUint64Array(Float64Array.of(Math.abs(value)).buffer)[0]!;
  const biased = Number(bits >> BigInt(FRACTION_BITS));
  const hiddenBit = biased === 0 ? 0n : 1n << BigInt(FRACTION_BITS);
  return {
    mantissa: BigInt.asUintN(FRACTION_BITS, bits) | hiddenBit,
    exponent: Math.max(biased, 1) - 1023 - FRACTION_BITS,
  };
}

function decimal(digits: string, point: number): Decimal {
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return end === 0 ? ZERO : { digits: digits.slice(0, end), point };
}

function exactDecimal(magnitude: number): Decimal {
  const { mantissa, exponent } = binaryParts(magnitude);
  spend(20 + Math.abs(exponent));
  const digits = String(exponent >= 0 ? mantissa << BigInt(exponent) : mantissa * 5n ** BigInt(-exponent));
  return decimal(digits, digits.length + Math.min(exponent, 0));
}

/** Ties go to the even digit, which JavaScript's own `toFixed` does not do. */
function rounded(exact: Decimal, count: number): Decimal {
  const { digits, point } = exact;
  if (count >= digits.length) return exact;
  if (count < 0) return ZERO;
  const kept = digits.slice(0, count);
  const dropped = digits.slice(count);
  if (dropped < "5" || (dropped === "5" && Number(kept.slice(-1)) % 2 === 0)) return decimal(kept, point);
  const raised = String(BigInt(kept) + 1n);
  return decimal(raised, point + raised.length - count);
}

function shortestDecimal(magnitude: number, bits: 32 | 64): Decimal {
  if (bits === 64) {
    const text = magnitude.toExponential();
    const e = text.indexOf("e");
    return decimal(text[0]! + text.slice(2, e), Number(text.slice(e + 1)) + 1);
  }
  const exact = exactDecimal(magnitude);
  for (let count = 1; ; count++) {
    const candidate = rounded(exact, count);
    if (Math.fround(Number(`0.${candidate.digits}e${candidate.point}`)) === magnitude) return candidate;
  }
}

const signedExponent = (exponent: number): string =>
  (exponent < 0 ? "-" : "+") + String(Math.abs(exponent)).padStart(2, "0");

const fractionPart = (digits: string, places: number): string => (places > 0 ? `.${digits.padEnd(places, "0")}` : "");

/** Shows every digit, and pads the fraction to `places`. */
function scientific({ digits, point }: Decimal, places: number): string {
  const fraction = fractionPart(digits.slice(1), Math.max(places, digits.length - 1));
  return `${digits[0] ?? "0"}${fraction}e${signedExponent(digits ? point - 1 : 0)}`;
}

/** Shows every digit, and pads the fraction to `places`. */
function positional({ digits, point }: Decimal, places: number): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, "0") : "0";
  const fraction = point > 0 ? digits.slice(point) : "0".repeat(-point) + digits;
  return whole + fractionPart(fraction, Math.max(places, fraction.length));
}

function formatMagnitude(magnitude: number, verb: "e" | "f" | "g", precision: number, bits: 32 | 64): string {
  const isShortest = precision < 0;
  const number = isShortest ? shortestDecimal(magnitude, bits) : exactDecimal(magnitude);
  const keep = (count: number) => (isShortest ? number : rounded(number, count));
  if (verb === "e") return scientific(keep(precision + 1), precision);
  if (verb === "f") return positional(keep(number.point + precision), precision);
  const significant = isShortest ? 6 : Math.max(precision, 1);
  const kept = keep(significant);
  return kept.point < -3 || kept.point > significant ? scientific(kept, 0) : positional(kept, 0);
}

/** Go's `strconv.FormatFloat`. A precision of -1 gives the fewest digits that read back as the same number. */
export function formatFloat(value: number, verb: "e" | "f" | "g", precision: number, bits: 32 | 64 = 64): string {
  const number = bits === 32 ? Math.fround(value) : value;
  if (!Number.isFinite(number)) return Number.isNaN(number) ? "NaN" : number > 0 ? "+Inf" : "-Inf";
  return (isNegative(number) ? "-" : "") + formatMagnitude(Math.abs(number), verb, precision, bits);
}

/** `%b` of a finite magnitude. */
export function formatBinaryFloat(magnitude: number): string {
  const { mantissa, exponent } = binaryParts(magnitude);
  return `${mantissa}p${exponent < 0 ? "" : "+"}${exponent}`;
}

/** `value` / 2^`shift`, with ties going to the even result. */
export function shiftRounding(value: bigint, shift: number): bigint {
  if (shift <= 0) return value << BigInt(-shift);
  const kept = value >> BigInt(shift);
  return BigInt.asUintN(shift, value) + (kept & 1n) > 1n << BigInt(shift - 1) ? kept + 1n : kept;
}

/** `%x` of a finite magnitude. */
export function formatHexFloat(magnitude: number, precision: number): string {
  if (magnitude === 0) return `0x0${fractionPart("", precision)}p+00`;
  const { mantissa, exponent } = binaryParts(magnitude);
  const topBit = mantissa.toString(2).length - 1;
  const places = precision < 0 ? FRACTION_BITS / 4 : Math.min(precision, FRACTION_BITS / 4);
  const hex = shiftRounding(mantissa, topBit - places * 4).toString(16);
  const fraction = hex.slice(1).replace(/0+$/, "");
  const carry = hex[0] === "2" ? 1 : 0;
  return `0x1${fractionPart(fraction, Math.max(precision, fraction.length))}p${signedExponent(exponent + topBit + carry)}`;
}
