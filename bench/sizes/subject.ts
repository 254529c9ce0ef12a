import { parse, stringify } from "yaml";
import { bytesOf, chartYaml } from "../../src/engine/conformance/demo.ts";
import type { FileMap } from "../../src/engine/index.ts";

/** A chart to time, in memory and on disk. */
export interface Subject {
  files: FileMap;
  folder: string;
  /** The dotted path of a text value that shows in the output. */
  field: string;
}

/** Milliseconds, by job. */
export type Times = Map<string, number>;

const decoder = new TextDecoder();

/** An umbrella over ten copies of a chart. They and their subcharts are named apart, so that few resources collide. */
export function tenfold(files: FileMap): FileMap {
  const metadata = parse(decoder.decode(files.get("Chart.yaml"))) as { dependencies?: { name: string }[] };
  const copies = Array.from({ length: 10 }, (_, at) => `copy${at}`);
  const renamed = (copy: string) =>
    Object.fromEntries((metadata.dependencies ?? []).map(({ name }) => [name, { nameOverride: `${copy}-${name}` }]));
  return new Map([
    ...copies.flatMap((copy) => [...files].map(([path, bytes]) => [`charts/${copy}/${path}`, bytes] as const)),
    ...bytesOf({
      "Chart.yaml": chartYaml("tenfold"),
      "values.yaml": stringify(Object.fromEntries(copies.map((copy) => [copy, renamed(copy)]))),
      ...Object.fromEntries(copies.map((name) => [`charts/${name}/Chart.yaml`, stringify({ ...metadata, name })])),
    }),
  ]);
}
