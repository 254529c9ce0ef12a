import { decodeUtf8 } from "../../../core/bytes.ts";
import type { ChartDescription, DefaultsFile } from "../../dialect.ts";
import type { Chart } from "./chart.ts";

function defaultsOf(chart: Chart, prefix: readonly string[]): DefaultsFile[] {
  const { valuesFile } = chart.contents;
  return [
    ...(valuesFile ? [{ file: valuesFile.file, prefix, text: decodeUtf8(valuesFile.text) }] : []),
    ...chart.subcharts.flatMap((subchart) => defaultsOf(subchart, [...prefix, decodeUtf8(subchart.name)])),
  ];
}

export function describeChart(chart: Chart): ChartDescription {
  const { name, version, appVersion, description } = chart.contents.metadata;
  return {
    name: decodeUtf8(name),
    version: decodeUtf8(version),
    appVersion: decodeUtf8(appVersion),
    description: decodeUtf8(description),
    defaults: defaultsOf(chart, []),
  };
}
