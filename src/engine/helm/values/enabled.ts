import type { ByteString } from "../../../core/bytes.ts";
import type { LoadedChart } from "../chart/chart.ts";
import type { Dependency } from "../chart/metadata.ts";
import type { ChartPackage } from "../chart/package.ts";
import { pathOf, type Placement } from "../chart/tree.ts";
import type { TemplateFile } from "../scope.ts";
import type { DefaultsTree } from "./coalesce.ts";
import { withImports } from "./imports.ts";

/** A chart that is switched on. It is the same object in each render until a subchart is switched. */
export interface EnabledChart extends DefaultsTree {
  /** `path` is `parent/charts/alias`. */
  chart: { path: ByteString; contents: ChartPackage; templates: readonly TemplateFile[] };
  dependencies: readonly Dependency[] | null;
  subcharts: readonly EnabledChart[];
}

/** Applies imports, from the leaves up. */
export function enabledTree({ templates, behaviours }: LoadedChart, root: Placement): EnabledChart {
  const settled = new Map<Placement, DefaultsTree["defaults"]>();
  const used = new Set<Dependency>();
  const enable = (placement: Placement): EnabledChart => {
    const {
      name,
      contents,
      listing: { dependencies },
    } = placement;
    const subcharts = placement.subcharts.map(enable);
    let defaults = settled.get(placement) ?? contents.values;
    if (dependencies) {
      // A dependency that two aliases share imports for the first of them only.
      for (const dependency of dependencies) if (used.has(dependency)) dependency.imports = [];
      defaults = withImports({ name, defaults, subcharts }, dependencies, behaviours);
      for (const dependency of dependencies) used.add(dependency);
      settled.set(placement, defaults);
    }
    const path = pathOf(placement);
    return {
      name,
      chart: { path, contents, templates: templates.at(contents, path) },
      defaults,
      dependencies,
      subcharts,
    };
  };
  return enable(root);
}
