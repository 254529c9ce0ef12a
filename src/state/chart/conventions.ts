import type { Conventions, Offer } from "../../engine/conventions.ts";
import { HELM_CONVENTIONS } from "../../engine/helm/conventions.ts";
import { type Reading, readingOf } from "../../fields/read.ts";
import { type OpenChart, useChart } from "./chart.ts";
import { useSettings } from "../values/settings.ts";

const conventionsIn = ({ chart }: { chart: OpenChart | undefined }): Conventions =>
  chart?.description.conventions ?? HELM_CONVENTIONS;

/** Those of the open chart's dialect. */
export const currentConventions = (): Conventions => conventionsIn(useChart.getState());

export const useConventions = (): Conventions => useChart(conventionsIn);

export const useOffer = (offer: Offer): boolean => useConventions().offers.includes(offer);

export const currentReading = (): Reading => readingOf(currentConventions(), useSettings.getState().helmVersion);

export function useReading(): Reading {
  const helmVersion = useSettings((settings) => settings.helmVersion);
  return readingOf(useConventions(), helmVersion);
}
