import { FileJson } from "lucide-react";
import { useChartEdits } from "../../state/chart/chart.ts";
import { useOffer } from "../../state/chart/conventions.ts";
import { saveChart, useDisk } from "../../state/disk/disk.ts";
import { Button, IconButton } from "../../ui/Button.tsx";
import { shortcut } from "../../ui/shortcuts.ts";
import { Tooltip } from "../../ui/Tooltip.tsx";
import { addSchema } from "./changes.ts";

/** What can be done to the chart's files as a whole. */
export function ChartActions() {
  const isWritable = useDisk((disk) => disk.isWritable);
  const hasEdits = useChartEdits(({ edits }) => edits.size > 0);
  return (
    <>
      {useOffer("release") && <IconButton size="sm" icon={FileJson} label="Generate schema" onClick={addSchema} />}
      {isWritable && (
        <Tooltip content="Write the edited files to the chart’s folder" shortcut={shortcut("S")}>
          <Button size="sm" disabled={!hasEdits} onClick={saveChart}>
            Save chart
          </Button>
        </Tooltip>
      )}
    </>
  );
}
