import { visit } from "../../../core/budget.ts";
import type { DataMap } from "../../../core/data.ts";
import { Dict, toData } from "../../gotemplate/values.ts";
import type { Behaviours } from "../behaviours.ts";
import type { Dependency } from "../chart/metadata.ts";
import { coalesce, type DefaultsTree } from "./coalesce.ts";
import { tableAt } from "./paths.ts";
import { NO_VALUES } from "./tables.ts";

/** Shares the maps that it takes, as Helm does: a later import to the same place also lands in the earlier source. */
function adopt(target: Dict, source: Dict, behaviours: Behaviours, depth = 0): void {
  visit(depth);
  if (behaviours.nullsReachImports) {
    for (const key of target.keys()) if (target.get(key) === null) source.set(key, null);
  }
  for (const key of source.keys()) {
    const mine = target.get(key);
    const theirs = source.get(key)!;
    if (mine === undefined) target.set(key, theirs);
    else if (mine instanceof Dict && theirs instanceof Dict) adopt(mine, theirs, behaviours, depth + 1);
  }
}

const nestedUnder = (path: string, table: Dict): Dict =>
  path === "." ? table : path.split(".").reduceRight((inner, key) => new Dict(new Map([[key, inner]])), table);

/**
 * The defaults of a chart that has dependencies. They take in those of all its subcharts, whether or not it imports
 * anything, which decides what a null can delete.
 */
export function withImports(tree: DefaultsTree, dependencies: readonly Dependency[], behaviours: Behaviours): DataMap {
  const values = coalesce(tree, NO_VALUES, "keep");
  const imported = new Dict();
  for (const { name, imports } of dependencies) {
    for (const { child, parent } of imports) {
      const table = tableAt(values, `${name}.${child}`);
      if (table) adopt(imported, nestedUnder(parent, table.size > 0 ? table : new Dict()), behaviours);
    }
  }
  const unshared = Dict.copyOf(toData(values) as DataMap);
  if (imported.size > 0) adopt(unshared, imported, behaviours);
  return toData(unshared) as DataMap;
}
