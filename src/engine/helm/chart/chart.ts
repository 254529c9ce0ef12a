import type { ByteString } from "../../../core/bytes.ts";
import type { Behaviours } from "../behaviours.ts";
import type { TemplateFile } from "../scope.ts";
import type { Dependency } from "./metadata.ts";
import type { ChartPackage } from "./package.ts";
import type { TemplateCatalogue } from "./templates.ts";
import { arrange, type Judge, pathOf, type Placement } from "./tree.ts";

/** What all the charts of a tree share. */
interface Loading {
  behaviours: Behaviours;
  catalogue: TemplateCatalogue;
}

/** A chart as values address it, with every subchart switched on. One that has two aliases makes two of these. */
export interface Chart extends Loading {
  /** Its alias, if it has one. */
  name: ByteString;
  /** `parent/charts/alias`. */
  path: ByteString;
  contents: ChartPackage;
  readonly templates: readonly TemplateFile[];
  /** Helm reads aliases, conditions and tags only as far down as each chart lists its dependencies. */
  followsDependencies: boolean;
  /** Where they are followed, their names are their aliases. */
  dependencies: readonly Dependency[];
  subcharts: readonly Chart[];
}

const allOn: Judge = () => ({ isEnabled: () => true, below: allOn });

export function chartAt(placement: Placement, loading: Loading, isReached: boolean): Chart {
  const { name, contents, listing, subcharts } = placement;
  const path = pathOf(placement);
  const followsDependencies = isReached && listing.dependencies !== null;
  return {
    name,
    path,
    contents,
    behaviours: loading.behaviours,
    catalogue: loading.catalogue,
    get templates() {
      return loading.catalogue.at(contents, path);
    },
    followsDependencies,
    dependencies: listing.dependencies ?? [],
    subcharts: subcharts.map((subchart) => chartAt(subchart, loading, followsDependencies)),
  };
}

export const wholeTree = (contents: ChartPackage, loading: Loading): Chart =>
  chartAt(arrange(contents, loading.behaviours, allOn), loading, true);
