// A chart that the command serves is read from disk each time. What the user had built on it is brought back.
import { listed } from "../../core/wording.ts";
import { Branch } from "../../workspace/branch.ts";
import { type DiskFile, type OverDisk, overDisk } from "../../workspace/disk.ts";
import { latestRow, readRow, recentRows, type Row } from "../../workspace/store.ts";
import { loadDocument } from "./document.ts";
import { savesFinished, tabState, useKeeping } from "./keeping.ts";
import { useLayers } from "../values/layers.ts";
import type { OpenedLayer } from "../disk/saving.ts";
import { hasDefaultSettings } from "../values/settings.ts";

async function rowServedAs(servedId: string): Promise<Row | undefined> {
  await savesFinished();
  const place = tabState()?.place;
  const own = place && (await latestRow(place));
  const isServed = (row: Row) => row.document?.served?.id === servedId;
  return own && isServed(own) ? own : (await recentRows()).find(isServed);
}

/** Undefined if the page shows what Helm would make of the files on disk. */
function difference({ document, unsaved, contested }: OverDisk, onDisk: readonly DiskFile[]): string | undefined {
  if (contested.length > 0)
    return `Your unsaved edits to ${listed(contested)} are back, but the file on disk has changed since you made them.`;
  if (document.served?.isReplaced) return "The version that you chose is back. It is not the command’s chart.";
  if (unsaved.length > 0) return `Your edits to ${listed(unsaved)} are back. They are not saved to disk yet.`;
  if (document.chart.edits.length > 0)
    return "Your edits to the chart’s files are back. They are not saved to disk yet.";
  const texts = (files: readonly { text: string }[]) => JSON.stringify(files.flatMap(({ text }) => text || []));
  if (texts(useLayers.getState().layers) === texts(onDisk) && hasDefaultSettings()) return undefined;
  return "Your values and settings from last time are back. The files on disk do not have them.";
}

/** Undefined if there was none, or it cannot be read; it then stays among the recent workspaces as it is. */
export async function earlierVisit(servedId: string, layers: readonly OpenedLayer[], startOver: () => void) {
  const row = await rowServedAs(servedId).catch(() => undefined);
  const saved = row && (await readRow(row).catch(() => undefined));
  if (!row || !saved) return undefined;
  const onDisk = layers.flatMap(({ binding, ...file }) => (binding ? [{ ...file, disk: binding.file }] : []));
  const merged = overDisk(saved, onDisk);
  const { restore, ...chart } = await loadDocument(merged.document, layers[0]?.binding?.token);
  return {
    // Edits come back over the files that they were made to. Following the disk then finds what has changed since.
    ...((saved.served?.isReplaced || chart.saved) && chart),
    branch: new Branch({ row, document: saved }),
    restore() {
      restore();
      const text = difference(merged, onDisk);
      if (text) useKeeping.setState({ restored: { text, startOver } });
    },
  };
}
