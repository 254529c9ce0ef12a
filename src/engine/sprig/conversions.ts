import { spend } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { formatValue } from "../gotemplate/fmt/format.ts";
import { parseFloat64, parseInteger } from "../gotemplate/fmt/numbers.ts";
import { fn, type FunctionTable } from "../gotemplate/function.ts";
import { itemsOf } from "../gotemplate/reflect.ts";
import { Bytes, int64, Integer, Slice, stringSlice, type Value } from "../gotemplate/values.ts";

const MIN_INT = -(2n ** 63n);
const MAX_INT = 2n ** 63n - 1n;
const ITEM_COST = 6;

export const toText = (value: Value): ByteString =>
  typeof value === "string" ? value : value instanceof Bytes ? value.text : formatValue(value);

/** The text of each item that is not nil. Anything but a list counts as a list of one. */
export function textsOf(value: Value): ByteString[] {
  const items = itemsOf(value) ?? [value];
  spend(items.length * ITEM_COST);
  return items.filter((item) => item !== null).map(toText);
}

/** A `[]string` stays the very same slice. */
export const toStringSlice = (value: Value): Slice =>
  value instanceof Slice && value.typeName === "[]string" ? value : stringSlice(textsOf(value));

const inRangeOrZero = (value: bigint | undefined): bigint =>
  value !== undefined && value >= MIN_INT && value <= MAX_INT ? value : 0n;

/** Of the named integer types, such as a duration, Sprig converts only these. */
const isConvertible = (value: Value): value is Integer =>
  value instanceof Integer && [value.kind, "time.Month", "time.Weekday"].includes(value.typeName);

/** What cannot be converted is 0. A float out of range gives the least integer, as it does on x86-64. */
export function toInteger(value: Value): bigint {
  if (typeof value === "bigint") return value;
  if (typeof value === "number") return Math.abs(value) < 2 ** 63 ? BigInt(Math.trunc(value)) : MIN_INT;
  if (typeof value === "string") return inRangeOrZero(parseInteger(value.replace(/\.0+\.*$/, ""), 0));
  if (isConvertible(value)) return BigInt.asIntN(64, value.value);
  return value === true ? 1n : 0n;
}

/** What cannot be converted is 0. */
export function toFloat(value: Value): number {
  if (typeof value === "number") return value;
  if (typeof value === "string") return parseFloat64(value) ?? 0;
  return Number(isConvertible(value) ? value.value : toInteger(value));
}

/** Go stops reading once the digits overflow 64 bits, so it never sees what follows them. */
function atoi(text: ByteString): bigint {
  const digits = /^[+-]?\d+/.exec(text)?.[0] ?? "";
  const value = parseInteger(digits, 10) ?? 0n;
  if (digits !== text && value > -(2n ** 64n) && value < 2n ** 64n) return 0n;
  return value < MIN_INT ? MIN_INT : value > MAX_INT ? MAX_INT : value;
}

export const conversionFunctions: FunctionTable = {
  toString: fn(["any"], toText),
  toStrings: fn(["any"], toStringSlice),
  atoi: fn(["string"], atoi),
  int: fn(["any"], toInteger),
  int64: fn(["any"], (value) => int64(toInteger(value))),
  float64: fn(["any"], toFloat),
  toDecimal: fn(["any"], (value) => int64(inRangeOrZero(parseInteger(formatValue(value), 8)))),
};
