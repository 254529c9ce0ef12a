import type { ByteString } from "../../../core/bytes.ts";
import { type Data, type DataMap, isDataMap } from "../../../core/data.ts";
import { type Dict, toData } from "../../gotemplate/values.ts";
import type { Chart } from "../chart/chart.ts";
import { memoised } from "../chart/memo.ts";
import type { Dependency } from "../chart/metadata.ts";
import type { ChartPackage } from "../chart/package.ts";
import { trimSpace } from "../output/space.ts";
import { coalesce, type DefaultsTree, type NullRule } from "./coalesce.ts";
import { tableAt, valueAt } from "./paths.ts";

const TAGS = "tags";

const conditionsOf = ({ condition }: Dependency): ByteString[] => trimSpace(condition).split(",").filter(Boolean);

/** The first condition that is a boolean decides. Without one, any true tag wins over any false one. */
function isEnabled(dependency: Dependency, values: Dict, prefix: ByteString): boolean {
  for (const condition of conditionsOf(dependency)) {
    const value = valueAt(values, prefix + condition);
    if (typeof value === "boolean") return value;
  }
  const tags = dependency.tags?.map((tag) => tableAt(values, TAGS)?.get(tag)) ?? [];
  return tags.includes(true) || !tags.includes(false);
}

function switchKeys(chart: Chart): ByteString[] {
  const paths = [chart.name, chart.contents.metadata.name, ...chart.dependencies.flatMap(conditionsOf)];
  return [
    ...paths.flatMap((path) => [path, ...path.split(".")]),
    ...chart.dependencies.flatMap(({ tags }) => tags ?? []),
    ...chart.contents.subcharts.map(({ metadata }) => metadata.name),
    ...chart.subcharts.flatMap(switchKeys),
  ];
}

/** Decides which subcharts are on. It coalesces only the few keys that can matter to that. */
export class Switchboard {
  readonly #root: Chart;
  readonly #keys: ReadonlySet<ByteString>;

  /** `table` without the keys that no condition, tag or subchart is named by. */
  readonly relevantPart: (table: DataMap) => DataMap = memoised((table: DataMap) => {
    const part = new Map<ByteString, Data>();
    table.forEach((value, key) => {
      if (this.#keys.has(key)) part.set(key, isDataMap(value) ? this.relevantPart(value) : value);
    });
    return part;
  });

  // Helm has applied the aliases of one level only by the time that it decides on that level.
  readonly #defaultsOf = memoised((chart: Chart): DefaultsTree => ({
    name: chart.name,
    defaults: this.relevantPart(chart.contents.values),
    subcharts: chart.subcharts.map(({ contents, name }) => this.#unaliasedDefaults(contents, name)),
  }));

  constructor(root: Chart) {
    this.#root = root;
    this.#keys = new Set([TAGS, ...switchKeys(root)]);
  }

  /** The dependencies that are off, at every level. */
  switchedOff(overrides: DataMap, rule: NullRule): Set<Dependency> {
    const off = new Set<Dependency>();
    // Each level lays its chart's defaults under the top of its parent's values, not under its own section.
    const decide = (chart: Chart, given: DataMap, prefix: ByteString): void => {
      const values = coalesce(this.#defaultsOf(chart), given, rule);
      const disabled = chart.dependencies.filter((dependency) => !isEnabled(dependency, values, prefix));
      for (const dependency of disabled) off.add(dependency);
      for (const subchart of chart.subcharts) {
        if (!subchart.followsDependencies || disabled.some(({ name }) => name === subchart.name)) continue;
        decide(subchart, toData(values) as DataMap, `${prefix}${subchart.name}.`);
      }
    };
    if (this.#root.followsDependencies) decide(this.#root, overrides, "");
    return off;
  }

  #unaliasedDefaults({ values, subcharts }: ChartPackage, name: ByteString): DefaultsTree {
    return {
      name,
      defaults: this.relevantPart(values),
      subcharts: subcharts.map((subchart) => this.#unaliasedDefaults(subchart, subchart.metadata.name)),
    };
  }
}
