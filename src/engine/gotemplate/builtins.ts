import { fn, type FunctionTable, variadic } from "./function.ts";
import { printingBuiltins } from "./printing.ts";
import { deepEqual, entriesOf, integerOf, isNil, isTrue, itemsOf, kindName, lengthOf, typeName } from "./reflect.ts";
import { Bytes, CallError, Complex, Integer, Struct, TypedMap, type Value } from "./values.ts";

type Scalar = boolean | number | bigint | string;

/** Integers of all sizes compare with each other. */
const scalarOf = (value: Value): Scalar | undefined => (typeof value === "object" ? integerOf(value) : value);

function incompatible(a: Value, b: Value): CallError {
  const mixesNumbers = [a, b].every((value) => typeof value === "number" || integerOf(value) !== undefined);
  const hint = mixesNumbers ? " (numbers in values files are floats; convert with int or float64)" : "";
  return new CallError(`incompatible types for comparison: ${typeName(a)} and ${typeName(b)}${hint}`);
}

function equal(a: Value, b: Value): boolean {
  if (a === null || b === null) return isNil(a) && isNil(b);
  const left = scalarOf(a);
  const right = scalarOf(b);
  if (typeof left !== typeof right || kindFamily(a, left) !== kindFamily(b, right)) throw incompatible(a, b);
  if (left !== undefined) return left === right;
  if (a instanceof Complex) return deepEqual(a, b);
  if (isNil(a) || isNil(b)) return isNil(a) && isNil(b);
  if (!(b instanceof Struct)) throw new CallError(`non-comparable type ${typeName(b)}`);
  return b.kind === "ptr" ? a === b : deepEqual(a, b);
}

const kindFamily = (value: Value, scalar: Scalar | undefined): string => (scalar === undefined ? kindName(value) : "");

function less(a: Value, b: Value): boolean {
  const left = scalarOf(a);
  const right = scalarOf(b);
  if (left !== undefined && right !== undefined && typeof left !== typeof right) throw incompatible(a, b);
  if (left === undefined || right === undefined || typeof left === "boolean") {
    const culprit = right === undefined ? b : a;
    throw new CallError(
      `invalid type for comparison: ${culprit === null ? "the value is not set" : typeName(culprit)}`,
    );
  }
  return left < right;
}

const lessOrEqual = (a: Value, b: Value): boolean => less(a, b) || equal(a, b);

function indexOnce(container: Value, key: Value): Value {
  if (container === null) throw new CallError("index of nil pointer: the value is not set");
  const entries = entriesOf(container);
  if (entries) {
    if (typeof key !== "string") throw new CallError(`value has type ${typeName(key)}; should be string`);
    return entries.get(key) ?? (container instanceof TypedMap ? container.zero : null);
  }
  const length = lengthOf(container);
  if (length === undefined) throw new CallError(`can't index item of type ${typeName(container)}`);
  const position = integerOf(key);
  if (position === undefined) throw new CallError(`cannot index slice/array with type ${typeName(key)}`);
  if (position < 0 || position >= length) throw new CallError(`index out of range: ${position}`);
  const text = container instanceof Bytes ? container.text : container;
  if (typeof text === "string") return new Integer(BigInt(text.charCodeAt(Number(position))), "uint8");
  return itemsOf(container)![Number(position)]!;
}

function fail(message: string): never {
  throw new CallError(message);
}

/** The evaluator runs these itself, so only their signatures count. */
export const runByEvaluator = (): never => {
  throw new TypeError("the evaluator runs this function itself");
};

/** `slice` is absent, since Sprig's hides it. */
export const builtins: FunctionTable = {
  ...printingBuiltins,
  and: variadic(["any"], "any", runByEvaluator),
  or: variadic(["any"], "any", runByEvaluator),
  not: fn(["any"], (value) => !isTrue(value)),
  eq: variadic(["any"], "any", (a, others) =>
    others.length > 0 ? others.some((b) => equal(a, b)) : fail("missing argument for comparison"),
  ),
  ne: fn(["any", "any"], (a, b) => !equal(a, b)),
  lt: fn(["any", "any"], less),
  le: fn(["any", "any"], lessOrEqual),
  gt: fn(["any", "any"], (a, b) => !lessOrEqual(a, b)),
  ge: fn(["any", "any"], (a, b) => !less(a, b)),
  len: fn(["any"], (value) =>
    BigInt(
      lengthOf(value) ??
        fail(value === null ? "len of nil pointer: the value is not set" : `len of type ${typeName(value)}`),
    ),
  ),
  index: variadic(["any"], "any", (container, keys) =>
    container === null ? fail("index of untyped nil: the value is not set") : keys.reduce<Value>(indexOnce, container),
  ),
  // No value that a chart can make is a function.
  call: variadic(["any"], "any", (callee) =>
    fail(callee === null ? "call of nil" : `non-function of type ${typeName(callee)}`),
  ),
};
