import { skipToken, useQuery } from "@tanstack/react-query";
import type { UpgradeAdvice } from "../../fields/upgrade/advice.ts";
import { useBaseline } from "../../state/output/baseline.ts";
import { useChart } from "../../state/chart/chart.ts";
import { useOutput } from "../../state/output/output.ts";
import { useSettled } from "../../state/output/settled.ts";

/** Where the baseline is another version of the chart. It needs no render to work, and the last advice stands during an edit. */
export function useUpgradeAdvice(): { advice: UpgradeAdvice | undefined; isBusy: boolean } {
  const old = useBaseline(({ baseline }) => (baseline.type === "version" ? baseline.input : undefined));
  const description = useChart(({ chart }) => chart?.description);
  const render = useSettled((state) => old && state.render);
  const { data, isPlaceholderData, isPending } = useQuery({
    queryKey: ["upgrade", render?.id],
    queryFn:
      render && description
        ? async ({ signal }) => {
            const { inspector, current, baseline } = render;
            const unusedKeys = (await inspector.ask(current, "unusedKeys", null, signal)) ?? [];
            return {
              old,
              advice: await baseline?.inspector.adviseOnUpgrade(current, { description, unusedKeys }, signal),
            };
          }
        : skipToken,
    placeholderData: (previous) => (previous?.old === old ? previous : undefined),
    gcTime: 1000,
  });
  const isStopped = useOutput(({ status }) => status === "stopped");
  return { advice: data?.advice, isBusy: isPlaceholderData || (old !== undefined && isPending && !isStopped) };
}
