import { FolderDown } from "lucide-react";
import { useEffect, useState } from "react";
import { useChart } from "../../state/chart/chart.ts";
import { cancelOpening, useOpening } from "../../state/chart/opening.ts";
import { useQuestion } from "../../state/question.ts";
import { useReceiving } from "../../state/saved/receiving.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { EmptyState } from "../../ui/EmptyState.tsx";
import { Downloading } from "./Downloading.tsx";
import { openDropped, pickArchive } from "./open-files.ts";
import styles from "./OpenOverlays.module.css";
import { TroubleView } from "./TroubleView.tsx";

/** Makes the whole window a drop target, and tells whether files are being dragged over it. */
function useWindowDrop(): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    let entered: EventTarget | null = null;
    const listening = new AbortController();
    const on = (type: "dragenter" | "dragover" | "dragleave" | "drop", handle?: (event: DragEvent) => void) => {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        // Otherwise the browser leaves the page to show the file, or the editor pastes its name.
        event.preventDefault();
        event.stopPropagation();
        handle?.(event);
      };
      addEventListener(type, listener, { capture: true, signal: listening.signal });
    };
    on("dragenter", ({ target }) => {
      entered = target;
      setDragging(true);
    });
    on("dragover");
    // Within the window, the next element is entered before the last is left.
    on("dragleave", ({ target }) => setDragging(target !== entered));
    on("drop", ({ dataTransfer }) => {
      setDragging(false);
      void openDropped(dataTransfer!);
    });
    return () => listening.abort();
  }, []);
  return dragging;
}

/** What shows over any page while a chart is dragged in, is opening, or has failed to. */
export function OpenOverlays() {
  const dragging = useWindowDrop();
  const { pending, failed } = useOpening();
  const hasChart = useChart((state) => state.chart !== undefined);
  const asking = useQuestion((state) => state.pending !== undefined);
  const receiving = useReceiving((state) => state.step !== undefined);
  const dismiss = () => useOpening.setState({ failed: undefined });
  return (
    <>
      {dragging && (
        <div className={styles.drop}>
          <EmptyState icon={FolderDown} title="Drop to open">
            A chart’s folder or .tgz, a role, a workspace file, or{" "}
            {hasChart ? "values files to add to this chart" : "manifests"}.
          </EmptyState>
        </div>
      )}
      {pending && !asking && !receiving && (
        <div className={styles.pending}>
          <Downloading onCancel={cancelOpening}>Opening {pending}…</Downloading>
        </div>
      )}
      {failed && (
        <Dialog
          title={`Could not open ${failed.name}`}
          description={hasChart ? "Your chart and your edits are as you left them." : "Nothing was opened."}
          actions={<Button onClick={dismiss}>Close</Button>}
          onClose={dismiss}
        >
          <TroubleView error={failed.error} onPickArchive={() => void pickArchive()} />
        </Dialog>
      )}
    </>
  );
}
