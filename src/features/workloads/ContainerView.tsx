import type { Container } from "../../kubernetes/workload.ts";
import { Badge } from "../../ui/Badge.tsx";
import { classes } from "../../ui/classes.ts";
import styles from "./WorkloadCard.module.css";

const RESOURCE_LABELS = new Map([
  ["cpu", "CPU"],
  ["memory", "Memory"],
  ["ephemeral-storage", "Storage"],
]);

/** A value from the manifest, with a word on what it is. Either can be empty. */
interface Fact {
  value: string;
  note: string;
}

const textOf = ({ value, note }: Fact): string => `${value} ${note}`.trim();

const quantity = (value: string, noun: string): Fact => ({ value, note: value ? noun : `no ${noun}` });

function factsOf({ image, ports, resources }: Container): Map<string, Fact[]> {
  const facts = new Map([["Image", [{ value: image, note: image ? "" : "not set" }]]]);
  const portFacts = ports.map(({ name, number, protocol }) => ({
    value: protocol === "TCP" ? number : `${number}/${protocol}`,
    note: name,
  }));
  if (portFacts.length > 0) facts.set("Ports", portFacts);
  if (resources.length === 0) facts.set("Resources", [{ value: "", note: "no requests or limits" }]);
  for (const { name, request, limit } of resources) {
    facts.set(RESOURCE_LABELS.get(name) ?? name, [quantity(request, "request"), quantity(limit, "limit")]);
  }
  return facts;
}

/** `before` is the same container in the baseline: null if there was none, undefined if nothing is compared. */
export function ContainerView({ container, before }: { container: Container; before: Container | null | undefined }) {
  const earlier = before && factsOf(before);
  return (
    <li className={styles.container}>
      <p className={styles.containerName}>
        {container.name}
        {container.role !== "main" && <Badge>{container.role}</Badge>}
        {before === null && <Badge tone="success">added</Badge>}
      </p>
      <dl className={styles.facts}>
        {[...factsOf(container)].map(([label, facts]) => {
          const was = earlier ? (earlier.get(label) ?? []).map(textOf) : undefined;
          return (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                {facts.map((fact, at) => {
                  const changed = was !== undefined && !was.includes(textOf(fact));
                  return (
                    <span
                      key={at}
                      className={classes(styles.fact, changed && styles.changed)}
                      title={changed ? `Was ${was.join(", ") || "not set"}` : undefined}
                    >
                      {fact.value && <code>{fact.value}</code>} {fact.note}
                    </span>
                  );
                })}
              </dd>
            </div>
          );
        })}
      </dl>
    </li>
  );
}
