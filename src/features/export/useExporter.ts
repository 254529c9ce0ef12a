import { useQuery } from "@tanstack/react-query";
import { needsOwnGit } from "../../export/release.ts";
import { loadChartFiles } from "../../state/chart/chart-files.ts";
import { sourceOf, useChart, useChartEdits } from "../../state/chart/chart.ts";
import { finishedTree } from "../../state/output/credentials.ts";
import { useLayers } from "../../state/values/layers.ts";
import { messageOf } from "../../state/notice.ts";
import { latestDocuments } from "../../state/output/rendering.ts";
import { useRevision, withSender } from "../../state/saved/sending.ts";
import { useSettings } from "../../state/values/settings.ts";
import { useExportChoices } from "./choices.ts";
import { rendered } from "./exports.ts";

let running: AbortController | undefined;
useExportChoices.subscribe(({ isOpen }) => isOpen || running?.abort());

function startExporter() {
  running?.abort();
  running = new AbortController();
  return withSender(async (sender) => {
    const chart = useChart.getState().chart!;
    const { description } = chart;
    const [{ original }, source, documents] = await Promise.all([
      loadChartFiles(),
      sourceOf(chart),
      rendered(latestDocuments()).catch(messageOf),
    ]);
    // With edits, it is no longer the published chart.
    const reference = useChartEdits.getState().edits.size > 0 ? undefined : chart.reference;
    const [tree, values, settings] = [finishedTree(), useLayers.getState().layers, useSettings.getState()];
    const input = { description, original, source, documents, reference, values, settings };
    const remote = await sender.exporter({ ...input, tree: tree && { shape: tree.shape, defaults: tree.defaults } });
    return {
      remote,
      chartName: description.name,
      needsGit: needsOwnGit({ reference }),
      parts: await remote.parts(),
      /** Why the chart gives no manifests. */
      fault: typeof documents === "string" ? documents : undefined,
    };
  }, running.signal);
}

export type RunningExporter = Awaited<ReturnType<typeof startExporter>>;

/** Of the workspace as it is now. An edit starts another. */
export function useExporter() {
  const revision = useRevision();
  const { data: exporter, error } = useQuery({ queryKey: ["exporter", revision], queryFn: startExporter, gcTime: 0 });
  return { revision, exporter, error };
}
