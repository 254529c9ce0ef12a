import { SquareDot, SquareMinus, SquarePlus } from "lucide-react";
import type { ManifestDiff } from "../../kubernetes/compare.ts";
import styles from "./ResourceHeader.module.css";

export const HEADER_HEIGHT = 34;

export const STATUS_ICONS = { added: SquarePlus, removed: SquareMinus, changed: SquareDot };

export function ResourceHeader({ diff }: { diff: ManifestDiff }) {
  const { status, kind, name, namespace, source, changes } = diff;
  const Icon = STATUS_ICONS[status];
  const added = changes.reduce((sum, change) => sum + change.addedCount, 0);
  const removed = changes.reduce((sum, change) => sum + change.removed.length, 0);
  return (
    <div className={styles.header} style={{ height: HEADER_HEIGHT }} title={source}>
      <Icon className={styles[status]} aria-label={status} />
      <h2 className={styles.title}>
        <span className={styles.muted}>{kind}</span> {name || source}
      </h2>
      <span className={styles.namespace}>{namespace}</span>
      {added > 0 && <code className={styles.added}>+{added}</code>}
      {removed > 0 && <code className={styles.removed}>−{removed}</code>}
    </div>
  );
}
