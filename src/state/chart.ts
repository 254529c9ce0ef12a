import { queryOptions, skipToken, useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import type { Diagnostic } from "../core/diagnostic.ts";
import type { ChartDescription } from "../engine/dialect.ts";
import type { FieldTree } from "../fields/tree.ts";
import { type ChartWorker, readFields } from "../worker/chart-worker.ts";
import { useOutput } from "./output.ts";

export interface OpenChart {
  /** Differs each time that a chart is opened. */
  id: number;
  description: ChartDescription;
  worker: ChartWorker;
  /** One seed and one clock, so that generated values hold still and never show in the diff. */
  seed: Uint8Array;
  now: Date;
}

export const useChart = create<{ chart: OpenChart | undefined }>(() => ({ chart: undefined }));

export const fieldTreeQuery = (chart: OpenChart | undefined) =>
  queryOptions({ queryKey: ["fields", chart?.id], queryFn: chart ? () => readFields(chart.description) : skipToken });

export const useFieldTreeQuery = () => useQuery(fieldTreeQuery(useChart((state) => state.chart)));

export const useFieldTree = (): FieldTree | undefined => useFieldTreeQuery().data;

export const useDiagnostics = (): readonly Diagnostic[] => useOutput((state) => state.diagnostics);
