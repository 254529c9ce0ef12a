import { withBudget } from "../../core/budget.ts";
import type { Destinations } from "../../engine/destinations.ts";
import { Catalogue } from "../../kubernetes/schemas/catalogue.ts";
import { mergeShapes } from "../merge-shapes.ts";
import type { FieldTree } from "../tree.ts";
import { ApiShapes } from "./api-shapes.ts";
import { essentialsOf } from "./essentials.ts";
import { ShapeFinder } from "./shapes.ts";
import { hasField, withUndeclaredReads } from "./undeclared.ts";

/** Adds what follows from where values land, beneath what the chart's author says. Rejects at a limit. */
export async function enrichFieldTree(declared: FieldTree, { values, definitions }: Destinations): Promise<FieldTree> {
  const finder = new ShapeFinder(new ApiShapes(await Catalogue.ofNewestRelease(definitions)));
  return withBudget(() => {
    const { shape } = finder.find([], declared.defaults, [values], []);
    const tree = {
      ...declared,
      fields: withUndeclaredReads(declared, values),
      shape: mergeShapes(declared.shape, shape),
    };
    return { ...tree, essentials: essentialsOf(finder.findings.filter(({ path }) => hasField(tree, path))) };
  });
}
