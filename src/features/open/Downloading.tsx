import type { ReactNode } from "react";
import type { Progress } from "../../sources/download.ts";
import { useProgress } from "../../state/chart/published.ts";
import { Button } from "../../ui/Button.tsx";
import { Loading } from "../../ui/EmptyState.tsx";
import styles from "./Downloading.module.css";

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

function amountOf({ unit, done, total }: Progress): string {
  if (unit === "files") return `${done} of ${total} files`;
  return total ? `${megabytes(done)} of ${megabytes(total)} MB` : `${megabytes(done)} MB`;
}

/** A wait, with the progress of any download that it is for. */
export function Downloading({ children, onCancel }: { children: ReactNode; onCancel?: () => void }) {
  const progress = useProgress((state) => state.progress);
  return (
    <div className={styles.downloading}>
      <div className={styles.status}>
        <Loading>{children}</Loading>
        {progress && (
          <p className={styles.amount}>
            <progress
              aria-label={`Download of ${progress.label}`}
              value={progress.total && progress.done}
              max={progress.total}
            />
            {amountOf(progress)}
          </p>
        )}
      </div>
      {onCancel && (
        <Button size="sm" onClick={onCancel}>
          Cancel
        </Button>
      )}
    </div>
  );
}
