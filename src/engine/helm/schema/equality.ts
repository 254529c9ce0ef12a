import Big from "big.js";
import { spend, spendOnBytes, visit } from "../../../core/budget.ts";
import { type Data, isDataList, isDataMap } from "../../../core/data.ts";

export type Numeric = number | bigint;

export const isNumeric = (value: unknown): value is Numeric => typeof value === "number" || typeof value === "bigint";

export const isInteger = (value: unknown): value is Numeric => typeof value === "bigint" || Number.isInteger(value);

/** Helm takes a float to be exactly the shortest decimal that prints it, so 0.3 is a multiple of 0.1. */
function decimal(number: Numeric): Big {
  spend(40);
  return new Big(String(number).replace("Infinity", "1e309"));
}

export const compareNumbers = (a: Numeric, b: Numeric): number =>
  typeof a === typeof b ? Number(a > b) - Number(a < b) : decimal(a).cmp(decimal(b));

export function isMultiple(number: Numeric, factor: Numeric): boolean {
  const dividend = decimal(number);
  const divisor = decimal(factor);
  spend(Math.abs(dividend.e - divisor.e) * divisor.c.length * 4);
  return dividend.mod(divisor).eq(0);
}

/** Equal for values that JSON Schema calls equal. */
export function fingerprint(value: Data, depth = 0): string {
  visit(depth);
  if (typeof value === "bigint") return decimal(value).toString();
  if (typeof value === "string") {
    spendOnBytes(value.length);
    return `"${value.length}:${value}`;
  }
  if (isDataList(value)) return `[${value.map((item) => fingerprint(item, depth + 1)).join()}]`;
  if (!isDataMap(value)) return String(value);
  const keys = [...value.keys()].sort();
  return `{${keys.map((key) => fingerprint(key) + "=" + fingerprint(value.get(key)!, depth + 1)).join()}}`;
}

const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,4})?$/i;

/** Helm's validator takes a number to equal a string that spells it, but only with the number on the left. */
export function equalsLoosely(left: Data, right: Data, depth = 0): boolean {
  visit(depth);
  if (isNumeric(left)) {
    const isSpelled = typeof right === "string" && right.length < 400 && DECIMAL.test(right);
    return isSpelled ? decimal(left).eq(right.replace("+", "")) : isNumeric(right) && compareNumbers(left, right) === 0;
  }
  const same = (item: Data, other: Data | undefined) => other !== undefined && equalsLoosely(item, other, depth + 1);
  if (isDataList(left))
    return isDataList(right) && left.length === right.length && left.every((item, i) => same(item, right[i]));
  if (!isDataMap(left)) return left === right;
  return isDataMap(right) && left.size === right.size && [...left].every(([key, item]) => same(item, right.get(key)));
}

/** Longer lists are compared by hashes, which tell a number from a string. */
const MOST_COMPARED_IN_PAIRS = 20;

/** The indexes of the first item that repeats an earlier one, and of that one. */
export function findRepeat(items: readonly Data[]): { first: number; again: number } | undefined {
  const seen = new Map<string, number>();
  for (let again = 0; again < items.length; again++) {
    const print = fingerprint(items[again]!);
    const first =
      items.length > MOST_COMPARED_IN_PAIRS
        ? (seen.get(print) ?? -1)
        : items.slice(0, again).findIndex((earlier) => equalsLoosely(items[again]!, earlier));
    if (first !== -1) return { first, again };
    seen.set(print, again);
  }
  return undefined;
}
