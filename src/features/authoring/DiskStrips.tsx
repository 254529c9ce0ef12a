import { GitCompareArrows, Unplug } from "lucide-react";
import { useState } from "react";
import { useChartFiles } from "../../state/chart/chart-files.ts";
import { settleLayer } from "../../state/disk/disk-layers.ts";
import { fileOnDisk, settleChartFile, useDisk } from "../../state/disk/disk.ts";
import { useLayers } from "../../state/values/layers.ts";
import { useCopies } from "../../state/disk/saving.ts";
import { Button } from "../../ui/Button.tsx";
import { lazyDialog } from "../../ui/lazy.tsx";
import { Strip } from "../../ui/Strip.tsx";
import type { Conflict } from "./ConflictDialog.tsx";

const ConflictDialog = lazyDialog(() => import("./ConflictDialog.tsx"));

const textOf = (bytes: Uint8Array | undefined) => bytes && new TextDecoder().decode(bytes);

function useConflicts(): Conflict[] {
  const contested = useDisk((disk) => disk.contested);
  const copies = useCopies((state) => state.copies);
  const layers = [...copies].flatMap(([id, { newer }]): Conflict[] => {
    const mine = () => useLayers.getState().files.find((file) => file.id === id)?.text;
    return newer
      ? [{ name: newer.name, texts: () => [newer.text, mine()], settle: (side) => settleLayer(id, side) }]
      : [];
  });
  const files = contested.map((path): Conflict => ({
    name: path,
    texts: () => [textOf(fileOnDisk(path)), textOf(useChartFiles.getState().files?.get(path))],
    settle: (side) => settleChartFile(path, side),
  }));
  return [...layers, ...files];
}

/** What stands between the page and the command's files. */
export function DiskStrips() {
  const fault = useDisk((disk) => disk.fault);
  const [conflict, ...others] = useConflicts();
  const [compared, setCompared] = useState<string>();
  return (
    <>
      {fault && (
        <Strip
          label="Disk"
          tone="warning"
          icon={Unplug}
          message={
            <>
              <strong>This is the last state of the files that could be read.</strong> {fault}
            </>
          }
          actions={null}
        />
      )}
      {conflict && (
        <Strip
          label="Conflict"
          tone="warning"
          icon={GitCompareArrows}
          message={
            <>
              <strong>{conflict.name}</strong> has changed both on disk and here.
              {others.length > 0 &&
                ` So ${others.length === 1 ? "has 1 more file" : `have ${others.length} more files`}.`}
            </>
          }
          actions={
            <>
              <Button size="sm" onClick={() => setCompared(conflict.name)}>
                Compare
              </Button>
              <Button size="sm" onClick={() => conflict.settle("disk")}>
                Take the disk’s
              </Button>
              <Button size="sm" onClick={() => conflict.settle("page")}>
                Keep mine
              </Button>
            </>
          }
        />
      )}

      {conflict && compared === conflict.name && (
        <ConflictDialog conflict={conflict} onClose={() => setCompared(undefined)} />
      )}
    </>
  );
}
