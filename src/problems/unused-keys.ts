import type { Diagnostic, ValuePath } from "../core/diagnostic.ts";
import type { UnusedKey } from "../engine/usage.ts";
import { pathName } from "../fields/path.ts";
import { isMap, valueAt, type ValueMap } from "../fields/value.ts";
import type { Fix } from "./fix.ts";

/** `values` are those of the file that has the key. With several fixes, they are equally likely. */
export function unusedKeyWarning(
  { path, location, reason, fix }: UnusedKey,
  values: ValueMap | undefined,
): Diagnostic & { fixes: Fix[] } {
  const labelFor = (to: ValuePath) => {
    const there = valueAt(values, to);
    if (there !== undefined)
      return `${isMap(there) && isMap(valueAt(values, path)) ? "Merge into" : "Replace"} ${pathName(to)}`;
    const isSibling = pathName(to.slice(0, -1)) === pathName(path.slice(0, -1));
    return isSibling ? `Rename to ${pathName(to.slice(-1))}` : `Move to ${pathName(to)}`;
  };
  const targets = fix ? [fix.path, ...fix.rivals] : [];
  const finding =
    reason === "declared"
      ? `${pathName(path)} is declared, but no template reads it.`
      : `No template reads ${pathName(path)}.`;
  const guess = targets.map(pathName).join(" or ");
  return {
    severity: "warning",
    code: "values",
    message: fix ? `${finding} Did you mean ${guess}?` : finding,
    location,
    valuePath: path,
    fixes: targets.map((to) => ({ layer: location.layer ?? 0, from: path, to, label: labelFor(to) })),
  };
}
