import { lazy } from "../../core/lazy.ts";
import { fn, type FunctionTable, type TemplateFunction, variadic } from "../gotemplate/function.ts";
import { CallError, int64, type List, type Value } from "../gotemplate/values.ts";
import { toFloat, toInteger } from "./conversions.ts";
import type { Operation } from "./decimals.ts";

const decimals = lazy(() => import("./decimals.ts"));

function foldIntegers(first: Value, others: List, combine: (a: bigint, b: bigint) => bigint): Value {
  let result = toInteger(first);
  for (let i = 0; i < others.length; i++) result = BigInt.asIntN(64, combine(result, toInteger(others[i]!)));
  return int64(result);
}

const overIntegers = (combine: (a: bigint, b: bigint) => bigint): TemplateFunction =>
  variadic(["any"], "any", (first, others) => foldIntegers(first, others, combine));

const overFloats = (combine: (a: number, b: number) => number): TemplateFunction =>
  variadic(["any"], "any", (first, others) => others.map(toFloat).reduce((a, b) => combine(a, b), toFloat(first)));

const foldDecimals = (operation: Operation, first: Value, others: List): number =>
  decimals().calculate(operation, toFloat(first), others.map(toFloat));

const overDecimals = (operation: Operation): TemplateFunction =>
  variadic(["any"], "any", (first, others) => foldDecimals(operation, first, others));

function toDivisor(value: Value): bigint {
  const divisor = toInteger(value);
  if (divisor === 0n) throw new CallError("runtime error: integer divide by zero");
  return divisor;
}

/** By repeated squaring, as Go does: from 10^23 on, its roundings are not those of `10 ** exponent`. */
function powerOfTen(exponent: number): number {
  let fives = 1;
  for (let rest = Math.abs(exponent), square = 5; rest > 0; rest = Math.floor(rest / 2), square *= square) {
    if (rest % 2 === 1) fives *= square;
  }
  return (exponent < 0 ? 1 / fives : fives) * 2 ** exponent;
}

function round(value: Value, places: number, thresholds: readonly number[]): number {
  const scale = powerOfTen(places);
  const scaled = toFloat(value) * scale;
  return (scaled % 1 >= (thresholds[0] ?? 0.5) ? Math.ceil(scaled) : Math.floor(scaled)) / scale;
}

const max = overIntegers((a, b) => (b > a ? b : a));

export const arithmeticFunctions: FunctionTable = {
  add: variadic([], "any", (terms) => foldIntegers(0n, terms, (a, b) => a + b)),
  add1: fn(["any"], (value) => int64(toInteger(value) + 1n)),
  sub: fn(["any", "any"], (a, b) => int64(toInteger(a) - toInteger(b))),
  mul: overIntegers((a, b) => a * b),
  div: fn(["any", "any"], (a, b) => int64(toInteger(a) / toDivisor(b))),
  mod: fn(["any", "any"], (a, b) => int64(toInteger(a) % toDivisor(b))),
  max,
  biggest: max,
  min: overIntegers((a, b) => (b < a ? b : a)),
  // In Go, an infinity wins even over NaN.
  maxf: overFloats((a, b) => (a === Infinity || b === Infinity ? Infinity : Math.max(a, b))),
  minf: overFloats((a, b) => (a === -Infinity || b === -Infinity ? -Infinity : Math.min(a, b))),
  floor: fn(["any"], (value) => Math.floor(toFloat(value))),
  ceil: fn(["any"], (value) => Math.ceil(toFloat(value))),
  round: variadic(["any", "int"], "float64", round),
  addf: variadic([], "any", (terms) => foldDecimals("plus", 0, terms)),
  add1f: fn(["any"], (value) => foldDecimals("plus", value, [1])),
  subf: overDecimals("minus"),
  mulf: overDecimals("times"),
  divf: overDecimals("div"),
};
