import { Box, Boxes, Clock, Database, type LucideIcon, Play, Server } from "lucide-react";
import { createElement, memo } from "react";
import type { ManifestDiff } from "../../kubernetes/compare.ts";
import type { Manifest } from "../../kubernetes/manifest.ts";
import type { Container, Port, Resource } from "../../kubernetes/workload.ts";
import { showManifest } from "../../state/view.ts";
import { Badge } from "../../ui/Badge.tsx";
import { classes } from "../../ui/classes.ts";
import { Paged } from "../../ui/Paged.tsx";
import styles from "./WorkloadCard.module.css";

const ICONS = new Map<string, LucideIcon>([
  ["StatefulSet", Database],
  ["DaemonSet", Server],
  ["Job", Play],
  ["CronJob", Clock],
  ["Pod", Box],
]);

const RESOURCE_LABELS = new Map([
  ["cpu", "CPU"],
  ["memory", "Memory"],
  ["ephemeral-storage", "Storage"],
]);

const portText = ({ name, number, protocol }: Port): string =>
  `${number}${protocol === "TCP" ? "" : `/${protocol}`}${name && ` ${name}`}`;

const resourceText = ({ request, limit }: Resource): string =>
  `${request ? `${request} request` : "no request"} · ${limit ? `${limit} limit` : "no limit"}`;

function factsOf({ image, ports, resources }: Container): Map<string, string> {
  const facts = new Map([["Image", image]]);
  if (ports.length > 0) facts.set("Ports", ports.map(portText).join(" · "));
  if (resources.length === 0) facts.set("Resources", "");
  for (const each of resources) facts.set(RESOURCE_LABELS.get(each.name) ?? each.name, resourceText(each));
  return facts;
}

/** `before` is the same container in the baseline: null if there was none, undefined if nothing is compared. */
function ContainerView({ container, before }: { container: Container; before: Container | null | undefined }) {
  const earlier = before && factsOf(before);
  return (
    <li className={styles.container}>
      <p className={styles.containerName}>
        {container.name}
        {container.role !== "main" && <Badge>{container.role}</Badge>}
        {before === null && <Badge tone="success">added</Badge>}
      </p>
      <dl className={styles.facts}>
        {[...factsOf(container)].map(([label, text]) => {
          const changed = earlier ? earlier.get(label) !== text : false;
          return (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                <span
                  className={classes(text ? styles.value : styles.unset, changed && styles.changed)}
                  title={changed ? `Was ${earlier?.get(label) || "not set"}` : undefined}
                >
                  {text || "not set"}
                </span>
              </dd>
            </div>
          );
        })}
      </dl>
    </li>
  );
}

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
    <article className={styles.card} aria-label={`${kind} ${name}`}>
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
