import type { ByteString } from "../../../core/bytes.ts";
import type { Behaviours } from "../behaviours.ts";
import type { Dependency } from "./metadata.ts";
import type { ChartPackage } from "./package.ts";
import type { TemplateCatalogue } from "./templates.ts";
import { arrange, type Judge, type Placement } from "./tree.ts";

/** A chart as values address it, with every subchart switched on. One that has two aliases makes two of these. */
export interface Chart {
  /** Its alias, if it has one. */
  name: ByteString;
  contents: ChartPackage;
  /** Helm reads aliases, conditions and tags only as far down as each chart lists its dependencies. */
  followsDependencies: boolean;
  /** Where they are followed, their names are their aliases. */
  dependencies: readonly Dependency[];
  subcharts: readonly Chart[];
}

/** The chart at the top of the tree, loaded for one Helm version. */
export interface LoadedChart extends Chart {
  behaviours: Behaviours;
  templates: TemplateCatalogue;
}

const allOn: Judge = () => ({ isEnabled: () => true, below: allOn });

function chartAt({ name, contents, listing: { dependencies }, subcharts }: Placement, isReached: boolean): Chart {
  const followsDependencies = isReached && dependencies !== null;
  return {
    name,
    contents,
    followsDependencies,
    dependencies: dependencies ?? [],
    subcharts: subcharts.map((subchart) => chartAt(subchart, followsDependencies)),
  };
}

export const wholeTree = (contents: ChartPackage, behaviours: Behaviours): Chart =>
  chartAt(arrange(contents, behaviours, allOn), true);
