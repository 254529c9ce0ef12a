import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import { create } from "zustand";
import type { DownloadedChart, Shelf } from "../../sources/catalogue.ts";
import type { Progress } from "../../sources/download.ts";
import type { HubSearch } from "../../sources/hub.ts";
import { type ChartStore, loadChart } from "../../sources/published.ts";
import { addressOf, type ChartAddress, type ChartReference } from "../../sources/reference.ts";
import { askLibrarian } from "../../worker/handles/ask-librarian.ts";
import type { JobInput, JobName, JobResult } from "../../worker/jobs/librarian.ts";
import { commandRun } from "../disk/command-run.ts";
import { queryClient } from "../queries.ts";

/** New versions are published all the time. */
const LISTS_FRESH_FOR_MS = 5 * 60_000;
const CHARTS_KEPT_FOR_MS = 60 * 60_000;

/** Of the download that is under way. */
export const useProgress = create<{ progress?: Progress }>(() => ({}));

export async function ask<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  signal: AbortSignal | undefined,
): Promise<JobResult<Name>> {
  let isOver = false;
  let own: Progress | undefined;
  const onProgress = (progress: Progress) => !isOver && useProgress.setState({ progress: (own = progress) });
  try {
    return await askLibrarian(name, input, { token: commandRun()?.token, signal, onProgress });
  } finally {
    isOver = true;
    if (own && useProgress.getState().progress === own) useProgress.setState({ progress: undefined });
  }
}

const chartKey = (digest: string) => ["published", digest];
queryClient.setQueryDefaults(["published"], { gcTime: CHARTS_KEPT_FOR_MS });

/** Downloads each digest once. */
export const chartStore = (signal: AbortSignal | undefined): ChartStore => ({
  locate: (address) => ask("locate", [address], signal),
  async download(located) {
    const known = located.digest && queryClient.getQueryData<DownloadedChart>(chartKey(located.digest));
    const downloaded = known || (await ask("download", [located], signal));
    queryClient.setQueryData(chartKey(downloaded.digest), downloaded);
    return downloaded;
  },
});

/** A reference's digest is checked. Throws a `Failure`, which for a download is a `SourceFailure`. */
export const loadPublished = (chart: ChartAddress | ChartReference, signal?: AbortSignal) =>
  loadChart(chartStore(signal), chart);

/** Newest first. */
export function versionsQuery(chart: ChartAddress) {
  const address = addressOf(chart.kind === "archive" ? chart : { ...chart, version: undefined });
  return queryOptions({
    queryKey: ["versions", address],
    queryFn: ({ signal }) => ask("versions", [address], signal),
    staleTime: LISTS_FRESH_FOR_MS,
  });
}

export const shelfQuery = (shelf: Shelf) =>
  queryOptions({
    queryKey: ["shelf", shelf],
    queryFn: ({ signal }) => ask("charts", [shelf], signal),
    staleTime: LISTS_FRESH_FOR_MS,
  });

export const searchQuery = (search: HubSearch) =>
  infiniteQueryOptions({
    queryKey: ["hub", search],
    queryFn: ({ pageParam, signal }) => ask("search", [search, pageParam], signal),
    initialPageParam: 0,
    getNextPageParam: ({ nextOffset }) => nextOffset,
    staleTime: LISTS_FRESH_FOR_MS,
  });
