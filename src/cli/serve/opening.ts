import { failure } from "../../core/diagnostic.ts";
import type { SaveRequest, SaveResult, Served } from "../../sources/served-protocol.ts";
import { readChart } from "../read-chart.ts";
import { withStartingPoints } from "./starting-points.ts";
import { fileId, readValuesFile, saveValuesFile } from "./values-file.ts";

/** What one run of the command was asked to open. Its token reaches these paths and no others. */
export interface Opening {
  chart: string;
  /** `name` is as the user typed it. */
  values: { name: string; path: string }[];
}

export const readOpening = async ({ chart, values }: Opening): Promise<Served> => ({
  source: withStartingPoints(await readChart(chart), chart),
  layers: values.map(({ name, path }) => ({ name, ...readValuesFile(path) })),
});

export function saveInOpening({ values }: Opening, { id, version, text, force }: SaveRequest): SaveResult {
  const file = values.find(({ path }) => fileId(path) === id);
  if (!file) throw failure("option", "This file is not one that the command was given with -f.");
  return saveValuesFile(file.path, text, force ? undefined : version);
}
