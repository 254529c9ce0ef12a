import { fn, type FunctionTable, variadic } from "../gotemplate/function.ts";
import { isTrue } from "../gotemplate/reflect.ts";

export const defaultFunctions: FunctionTable = {
  default: variadic(["any"], "any", (fallback, given) => (isTrue(given[0]) ? given[0]! : fallback)),
  empty: fn(["any"], (value) => !isTrue(value)),
  coalesce: variadic([], "any", (values) => values.find(isTrue) ?? null),
  all: variadic([], "any", (values) => values.every(isTrue)),
  any: variadic([], "any", (values) => values.some(isTrue)),
  ternary: fn(["any", "any", "bool"], (ifTrue, ifFalse, condition) => (condition ? ifTrue : ifFalse)),
};
