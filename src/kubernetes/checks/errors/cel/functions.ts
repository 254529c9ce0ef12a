import { spend, spendOnBytes } from "../../../../core/budget.ts";
import { type ByteString, decodeUtf8 } from "../../../../core/bytes.ts";
import { patternFault } from "../../../../engine/helm/schema/formats.ts";
import { compilePattern } from "../../../../engine/sprig/regex/pattern.ts";
import { Duration } from "../../../../engine/sprig/time/duration.ts";
import { durationOf, equals, EvaluationFault, isNumeric, Optional, Unordered, unsupported } from "./values.ts";
import type { Value } from "./values.ts";

/** A method gets its receiver first. */
type Operation = (...operands: Value[]) => Value;

function text(value: Value): ByteString {
  if (typeof value !== "string") return unsupported();
  spendOnBytes(value.length);
  return value;
}

export const truth = (value: Value): boolean => (typeof value === "boolean" ? value : unsupported());

const optional = (value: Value): Optional => (value instanceof Optional ? value : unsupported());

export function fail(cause: string): never {
  throw new EvaluationFault(cause);
}

/** Below zero if `a` comes first. */
function order(a: Value, b: Value): number {
  if (a instanceof Duration && b instanceof Duration) return order(a.value, b.value);
  const [left, right] = isNumeric(a) && isNumeric(b) ? [a, b] : [text(a), text(b)];
  return Number(left > right) - Number(left < right);
}

const int64 = (value: bigint): bigint => (BigInt.asIntN(64, value) === value ? value : fail("a number overflows"));

const arithmetic =
  (ints: (a: bigint, b: bigint) => bigint, doubles: (a: number, b: number) => number = unsupported): Operation =>
  (a, b) => {
    if (typeof a === "bigint" && typeof b === "bigint") return int64(ints(a, b));
    return typeof a === "number" && typeof b === "number" ? doubles(a, b) : unsupported();
  };

const divisor = (value: bigint): bigint => value || fail("it divides by zero");

const add = arithmetic(
  (a, b) => a + b,
  (a, b) => a + b,
);

function plus(a: Value, b: Value): Value {
  if (typeof a === "string") return text(a) + text(b);
  if (!Array.isArray(a) || !Array.isArray(b) || a instanceof Unordered) return add(a, b);
  spend(a.length + b.length);
  return [...a, ...b];
}

function size(value: Value): bigint {
  if (value instanceof Map) return BigInt(value.size);
  return BigInt((Array.isArray(value) ? value : Array.from(decodeUtf8(text(value)))).length);
}

/** Go's reader of URLs decides the odd cases. */
function isUrl(value: Value): boolean {
  if (/^[a-z]+:\/\/[a-z\d.-]+(?::\d+)?(?:\/[\w./-]*)?$/i.test(text(value))) return true;
  return /^[/*]|:/.test(text(value)) && unsupported();
}

export const TYPE_NAMES = { bigint: "int", number: "double", string: "string", boolean: "bool" } as const;

/** Operators, functions and methods, by their name and how many operands they take. */
export const OPERATIONS = new Map<string, Operation>(
  Object.entries({
    "==/2": equals,
    "!=/2": (a, b) => !equals(a, b),
    "</2": (a, b) => order(a, b) < 0,
    "<=/2": (a, b) => order(a, b) <= 0,
    ">/2": (a, b) => order(a, b) > 0,
    ">=/2": (a, b) => order(a, b) >= 0,
    "in/2": (item, all) =>
      all instanceof Map
        ? all.has(text(item))
        : Array.isArray(all)
          ? all.some((each) => equals(item, each))
          : unsupported(),
    "!_/1": (a) => !truth(a),
    "-_/1": (a) => (isNumeric(a) ? -a : unsupported()),
    "+/2": plus,
    "-/2": arithmetic(
      (a, b) => a - b,
      (a, b) => a - b,
    ),
    "*/2": arithmetic(
      (a, b) => a * b,
      (a, b) => a * b,
    ),
    "//2": arithmetic(
      (a, b) => a / divisor(b),
      (a, b) => a / b,
    ),
    "%/2": arithmetic((a, b) => a % divisor(b)),
    "size/1": size,
    "type/1": (a) => (typeof a === "object" ? unsupported() : TYPE_NAMES[typeof a as keyof typeof TYPE_NAMES]),
    "int/1": (a) => (typeof a === "bigint" ? a : /^-?\d{1,18}$/.test(text(a)) ? BigInt(text(a)) : unsupported()),
    "double/1": (a) => (isNumeric(a) ? Number(a) : unsupported()),
    "string/1": (a) => (typeof a === "bigint" || typeof a === "boolean" ? String(a) : text(a)),
    "duration/1": (a) => (a instanceof Duration ? a : durationOf(text(a))),
    "contains/2": (a, b) => text(a).includes(text(b)),
    "startsWith/2": (a, b) => text(a).startsWith(text(b)),
    "endsWith/2": (a, b) => text(a).endsWith(text(b)),
    "matches/2": (a, b) => (patternFault(text(b)) ? unsupported() : compilePattern(text(b)).test(text(a))),
    "lowerAscii/1": (a) => text(a).replace(/[A-Z]+/g, (letters) => letters.toLowerCase()),
    "split/2": (a, b) => text(a).split(text(b) || unsupported()),
    "isURL/1": isUrl,
    "hasValue/1": (a) => optional(a).value !== undefined,
    "value/1": (a) => optional(a).value ?? fail("an optional has no value"),
    "orValue/2": (a, b) => optional(a).value ?? b,
  } satisfies Record<string, Operation>),
);
