import type { DataMap } from "../../../core/data.ts";
import type { Dict } from "../../gotemplate/values.ts";
import type { Behaviours } from "../behaviours.ts";
import type { Chart } from "../chart/chart.ts";
import { checkInstallable } from "../chart/installable.ts";
import type { Dependency } from "../chart/metadata.ts";
import { coalesce, type DefaultsTree, type NullRule, nullRuleOf } from "./coalesce.ts";
import { withImports } from "./imports.ts";
import { Switchboard } from "./switches.ts";
import { reusing } from "./tables.ts";

/** A chart that is switched on. It is the same object until something at or below it is switched. */
export interface EnabledChart extends DefaultsTree {
  chart: Chart;
  dependencies: readonly Dependency[];
  subcharts: readonly EnabledChart[];
}

export interface ResolvedChart {
  root: EnabledChart;
  /** A fresh copy for each render, which templates may change. */
  values: Dict;
}

const sameItems = <T>(a: readonly T[], b: readonly T[]): boolean =>
  a.length === b.length && a.every((item, i) => item === b[i]);

/** Keeps what one render worked out for the next, so that all that an edit leaves alone keeps its identity. */
class Resolver {
  readonly #chart: Chart;
  readonly #rule: NullRule;
  readonly #switchboard: Switchboard;
  readonly #enabled = new Map<Chart, EnabledChart>();
  #last: { overrides: DataMap; switches: DataMap; root: EnabledChart } | undefined;

  constructor(chart: Chart, behaviours: Behaviours) {
    checkInstallable(chart, behaviours);
    this.#chart = chart;
    this.#rule = nullRuleOf(behaviours);
    this.#switchboard = new Switchboard(chart);
  }

  resolve(given: DataMap): ResolvedChart {
    const last = this.#last;
    const overrides = reusing(last?.overrides, given);
    const switches = reusing(last?.switches, this.#switchboard.relevantPart(overrides));
    const root =
      switches === last?.switches
        ? last.root
        : this.#enable(this.#chart, this.#switchboard.switchedOff(switches, this.#rule));
    this.#last = { overrides, switches, root };
    return { root, values: coalesce(root, overrides, this.#rule) };
  }

  #enable(chart: Chart, off: ReadonlySet<Dependency>): EnabledChart {
    const dependencies = chart.dependencies.filter((each) => !off.has(each));
    const offNames = new Set(chart.dependencies.filter((each) => off.has(each)).map(({ name }) => name));
    const subcharts = chart.subcharts.filter(({ name }) => !offNames.has(name)).map((each) => this.#enable(each, off));
    const known = this.#enabled.get(chart);
    if (known && sameItems(known.dependencies, dependencies) && sameItems(known.subcharts, subcharts)) return known;
    const own = { chart, name: chart.name, defaults: chart.contents.values, dependencies, subcharts };
    const enabled =
      dependencies.length > 0 ? { ...own, defaults: reusing(known?.defaults, withImports(own, dependencies)) } : own;
    this.#enabled.set(chart, enabled);
    return enabled;
  }
}

// A chart is loaded for one Helm version, so it alone is the key.
const resolvers = new WeakMap<Chart, Resolver>();

/** Applies conditions, tags and imports, and lays `overrides` over the defaults of the charts that are on. */
export function resolveValues(chart: Chart, overrides: DataMap, behaviours: Behaviours): ResolvedChart {
  let resolver = resolvers.get(chart);
  if (!resolver) resolvers.set(chart, (resolver = new Resolver(chart, behaviours)));
  return resolver.resolve(overrides);
}
