import { decodeUtf8 } from "../../../core/bytes.ts";
import type { Location } from "../../../core/diagnostic.ts";
import type { Key } from "../../gotemplate/trace/cause.ts";
import type { Chart } from "../chart/chart.ts";
import { lineOfKey } from "../chart/source.ts";
import type { EnabledChart } from "../values/enabled.ts";

/** The `condition` and `tags` of a dependency, which decide on a whole subchart. */
export interface SubchartSwitch {
  text: string;
  location: Location;
  values: Key[][];
}

/** Those of the charts down to `prefix`, innermost first. */
export function switchesAlong(root: Chart, prefix: readonly Key[]): SubchartSwitch[] {
  const switches: SubchartSwitch[] = [];
  let chart = root;
  for (const [depth, key] of prefix.entries()) {
    const subchart = chart.subcharts.find(({ name }) => name === key);
    if (!subchart) break;
    const dependency = chart.dependencies.find(({ name }) => name === key);
    const conditions = dependency?.condition.trim().split(",").filter(Boolean) ?? [];
    const tags = dependency?.tags ?? [];
    const source = chart.contents.metadata.dependenciesSource;
    if (chart.followsDependencies && conditions.length + tags.length > 0) {
      const line = conditions[0] ? lineOfKey(source, "condition", conditions[0]) : lineOfKey(source, "dependencies");
      switches.unshift({
        text: decodeUtf8(conditions[0] ? `condition: ${conditions.join(",")}` : `tags: ${tags.join(", ")}`),
        location: { file: source.file, ...(line && { line }) },
        values: [
          ...conditions.map((path) => [...prefix.slice(0, depth), ...path.split(".")]),
          ...tags.map((tag) => ["tags", tag]),
        ],
      });
    }
    chart = subchart;
  }
  return switches;
}

/** The topmost subcharts that are off, with the keys down to each. */
export function switchedOffBelow(
  { chart, subcharts }: EnabledChart,
  above: readonly Key[] = [],
): { chart: Chart; prefix: Key[] }[] {
  return chart.subcharts.flatMap((subchart) => {
    const prefix = [...above, subchart.name];
    const enabled = subcharts.find(({ name }) => name === subchart.name);
    return enabled ? switchedOffBelow(enabled, prefix) : { chart: subchart, prefix };
  });
}
