import { useEffect } from "react";
import { downloadValues } from "../features/export/exports.ts";
import { redoFiles, undoFiles } from "../state/chart/chart-files.ts";
import { saveChart, useDisk } from "../state/disk/disk.ts";
import { useLayers } from "../state/values/layers.ts";
import { notify } from "../state/notice.ts";
import { canSaveActiveLayer, saveActiveLayer } from "../state/disk/saving.ts";
import { useView } from "../state/view.ts";
import { isInModal } from "../ui/focus.ts";
import { stepThroughPanes } from "./pane-focus.ts";

/** The form and the editor handle their own keys. Other text fields, such as the release name, keep the browser's undo. */
const hasOwnUndo = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("input:not([type=checkbox]), textarea");

function save(): void {
  if (canSaveActiveLayer() || useDisk.getState().isWritable) {
    saveActiveLayer();
    saveChart();
  } else {
    // The browser would offer to save the page.
    notify("info", "Only a file that the command opened saves to disk.", {
      label: "Download the values",
      run: downloadValues,
    });
  }
}

function actionFor({ key, ctrlKey, metaKey, shiftKey, target }: KeyboardEvent): (() => void) | undefined {
  if (key === "F6") return () => stepThroughPanes(shiftKey ? -1 : 1);
  if (!ctrlKey && !metaKey) return undefined;
  const { undo, redo } =
    useView.getState().valuesTab === "files" ? { undo: undoFiles, redo: redoFiles } : useLayers.getState();
  switch (key.toLowerCase()) {
    case "s":
      return save;
    case "z":
      return hasOwnUndo(target) ? undefined : shiftKey ? redo : undo;
    case "y":
      return hasOwnUndo(target) ? undefined : redo;
    default:
      return undefined;
  }
}

function handle(event: KeyboardEvent): void {
  const action = !event.defaultPrevented && !event.altKey && actionFor(event);
  if (!action || isInModal()) return;
  event.preventDefault();
  action();
}

export function useShortcuts(): void {
  useEffect(() => {
    addEventListener("keydown", handle);
    return () => removeEventListener("keydown", handle);
  }, []);
}
