// Keeps the chart's description and its form in step with edits to its files.
import { replaceEqualDeep } from "@tanstack/react-query";
import type { FieldTree } from "../../fields/tree.ts";
import { fieldTreeQuery, useChart, useChartEdits } from "../chart/chart.ts";
import { useLayers } from "../values/layers.ts";
import { queryClient } from "../queries.ts";
import { useSettings } from "../values/settings.ts";

/** Building a form takes far longer than a render, so it waits for more than a gap in typing. */
const PAUSE_MILLISECONDS = 700;

const VALUES_PAUSE_MILLISECONDS = 100;

let pause: ReturnType<typeof setTimeout> | undefined;
let valuesPause: typeof pause;

/** While the files are no chart, the description and the form stay as they were. */
async function follow(): Promise<void> {
  const [{ chart }, edited] = [useChart.getState(), useChartEdits.getState()];
  const isCurrent = () => edited === useChartEdits.getState();
  const latest = await chart?.worker.describeAgain(useLayers.getState().layers);
  if (!chart || !latest || !isCurrent()) return;
  const description = replaceEqualDeep(chart.description, latest);
  const isChanged = description !== chart.description;
  if (isChanged) useChart.setState({ chart: { ...chart, description } });

  const { helmVersion } = useSettings.getState();
  const { queryKey } = fieldTreeQuery(chart, helmVersion);
  queryClient.removeQueries({ queryKey: ["fields"], predicate: (query) => query.queryKey[2] !== helmVersion });
  const show = (tree: FieldTree) => isCurrent() && queryClient.setQueryData(queryKey, tree);
  const declared = await chart.worker.readFields(description, helmVersion, show).catch(() => undefined);
  if (!declared || !isChanged || useChart.getState().chart?.description !== description) return;
  await queryClient.cancelQueries({ queryKey });
  queryClient.setQueryData(queryKey, declared);
}

useChartEdits.subscribe(({ edits, edition }) => {
  clearTimeout(pause);
  if (edition > 0 || edits.size > 0) pause = setTimeout(() => void follow(), edition > 0 ? PAUSE_MILLISECONDS : 0);
});

/** Where the user's values decide which files of defaults apply. */
function followValues(): void {
  clearTimeout(valuesPause);
  const { chart } = useChart.getState();
  if (!chart?.description.followsValues) return;
  const check = async () => {
    const latest = await chart.worker.describeAgain(useLayers.getState().layers);
    if (latest && replaceEqualDeep(chart.description, latest) !== chart.description) await follow();
  };
  valuesPause = setTimeout(() => void check(), VALUES_PAUSE_MILLISECONDS);
}

useLayers.subscribe((now, before) => now.layers !== before.layers && followValues());
useChart.subscribe((now, before) => now.chart?.id !== before.chart?.id && followValues());
