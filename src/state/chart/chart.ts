import { keepPreviousData, queryOptions, skipToken, useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import { memoized } from "../../core/memoized.ts";
import type { ChartDescription, HelmVersion } from "../../engine/dialect.ts";
import type { FieldTree } from "../../fields/tree.ts";
import type { ChartSource } from "../../sources/chart-source.ts";
import type { ChartReference } from "../../sources/reference.ts";
import type { ChartWorker } from "../../worker/handles/chart-worker.ts";
import type { ChartInput } from "../../worker/protocol.ts";
import { type FileChanges, withChanges } from "../../workspace/chart.ts";
import type { SavedChart } from "../../workspace/document.ts";
import { queryClient } from "../queries.ts";
import { useSettings } from "../values/settings.ts";

export interface LoadedChart {
  /** As opened, and perhaps still an archive. `sourceOf` gives its files as they are now. */
  input: ChartInput;
  /** Where the same files can be fetched again, if it is a published chart. */
  reference?: ChartReference;
  /** What it was made from, if it has edits. */
  saved?: SavedChart;
}

export interface OpenChart extends LoadedChart {
  /** Differs each time that a chart is opened. */
  id: number;
  description: ChartDescription;
  worker: ChartWorker;
  /** One clock, so that generated dates hold still and never show in the diff. */
  now: Date;
}

export const useChart = create<{ chart: OpenChart | undefined }>(() => ({ chart: undefined }));

interface ChartEdits {
  unedited: ChartInput;
  /** Only what differs from `unedited`. */
  edits: FileChanges;
  /** Counts the changes to either since the chart was opened. */
  edition: number;
}

/** Of the open chart. Only chart-files.ts changes it. */
export const useChartEdits = create<ChartEdits>(() => ({
  unedited: { files: new Map(), packaged: false },
  edits: new Map(),
  edition: 0,
}));

export async function unpacked(input: ChartInput): Promise<ChartSource> {
  if (!("archive" in input)) return input;
  return (await import("../../sources/chart-source.ts")).chartFromArchive(input.archive, input.name);
}

/** The files of the open chart come with their edits. */
export async function sourceOf(chart: LoadedChart | OpenChart): Promise<ChartSource> {
  if (!("id" in chart) || chart.id !== useChart.getState().chart?.id) return unpacked(chart.input);
  const { unedited, edits } = useChartEdits.getState();
  const source = await unpacked(unedited);
  return edits.size === 0 ? source : { ...source, files: withChanges(source.files, edits) };
}

export const savedSource = memoized((input: ChartInput): NonNullable<SavedChart["source"]> =>
  "archive" in input
    ? { archive: input.archive, name: input.name }
    : { files: [...input.files], packaged: input.packaged },
);

export const fieldTreeQuery = (chart: OpenChart | undefined, helmVersion: HelmVersion) =>
  queryOptions({
    queryKey: ["fields", chart?.id, helmVersion],
    queryFn: chart
      ? ({ client, queryKey }) =>
          chart.worker.readFields(chart.description, helmVersion, (enriched) => client.setQueryData(queryKey, enriched))
      : skipToken,
    placeholderData: keepPreviousData,
    // Without essentials, it may lack all that the templates tell because their reader did not download.
    refetchOnReconnect: ({ state }) => !state.data?.essentials.length && "always",
  });

/** Undefined until it has been read. */
export const currentFieldTree = (): FieldTree | undefined =>
  queryClient.getQueryData(fieldTreeQuery(useChart.getState().chart, useSettings.getState().helmVersion).queryKey);

export function useFieldTreeQuery() {
  const chart = useChart((state) => state.chart);
  const helmVersion = useSettings((settings) => settings.helmVersion);
  return useQuery(fieldTreeQuery(chart, helmVersion));
}

export const useFieldTree = (): FieldTree | undefined => useFieldTreeQuery().data;
