import type { ValuePath } from "../../core/diagnostic.ts";
import type { Comparison, Visibility } from "../shape.ts";

// Rancher's conditions. One that is not understood hides nothing, as in Rancher.

const MAX_COMPARISONS = 256;
const TERM = /^(!{0,2})([\w."/[\]-]+) ?(?:(!=|==?) ?([^=()<>]*))?$/;

/** `a.b[0]."c.d"`, as a question names its value. */
export const variablePath = (variable: string): ValuePath =>
  Array.from(variable.matchAll(/"([^"]*)"|\[(\d+)\]|[^."[\]]+/g), (step) =>
    step[2] ? Number(step[2]) : (step[1] ?? step[0]),
  );

function comparisonOf(term: string, prefix: ValuePath): Comparison | undefined {
  const match = TERM.exec(term.trim().replace(/\s+/g, " "));
  if (!match) return undefined;
  const [, negation, variable = "", operator, operand = ""] = match;
  const path = [...prefix, ...variablePath(variable)];
  if (!operator) return { path, equals: "", isNegated: negation !== "!" };
  return negation ? undefined : { path, equals: operand.replace(/^(["'])(.*)\1$/, "$2"), isNegated: operator === "!=" };
}

/** `a=x&&b!=y||c=`, and the same in the newer spelling: `a == "x" && b != "y" || !c`. */
export function readCondition(text: string | undefined, prefix: ValuePath): Visibility | undefined {
  const anyOf = text?.split("||").map((all) => all.split("&&").map((term) => comparisonOf(term, prefix)));
  return anyOf?.every((all): all is Comparison[] => !all.includes(undefined)) ? anyOf : undefined;
}

export function bothHold(a: Visibility | undefined, b: Visibility | undefined): Visibility | undefined {
  if (!a || !b) return a ?? b;
  const size = a.flat().length * b.length + b.flat().length * a.length;
  return size > MAX_COMPARISONS ? undefined : a.flatMap((first) => b.map((second) => [...first, ...second]));
}
