import type { FileMap } from "../../engine/dialect.ts";
import { changeFiles, loadChartFiles, undoFiles, useChartFiles } from "../../state/chart/chart-files.ts";
import { fieldTreeQuery, useChart } from "../../state/chart/chart.ts";
import { useLayers } from "../../state/values/layers.ts";
import { messageOf, notify } from "../../state/notice.ts";
import { queryClient } from "../../state/queries.ts";
import { confirmLoss } from "../../state/question.ts";
import { useSettings } from "../../state/values/settings.ts";

/** As one step, which the notice can take back for as long as it is the latest. */
export function applyToChart(changes: FileMap, done: string): void {
  const earlier = useChartFiles.getState().past.at(-1);
  changeFiles(changes);
  const step = useChartFiles.getState().past.at(-1);
  const undo = () => {
    if (useChartFiles.getState().past.at(-1) === step) undoFiles();
    else notify("danger", "The chart has been edited since. Undo those edits first, in the Files tab.");
  };
  notify("success", done, step === earlier ? undefined : { label: "Undo", run: undo });
}

async function writeSchema(): Promise<void> {
  const chart = useChart.getState().chart!;
  const [{ generateSchema, SCHEMA_FILE }, tree, { files }] = await Promise.all([
    import("../../authoring/schema.ts"),
    queryClient.ensureQueryData(fieldTreeQuery(chart, useSettings.getState().helmVersion)),
    loadChartFiles(),
  ]);
  const mayWrite =
    !files.has(SCHEMA_FILE) ||
    (await confirmLoss({
      title: `Replace ${SCHEMA_FILE}?`,
      description:
        "The chart has a schema already. The generated one may check less: it requires no key, and forbids none.",
      confirm: "Replace",
    }));
  if (!mayWrite || useChart.getState().chart?.id !== chart.id) return;
  const schema = generateSchema(
    tree,
    useLayers.getState().files.map(({ text }) => text),
  );
  applyToChart(new Map([[SCHEMA_FILE, new TextEncoder().encode(schema)]]), `Generated ${SCHEMA_FILE}`);
}

export const addSchema = (): void =>
  void writeSchema().catch((error: unknown) => notify("danger", `No schema was made. ${messageOf(error)}`));
