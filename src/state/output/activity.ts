import { useMemo, useState } from "react";
import type { ValuePath } from "../../core/diagnostic.ts";
import { activityOf } from "../../fields/landing/activity.ts";
import { useAnswer } from "./answers.ts";
import { useChart, useFieldTree } from "../chart/chart.ts";

/**
 * Whether the current render reads a value, or any below it. Undefined until a render of this chart has been studied.
 * The last answer stands during an edit and after a failed render, so that rows do not come and go.
 */
export function useActivity(enabled: boolean): ((path: ValuePath) => boolean) | undefined {
  const tree = useFieldTree();
  const chartId = useChart(({ chart }) => chart?.id);
  const { answer } = useAnswer("namesRead", enabled ? null : undefined);
  const [last, setLast] = useState<{
    chartId: number | undefined;
    names: ReadonlySet<string>;
  }>();
  const isOutdated = last !== undefined && (!enabled || last.chartId !== chartId);
  if (isOutdated) setLast(undefined);
  else if (enabled && answer && answer !== last?.names) setLast({ chartId, names: answer });
  const names = isOutdated ? undefined : last?.names;
  return useMemo(() => tree && names && activityOf(tree, names), [tree, names]);
}
