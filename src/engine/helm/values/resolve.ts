import type { DataMap } from "../../../core/data.ts";
import type { Dict } from "../../gotemplate/values.ts";
import type { Behaviours } from "../behaviours.ts";
import type { Chart } from "../chart/chart.ts";
import { checkInstallable } from "../chart/installable.ts";
import { arrange, type Placement } from "../chart/tree.ts";
import { coalesce, type NullRule, nullRuleOf } from "./coalesce.ts";
import { type EnabledChart, enabledTree } from "./enabled.ts";
import { Switchboard } from "./switches.ts";
import { reusing } from "./tables.ts";

export type { EnabledChart };

export interface ResolvedChart {
  root: EnabledChart;
  /** A fresh copy for each render, which templates may change. */
  values: Dict;
}

const outlineOf = ({ name, listing, subcharts }: Placement): unknown => [
  name,
  listing.dependencies?.map((each) => [each.name, each.enabled]),
  subcharts.map(outlineOf),
];

/** Keeps what one render worked out for the next, so that all that an edit leaves alone keeps its identity. */
class Resolver {
  readonly #chart: Chart;
  readonly #rule: NullRule;
  readonly #switchboard: Switchboard;
  #overrides: DataMap | undefined;
  #tree: { switches: DataMap; outline: string; root: EnabledChart } | undefined;

  constructor(chart: Chart, behaviours: Behaviours) {
    checkInstallable(chart.contents, behaviours);
    this.#chart = chart;
    this.#rule = nullRuleOf(behaviours);
    this.#switchboard = new Switchboard(chart.contents, this.#rule);
  }

  resolve(given: DataMap): ResolvedChart {
    const overrides = (this.#overrides = reusing(this.#overrides, given));
    const root = this.#enable(overrides);
    return { root, values: coalesce(root, overrides, this.#rule) };
  }

  #enable(overrides: DataMap): EnabledChart {
    const last = this.#tree;
    const switches = reusing(last?.switches, this.#switchboard.relevantPart(overrides));
    if (switches === last?.switches) return last.root;
    const placement = arrange(this.#chart.contents, this.#chart.behaviours, this.#switchboard.judge(switches));
    const outline = JSON.stringify(outlineOf(placement));
    const root = outline === last?.outline ? last.root : enabledTree(this.#chart, placement);
    this.#tree = { switches, outline, root };
    return root;
  }
}

const resolvers = new WeakMap<Chart, Resolver>();

/** Applies conditions, tags and imports, and lays `overrides` over the defaults of the charts that are on. */
export function resolveValues(chart: Chart, overrides: DataMap, behaviours: Behaviours): ResolvedChart {
  let resolver = resolvers.get(chart);
  if (!resolver) resolvers.set(chart, (resolver = new Resolver(chart, behaviours)));
  return resolver.resolve(overrides);
}
