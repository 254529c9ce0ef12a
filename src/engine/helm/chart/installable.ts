import { decodeUtf8 } from "../../../core/bytes.ts";
import { Failure } from "../../../core/diagnostic.ts";
import type { Behaviours } from "../behaviours.ts";
import type { ChartPackage } from "./package.ts";
import { faultIn, lineOfKey, quoted } from "./source.ts";

/** What Helm asks of the chart at the top of the tree, and not of its subcharts. */
export function checkInstallable({ metadata, subcharts }: ChartPackage, behaviours: Behaviours): void {
  const { apiVersion, type, source, dependencies, dependenciesSource } = metadata;
  if (behaviours.checksChartIdentity && apiVersion !== "v1" && apiVersion !== "v2") {
    const message = `the chart's apiVersion must be v2 or v1, not ${quoted(apiVersion)}`;
    throw faultIn(source, "chart", message, lineOfKey(source, "apiVersion"));
  }
  if (type === "library") {
    const message = "a library chart renders nothing by itself: open a chart that depends on it";
    throw faultIn(source, "chart", message, lineOfKey(source, "type"));
  }
  const present = new Set(subcharts.map((subchart) => subchart.metadata.name));
  const faults = (dependencies ?? [])
    .filter(({ name }) => !present.has(name))
    .flatMap(({ name, version, repository }) => {
      const origin = decodeUtf8([version, repository && `from ${repository}`].filter(Boolean).join(" "));
      const message =
        `the dependency ${quoted(name)}${origin && ` (${origin})`} is missing from charts/: ` +
        "run `helm dependency build` in the chart's folder, or open the packaged chart";
      return faultIn(dependenciesSource, "dependency", message, lineOfKey(dependenciesSource, "name", name))
        .diagnostics;
    });
  if (faults.length > 0) throw new Failure(faults);
}
