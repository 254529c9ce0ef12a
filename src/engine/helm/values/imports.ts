import { visit } from "../../../core/budget.ts";
import type { DataMap } from "../../../core/data.ts";
import { Dict, toData } from "../../gotemplate/values.ts";
import type { Dependency } from "../chart/metadata.ts";
import { coalesce, type DefaultsTree } from "./coalesce.ts";
import { tableAt } from "./paths.ts";
import { mergeTables, NO_VALUES } from "./tables.ts";

/** Shares the maps that it takes, as Helm does: a later import to the same place also lands in the earlier source. */
function adopt(target: Dict, source: Dict, depth: number): void {
  visit(depth);
  for (const key of source.keys()) {
    const mine = target.get(key);
    const theirs = source.get(key)!;
    if (mine === undefined) target.set(key, theirs);
    else if (mine instanceof Dict && theirs instanceof Dict) adopt(mine, theirs, depth + 1);
  }
}

/**
 * The defaults of a chart that has dependencies. They take in those of all its subcharts, whether or not it imports
 * anything, which decides what a null can delete.
 */
export function withImports(tree: DefaultsTree, dependencies: readonly Dependency[]): DataMap {
  const values = coalesce(tree, NO_VALUES, "keep");
  const imported = new Dict();
  for (const { name, imports } of dependencies) {
    for (const { child, parent } of imports) {
      const table = tableAt(values, `${name}.${child}`);
      if (!table) continue;
      const keys = parent === "." ? [] : parent.split(".");
      adopt(
        imported,
        keys.reduceRight((inner, key) => new Dict(new Map([[key, inner]])), table),
        0,
      );
    }
  }
  return mergeTables(toData(imported) as DataMap, toData(values) as DataMap);
}
