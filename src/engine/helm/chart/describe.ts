import { decodeUtf8 } from "../../../core/bytes.ts";
import type { ChartDescription, DefaultsFile } from "../../dialect.ts";
import type { Chart } from "./chart.ts";
import type { ChartPackage } from "./package.ts";
import type { Source } from "./source.ts";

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

function sourcesOf({
  metadata,
  valuesFile,
  schemaFile,
  templates,
  files,
  subcharts,
}: ChartPackage): (Source | undefined)[] {
  const own = [metadata.source, metadata.dependenciesSource, valuesFile, schemaFile];
  return [...own, ...templates.values(), ...files.values(), ...subcharts.flatMap(sourcesOf)];
}

export function textOfFile(contents: ChartPackage, file: string): string | undefined {
  const source = sourcesOf(contents).find((each) => each?.file === file);
  return source && decodeUtf8(source.text);
}
