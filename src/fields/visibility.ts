import type { Visibility } from "./shape.ts";
import { valueAt, type Value } from "./value.ts";

export const isVisible = (visibleIf: Visibility | undefined, values: Value): boolean =>
  visibleIf?.some((all) =>
    all.every(({ path, equals, isNegated }) => (valueAt(values, path) === equals) !== isNegated),
  ) ?? true;
