import { create } from "zustand";
import { useChart } from "../../state/chart/chart.ts";
import type { Grouping } from "./groups.ts";

interface Browsing {
  grouping: Grouping;
  query: string;
  /** Secrets show their entries as text. */
  decodes: boolean;
  /** The match that the user has stepped to. In any other resource the first is current. */
  step: { id: string; index: number } | undefined;
}

/** Outlasts a visit to another tab, but not the chart. */
export const useBrowsing = create<Browsing>(() => ({ grouping: "kind", query: "", decodes: false, step: undefined }));

useChart.subscribe(() => useBrowsing.setState({ query: "", decodes: false, step: undefined }));
