import { checkListSize, spend } from "../../core/budget.ts";
import { fn, type FunctionTable, variadic } from "../gotemplate/function.ts";
import { Slice } from "../gotemplate/values.ts";

const ITEM_COST = 4;

/** From `start` up to, and not including, `stop`. Empty where the step leads away from it. */
function range(start: number, stop: number, step: number): bigint[] {
  const count = step === 0 ? 0 : Math.max(0, Math.ceil((stop - start) / step));
  checkListSize(count);
  spend(count * ITEM_COST);
  const items: bigint[] = [];
  for (let item = BigInt(start), stride = BigInt(step); items.length < count; item += stride) items.push(item);
  return items;
}

/** `seq LAST`, `seq FIRST LAST` or `seq FIRST STEP LAST`. */
function seq(numbers: readonly number[]): string {
  if (numbers.length === 0 || numbers.length > 3) return "";
  const first = numbers.length === 1 ? 1 : numbers[0]!;
  const last = numbers.at(-1)!;
  const direction = last < first ? -1 : 1;
  return range(first, last + direction, numbers.length === 3 ? numbers[1]! : direction).join(" ");
}

export const sequenceFunctions: FunctionTable = {
  until: fn(["int"], (count) => new Slice("[]int", range(0, count, Math.sign(count)))),
  untilStep: fn(["int", "int", "int"], (start, stop, step) => new Slice("[]int", range(start, stop, step))),
  seq: variadic([], "int", seq),
};
