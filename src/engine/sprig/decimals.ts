import Big from "big.js";
import { spend } from "../../core/budget.ts";
import { formatValue } from "../gotemplate/fmt/format.ts";
import { CallError } from "../gotemplate/values.ts";

export type Operation = "plus" | "minus" | "times" | "div";

const Decimal = Big();
Decimal.DP = 16;

function toDecimal(value: number): Big {
  if (!Number.isFinite(value)) throw new CallError(`Cannot create a Decimal from ${formatValue(value)}`);
  return new Decimal(value);
}

const widthOf = (decimal: Big): number => decimal.c.length + Math.abs(decimal.e);

/** Exact on the numbers as they print, except that each quotient keeps 16 places. */
export function calculate(operation: Operation, first: number, others: readonly number[]): number {
  let result = toDecimal(first);
  for (const other of others) {
    if (operation === "div" && other === 0) throw new CallError("decimal division by 0");
    const operand = toDecimal(other);
    spend((widthOf(result) + widthOf(operand) + Decimal.DP) * operand.c.length);
    result = result[operation](operand);
  }
  return result.eq(0) ? 0 : result.toNumber();
}
