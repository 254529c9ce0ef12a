import type { ClusterQuery } from "../../engine/dialect.ts";
import { useOutput } from "../../state/output/output.ts";
import { useSettings } from "../../state/values/settings.ts";
import { Badge } from "../../ui/Badge.tsx";
import { Paged } from "../../ui/Paged.tsx";
import { TextArea } from "../../ui/TextField.tsx";
import styles from "./ClusterPanel.module.css";

const subjectOf = ({ kind, namespace, name }: Extract<ClusterQuery, { type: "lookup" }>): string =>
  `${kind} ${namespace && `${namespace}/`}${name || "*"}`;

export function ClusterObjects() {
  const objects = useSettings((settings) => settings.clusterObjects);
  const lookups = useOutput((state) => state.clusterQueries).filter((query) => query.type === "lookup");
  return (
    <section>
      <h3>Existing objects</h3>
      <p className={styles.hint}>
        {lookups.length > 0
          ? "This chart looks these up. Paste any that your cluster has."
          : "With these values the chart looks none up."}
      </p>
      {lookups.length > 0 && (
        <Paged items={lookups}>
          {(shown) => (
            <ul className={styles.list} aria-label="Lookups">
              {shown.map((lookup, at) => (
                <li key={at} title={lookup.apiVersion}>
                  <code>{subjectOf(lookup)}</code>
                  {lookup.found ? <Badge tone="success">found</Badge> : <Badge>missing</Badge>}
                </li>
              ))}
            </ul>
          )}
        </Paged>
      )}
      <TextArea
        rows={5}
        aria-label="Existing objects"
        placeholder="# The output of kubectl get … -o yaml"
        value={objects}
        onChange={(event) => useSettings.setState({ clusterObjects: event.target.value })}
      />
    </section>
  );
}
