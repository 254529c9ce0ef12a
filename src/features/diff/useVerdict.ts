import { skipToken, useQuery } from "@tanstack/react-query";
import type { Verdict } from "../../kubernetes/verdict/model.ts";
import { useJudged } from "../../state/output/judged.ts";

export interface Judgement {
  /** Null if none could be reached. */
  verdict: Verdict | null | undefined;
  /** It is about the values before the latest edit. */
  isOutdated: boolean;
}

/** The last verdict stands until the next, unless it was on another chart or baseline. */
export function useVerdict(): Judgement {
  const { judged, awaitsPause } = useJudged();
  const asked = awaitsPause ? undefined : judged;
  const { data, isPlaceholderData } = useQuery({
    queryKey: ["verdict", asked?.revision],
    queryFn: asked
      ? async ({ signal }) => ({
          series: asked.series,
          verdict: await asked.chart.worker.inspector.verdict(asked.request, signal),
        })
      : skipToken,
    placeholderData: (previous) => (previous?.series === judged?.series ? previous : undefined),
    gcTime: 30_000,
  });
  return { verdict: data && (data.verdict ?? null), isOutdated: isPlaceholderData };
}
