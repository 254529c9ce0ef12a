import { checkListSize, checkStringSize, spend, spendOnBytes } from "../../core/budget.ts";
import { compare, contains, equals } from "./comparing.ts";
import { PythonError } from "./errors.ts";
import { percentFormat } from "./formatting.ts";
import { bitLength, checkIntSize, magnitude, toFloat, zeroLike } from "./numbers.ts";
import { repeat } from "./strings.ts";
import {
  defined,
  isNumeric,
  isTruthy,
  literal,
  LITERALS,
  PythonObject,
  sequenceOf,
  Tuple,
  typeName,
  type Value,
} from "./values.ts";

const SMALL = 1n << 64n;

function integerArithmetic(operator: string, left: bigint, right: bigint): Value {
  if (magnitude(left) > SMALL || magnitude(right) > SMALL) checkIntSize(bitLength(left) + bitLength(right));
  if (operator === "+") return left + right;
  if (operator === "-") return left - right;
  if (operator === "*") return left * right;
  if (operator === "**" && right >= 0n) {
    if (magnitude(left) <= 1n) return right === 0n ? 1n : left ** (2n - (right % 2n));
    checkIntSize((bitLength(left) - 1) * Number(right));
    return left ** right;
  }
  if (operator === "/" && right !== 0n) return divide(left, right);
  if (operator === "**" || right === 0n) return floatArithmetic(operator, toFloat(left), toFloat(right));
  const remainder = ((left % right) + right) % right;
  return operator === "%" ? remainder : (left - remainder) / right;
}

/** Rounds once, where converting each side first would round three times. */
function divide(left: bigint, right: bigint): number {
  if (Number.isSafeInteger(Number(left)) && Number.isSafeInteger(Number(right))) return Number(left) / Number(right);
  const shift = Math.max(0, 66 + bitLength(right) - bitLength(left));
  const scaled = magnitude(left) << BigInt(shift);
  const quotient = (scaled / magnitude(right)) | (scaled % right === 0n ? 0n : 1n);
  return (toFloat(quotient) / 2 ** shift) * (left < 0n === right < 0n ? 1 : -1);
}

function power(base: number, exponent: number): number {
  if (base === 0 && exponent < 0) throw new PythonError("zero to a negative power");
  if (base === 1) return 1;
  // A whole power of ten is read exactly, and `**` can be off by one place.
  const result = base === 10 && Number.isSafeInteger(exponent) ? Number(`1e${exponent}`) : base ** exponent;
  if (Number.isFinite(result) || !Number.isFinite(base) || !Number.isFinite(exponent)) return result;
  throw new PythonError(Number.isNaN(result) ? "complex numbers are not supported" : "Numerical result out of range");
}

function floatArithmetic(operator: string, left: number, right: number): number {
  if (operator === "+") return left + right;
  if (operator === "-") return left - right;
  if (operator === "*") return left * right;
  if (operator === "**") return power(left, right);
  if (right === 0) throw new PythonError("division by zero");
  if (operator === "/") return left / right;
  const toward = left % right;
  const wraps = toward !== 0 && toward < 0 !== right < 0;
  if (operator === "%") return wraps ? toward + right : toward === 0 ? zeroLike(right) : toward;
  const quotient = Math.round((left - toward) / right) - Number(wraps);
  return quotient === 0 ? zeroLike(left / right) : quotient;
}

function sequenceLike(items: Value[], ...operands: Value[]): Value {
  if (!Array.isArray(operands[0])) return new Tuple(items);
  return operands.every((operand) => LITERALS.has(operand as object)) ? literal(items) : items;
}

function concatenate(left: Value, right: Value): Value | undefined {
  if (typeof left === "string" && typeof right === "string") {
    checkStringSize(left.length + right.length);
    spendOnBytes(left.length + right.length);
    return left + right;
  }
  const [first, second] = [sequenceOf(left), sequenceOf(right)];
  if (!first || !second || Array.isArray(left) !== Array.isArray(right)) return undefined;
  checkListSize(first.length + second.length);
  spend((first.length + second.length) >> 1);
  return sequenceLike(first.concat(second), left, right);
}

function repeated(value: Value, times: Value): Value | undefined {
  if (typeof times !== "bigint" && typeof times !== "boolean") return undefined;
  if (typeof value === "string") return repeat(value, Number(times));
  const items = sequenceOf(value);
  if (!items) return undefined;
  const length = items.length && items.length * Math.max(Number(times), 0);
  checkListSize(length);
  spend(length);
  const all = Array.from({ length }, (_, index) => items[index % items.length]!);
  return sequenceLike(all, value);
}

/** Python's `+`, `-`, `*`, `/`, `//`, `%` and `**`. */
export function operate(operator: string, left: Value, right: Value): Value {
  if (isNumeric(left) && isNumeric(right)) {
    return typeof left === "number" || typeof right === "number"
      ? floatArithmetic(operator, toFloat(left), toFloat(right))
      : integerArithmetic(operator, BigInt(left), BigInt(right));
  }
  if (operator === "%" && typeof left === "string") return percentFormat(left, right);
  const result =
    (operator === "+" ? concatenate(left, right) : undefined) ??
    (operator === "*" ? (repeated(left, right) ?? repeated(right, left)) : undefined) ??
    (left instanceof PythonObject ? left.operate(operator, right, false) : undefined) ??
    (right instanceof PythonObject ? right.operate(operator, left, true) : undefined);
  if (result !== undefined) return result;
  const types = `'${typeName(defined(left))}' and '${typeName(defined(right))}'`;
  throw new PythonError(`unsupported operand type(s) for ${operator}: ${types}`);
}

export function operateUnary(operator: string, operand: Value): Value {
  if (operator === "not") return !isTruthy(operand);
  if (!isNumeric(operand))
    throw new PythonError(`bad operand type for unary ${operator}: '${typeName(defined(operand))}'`);
  const number = typeof operand === "boolean" ? BigInt(operand) : operand;
  return operator === "-" ? -number : number;
}

/** Python's `==`, `!=`, `<`, `<=`, `>`, `>=`, `in` and `not in`. */
export function holds(operator: string, left: Value, right: Value): boolean {
  if (operator === "==" || operator === "!=") return equals(left, right) === (operator === "==");
  if (operator === "in" || operator === "not in") return contains(right, left) === (operator === "in");
  const order = compare(left, right, operator);
  return order === 0 ? operator.endsWith("=") : operator.startsWith("<") ? order < 0 : order > 0;
}
