import type { ByteString } from "../../../core/bytes.ts";
import type { RenderOptions } from "../../dialect.ts";
import { Dict, type Value } from "../../gotemplate/values.ts";
import type { Behaviours } from "../behaviours.ts";
import type { Chart } from "../chart/chart.ts";
import { faultIn, lineOfKey, quoted } from "../chart/source.ts";
import { satisfies } from "../chart/versions.ts";
import type { Scope } from "../scope.ts";
import type { EnabledChart } from "../values/enabled.ts";
import { tableAt } from "../values/paths.ts";
import type { ResolvedChart } from "../values/resolve.ts";
import { Capabilities } from "./capabilities.ts";
import { chartObject } from "./chart.ts";
import { filesObject } from "./files.ts";
import { releaseObject } from "./release.ts";
import { ValuesMap } from "./values.ts";

function checkKubeVersion(chart: Chart, actual: string): void {
  const { kubeVersion: wanted, source } = chart.contents.metadata;
  if (wanted === "" || satisfies(actual, wanted, chart.behaviours)) return;
  const message = `the chart needs Kubernetes ${quoted(wanted)}, which ${actual} is not: choose another Kubernetes version`;
  throw faultIn(source, "chart", message, lineOfKey(source, "kubeVersion"));
}

const lastCapabilities = new WeakMap<Chart, { inputs: string; capabilities: Capabilities }>();

function capabilitiesFor(chart: Chart, options: RenderOptions, behaviours: Behaviours): Capabilities {
  const inputs = JSON.stringify([options.kubeVersion, options.apiVersions]);
  const last = lastCapabilities.get(chart);
  if (last?.inputs === inputs) return last.capabilities;
  const capabilities = new Capabilities(options, behaviours);
  checkKubeVersion(chart, capabilities.kubeVersion);
  lastCapabilities.set(chart, { inputs, capabilities });
  return capabilities;
}

/** What the templates of each enabled chart see, the root first. */
export function buildScopes(resolved: ResolvedChart, options: RenderOptions, behaviours: Behaviours): Scope[] {
  const release = releaseObject(options);
  const capabilities = capabilitiesFor(resolved.root.chart, options, behaviours);
  const scopes: Scope[] = [];

  function addScope(enabled: EnabledChart, values: Dict): Dict {
    const { path, templates, contents } = enabled.chart;
    const subcharts = new Dict();
    const context = new Dict(
      new Map<ByteString, Value>()
        .set("Values", new ValuesMap(behaviours.valuesTypeName, values))
        .set("Release", release)
        .set("Chart", chartObject(enabled, behaviours))
        .set("Capabilities", capabilities)
        .set("Files", filesObject(contents.files))
        .set("Subcharts", subcharts),
    );
    scopes.push({ path, context, templates });
    for (const subchart of enabled.subcharts) {
      // Helm takes the name for a path here, so a subchart with a dot in its name gets no values.
      subcharts.set(subchart.name, addScope(subchart, tableAt(values, subchart.name) ?? new Dict()));
    }
    return context;
  }

  addScope(resolved.root, resolved.values);
  return scopes;
}
