import type { DataMap } from "../../../core/data.ts";
import { type Chart, chartAt } from "../chart/chart.ts";
import type { Dependency } from "../chart/metadata.ts";
import { pathOf, type Placement } from "../chart/tree.ts";
import type { DefaultsTree } from "./coalesce.ts";
import { withImports } from "./imports.ts";

/** A chart that is switched on. It is the same object in each render until a subchart is switched. */
export interface EnabledChart extends DefaultsTree {
  chart: Chart;
  dependencies: readonly Dependency[] | null;
  subcharts: readonly EnabledChart[];
}

/** Where aliases share a subchart, switching one of them off can give it a place that it has not with all on. */
function subchartOf(parent: Chart, placement: Placement): Chart {
  const path = pathOf(placement);
  const known = parent.subcharts.find((each) => each.path === path && each.contents === placement.contents);
  return known ?? chartAt(placement, parent, parent.followsDependencies);
}

/** Applies imports, from the leaves up. */
export function enabledTree(root: Chart, arranged: Placement): EnabledChart {
  const settled = new Map<Placement, DataMap>();
  const used = new Set<Dependency>();
  const enable = (chart: Chart, placement: Placement): EnabledChart => {
    const { name } = placement;
    const { dependencies } = placement.listing;
    const subcharts = placement.subcharts.map((each) => enable(subchartOf(chart, each), each));
    let defaults = settled.get(placement) ?? chart.contents.values;
    if (dependencies) {
      // A dependency that two aliases share imports for the first of them only.
      for (const dependency of dependencies) if (used.has(dependency)) dependency.imports = [];
      defaults = withImports({ name, defaults, subcharts }, dependencies, chart.behaviours);
      for (const dependency of dependencies) used.add(dependency);
      settled.set(placement, defaults);
    }
    return { name, chart, defaults, dependencies, subcharts };
  };
  return enable(root, arranged);
}
