import type { Comparison, Visibility } from "./shape.ts";
import { isCollection, valueAt, type Value } from "./value.ts";

/** As loose as Rancher's: 3 equals "3", and the empty text stands for whatever is unset, false or zero. */
function matches(value: Value | undefined, equals: Comparison["equals"]): boolean {
  if (equals === "") return !value;
  return !isCollection(value) && String(value ?? null) === String(equals);
}

/** `values` are the whole of them, with the chart's defaults. */
export const isVisible = (visibleIf: Visibility | undefined, values: Value): boolean =>
  visibleIf?.some((all) =>
    all.every(({ path, equals, isNegated }) => matches(valueAt(values, path), equals) !== isNegated),
  ) ?? true;
