import { counted } from "../../../core/wording.ts";
import { below, type Field, isSet, itemsBelow, listAt, textAt } from "../../object.ts";
import { type Pods, podsOf } from "../../pods.ts";
import type { Relation } from "../../relations/relations.ts";
import { scaleOf } from "../../scale.ts";
import { advice, type Suspicion, warning } from "../suspicion.ts";
import type { Release } from "./release.ts";

/** Kubernetes rounds a percentage up. */
function countOf({ data }: Field, total: number): number | undefined {
  const percent = /^(\d+)%$/.exec(textAt(data))?.[1];
  if (percent) return Math.ceil((Number(percent) * total) / 100);
  return typeof data === "number" ? data : undefined;
}

function blockedDrains({ from, pods }: Relation, { relations }: Release): Suspicion[] {
  const standing = pods.filter(({ runs }) => runs === "always");
  const total = standing.reduce((sum, each) => sum + scaleOf(each, relations).min, 0);
  if (total === 0 || pods.some(({ runs }) => runs === "per-node")) return [];
  const [least, most] = [below(from, "spec", "minAvailable"), below(from, "spec", "maxUnavailable")];
  const blocks = "so no pod can be evicted and every drain of its node is blocked";
  if (countOf(most, total) === 0)
    return [
      warning("budget-blocks-drain", from, most.path, `The budget lets no pod be unavailable, ${blocks}.`, {
        replacement: { value: 1 },
      }),
    ];
  const needed = countOf(least, total) ?? 0;
  if (needed < total) return [];
  const message = `The budget needs ${counted(needed, "pod")} available and there ${total === 1 ? "is" : "are"} only ${total}, ${blocks}.`;
  const replacement = total > 1 ? { value: total - 1 } : undefined;
  return [warning("budget-blocks-drain", from, least.path, message, { replacement })];
}

function secondBudget({ from, reference, pods }: Relation, { relations }: Release): Suspicion[] {
  for (const each of pods.filter(({ runs }) => runs === "always")) {
    const first = relations
      .to(each.resource)
      .find((other) => other.reference.verb === "protects" && other.pods.includes(each));
    if (!first || first.from.name === from.name) continue;
    const message = `${first.from.name} covers the pods of ${each.resource.name} too, and a pod with two budgets cannot be evicted.`;
    return [warning("budgets-overlap", from, reference.field, message)];
  }
  return [];
}

/** The resources whose use an autoscaler compares with their request, and the container if it is only one. */
function utilisations({ from }: Relation): { name: string; container: string }[] {
  if (from.kind !== "HorizontalPodAutoscaler") return [];
  const metrics = itemsBelow(from, "spec", "metrics");
  if (metrics.length === 0) return [{ name: "cpu", container: "" }];
  return metrics
    .flatMap((metric) => [below(metric, "resource"), below(metric, "containerResource")])
    .filter((field) =>
      [below(field, "target", "averageUtilization"), below(field, "targetAverageUtilization")].some(isSet),
    )
    .map((field) => ({ name: textAt(field.data, "name"), container: textAt(field.data, "container") }));
}

/** A limit without a request is the request too. */
export const requests = (holder: Field, name: string): boolean =>
  ["requests", "limits"].some((side) => isSet(below(holder, "resources", side, name)));

function blindAutoscaler(relation: Relation): Suspicion[] {
  const [pods] = relation.targets.flatMap(podsOf).filter(({ byOperator }) => !byOperator);
  if (!pods) return [];
  const lacks = utilisations(relation).flatMap(({ name, container }) =>
    requests(pods.spec, name)
      ? []
      : pods.containers
          .filter((each) => each.role !== "init" && [each.name, ""].includes(container) && !requests(each, name))
          .map((each) => ({ name, container: each })),
  );
  return [...new Set(lacks.map(({ container }) => container))].map((container) => {
    const names = lacks.flatMap((lack) => (lack.container === container ? lack.name : []));
    const message = `The autoscaler ${relation.from.name} cannot work: it compares use with requests, and ${container.name} requests no ${[...new Set(names)].join(" or ")}.`;
    return warning(
      "autoscaler-without-requests",
      pods.resource,
      below(container, "resources", "requests").path,
      message,
    );
  });
}

function replicaCount(pods: Pods, { relations }: Release): Suspicion[] {
  const { resource, replicas, runs } = pods;
  if (runs !== "always" || !isSet(replicas)) return [];
  const { autoscaler } = scaleOf(pods, relations);
  if (replicas.data === 0 && autoscaler?.resource.kind !== "ScaledObject") {
    const message = "This component is switched on with zero replicas, so it runs no pods.";
    return [warning("zero-replicas", resource, replicas.path, message, { replacement: { value: 1 } })];
  }
  const message = "An autoscaler manages the replicas, and each upgrade sets them back to this number.";
  return autoscaler ? [advice("replicas-with-autoscaler", resource, replicas.path, message)] : [];
}

function sharedClaim({ from, reference, targets: [claim] }: Relation, { relations }: Release): Suspicion[] {
  const [pods] = podsOf(from);
  if (claim?.kind !== "PersistentVolumeClaim" || pods?.runs !== "always") return [];
  const modes = listAt(claim.data, "spec", "accessModes").map((mode) => textAt(mode));
  const { max } = scaleOf(pods, relations);
  if (max < 2 || modes.length === 0 || !modes.every((mode) => mode.startsWith("ReadWriteOnce"))) return [];
  const message = `Up to ${max} pods share the claim ${claim.name}, which is ${modes[0]}: those on other nodes will not start.`;
  return [warning("shared-claim", from, reference.field, message)];
}

/** What keeps pods from running, scaling or moving. */
export const availabilityRisks = (release: Release): Suspicion[] => [
  ...release.pods.flatMap((pods) => replicaCount(pods, release)),
  ...release.relations.all.flatMap((relation) => {
    const { verb } = relation.reference;
    if (verb === "protects") return [...blockedDrains(relation, release), ...secondBudget(relation, release)];
    if (verb === "scales") return blindAutoscaler(relation);
    return verb === "mounts" ? sharedClaim(relation, release) : [];
  }),
];
