import { Box, Boxes, Clock, Database, type LucideIcon, Play, Server } from "lucide-react";
import { createElement, memo } from "react";
import type { ManifestDiff } from "../../kubernetes/compare.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";
import { showManifest } from "../../state/view.ts";
import { Badge } from "../../ui/Badge.tsx";
import { classes } from "../../ui/classes.ts";
import { Paged } from "../../ui/Paged.tsx";
import { ContainerView } from "./ContainerView.tsx";
import styles from "./WorkloadCard.module.css";

const ICONS = new Map<string, LucideIcon>([
  ["StatefulSet", Database],
  ["DaemonSet", Server],
  ["Job", Play],
  ["CronJob", Clock],
  ["Pod", Box],
]);

interface WorkloadCardProps {
  manifest: Manifest;
  /** Among the workloads of that manifest, which may be a list. */
  index: number;
  diff: ManifestDiff | undefined;
}

export const WorkloadCard = memo(function WorkloadCard({ manifest, index, diff }: WorkloadCardProps) {
  const { kind, name, scale, containers } = manifest.workloads[index]!;
  const before = diff?.workloadsBefore[index];
  const rescaled = before !== undefined && before.scale !== scale;
  return (
    <article className={styles.card} data-document={manifest.id} aria-label={`${kind} ${name}`}>
      <header className={styles.header}>
        <span className={styles.icon}>{createElement(ICONS.get(kind) ?? Boxes)}</span>
        <div className={styles.identity}>
          <h2 className={styles.name}>
            <button type="button" title="Show its manifest" onClick={() => showManifest(manifest)}>
              {name || "(no name)"}
            </button>
          </h2>
          <p className={styles.kind}>
            {[kind, manifest.namespace].filter(Boolean).join(" · ")}
            {manifest.role !== "resource" && <Badge>{manifest.role}</Badge>}
            {diff && <Badge tone={diff.status === "added" ? "success" : "accent"}>{diff.status}</Badge>}
          </p>
        </div>
        <span
          className={classes(styles.scale, rescaled && styles.changed)}
          title={rescaled ? `Was ${before.scale}` : undefined}
        >
          {scale}
        </span>
      </header>
      <Paged items={containers}>
        {(shown) => (
          <ul>
            {shown.map((container, at) => (
              <ContainerView
                key={at}
                container={container}
                before={before && (before.containers.find((each) => each.name === container.name) ?? null)}
              />
            ))}
          </ul>
        )}
      </Paged>
    </article>
  );
});
