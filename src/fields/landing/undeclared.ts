import { visit } from "../../core/budget.ts";
import type { ValuePath } from "../../core/diagnostic.ts";
import type { ValueUse } from "../../engine/destinations.ts";
import { NO_HELP } from "../help.ts";
import { childName, pathName } from "../path.ts";
import type { Field, FieldTree } from "../tree.ts";
import { childOf, isMap, type Value, valueAt } from "../value.ts";

/** The tree's fields, with an unset one for each value that templates read and no file declares. */
export function withUndeclaredReads(tree: FieldTree, values: ValueUse): Map<string, Field> {
  const fields = new Map(tree.fields);

  function add(name: string, value: Value | undefined, use: ValueUse, depth: number): void {
    visit(depth);
    // Any key may go into a map that is printed whole, so a few that a template also looks at are nothing special.
    const isFree = use.destinations.some(({ as }) => as === "tree");
    if (value !== undefined && !isMap(value)) return;
    const field = fields.get(name);
    const unsetKeys = new Set(field?.unsetKeys);
    use.children.forEach((child, key) => {
      // A subchart's globals are set at the top.
      if (!key || (depth > 0 && fields.get(childName(name, key))?.scope === "global")) return;
      if (childOf(value, key) === undefined) {
        if (isFree) return;
        unsetKeys.add(key);
      }
      add(childName(name, key), childOf(value, key), child, depth + 1);
    });
    if (unsetKeys.size > 0) fields.set(name, { help: NO_HELP, ...field, unsetKeys: [...unsetKeys] });
  }
  add("", tree.defaults, values, 0);
  return fields;
}

export const hasField = ({ defaults, fields }: FieldTree, path: ValuePath): boolean =>
  valueAt(defaults, path) !== undefined ||
  (fields.get(pathName(path.slice(0, -1)))?.unsetKeys?.includes(String(path.at(-1))) ?? false);
