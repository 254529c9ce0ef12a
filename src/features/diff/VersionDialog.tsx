import { type ComponentType, useEffect } from "react";
import type { ChartReference } from "../../sources/reference.ts";
import { type LoadedChart, useChart } from "../../state/chart/chart.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { warmUp } from "../../worker/handles/chart-worker.ts";
import { compareVersionWithOpen } from "./baselines.ts";

export type ChartPicker = ComponentType<{
  current: ChartReference | undefined;
  onPicked: (chart: LoadedChart & { name: string }) => void;
}>;

export function VersionDialog({ Picker, onClose }: { Picker: ChartPicker; onClose: () => void }) {
  const reference = useChart(({ chart }) => chart?.reference);
  useEffect(warmUp, []);
  return (
    <Dialog
      title="Compare with another version"
      description="Pick the one that you run, or the one that you want to try. The newer of the two opens with your values, and is compared with the older."
      actions={<Button onClick={onClose}>Cancel</Button>}
      onClose={onClose}
    >
      <Picker
        current={reference}
        onPicked={(picked) => {
          onClose();
          void compareVersionWithOpen(picked);
        }}
      />
    </Dialog>
  );
}
