import { below, entriesBelow, type Field, fieldAt, isSet, itemsBelow, textAt } from "../../../kubernetes/object.ts";
import { claimsOf, type Container, type Pods } from "../../../kubernetes/pods.ts";
import type { Relations } from "../../../kubernetes/relations/relations.ts";
import type { Resource } from "../../../kubernetes/resource.ts";
import { scaleOf } from "../../../kubernetes/scale.ts";
import { type Fact, type Phrase, said } from "./fact.ts";

/** A count with its noun. An absent one is shown as the default that applies. */
function count(resource: Resource, field: Field, noun: string): Fact {
  const number = textAt(field.data) || "1";
  return { resource, field, words: `${number} ${noun}${number === "1" ? "" : "s"}` };
}

/** How many pods run, or when. */
export function scalePhrase(pods: Pods, relations: Relations): Phrase {
  const { resource, owner, replicas, runs } = pods;
  const { min, max, autoscaler } = scaleOf(pods, relations);
  if (autoscaler) {
    const bound = (field: Field, number: number) => ({ resource: autoscaler.resource, field, words: String(number) });
    return ["scales from", bound(autoscaler.min, min), "to", bound(autoscaler.max, max)];
  }
  if (runs === "per-node") return ["1 per node"];
  if (resource.kind === "Pod") return ["1 pod"];
  if (runs === "always") {
    const shards = below(owner, "shards");
    const isSharded = isSet(shards) && shards.data !== 1;
    return [count(resource, replicas, "replica"), ...(isSharded ? ["×", count(resource, shards, "shard")] : [])];
  }
  const [schedule, suspend] = [below(resource, "spec", "schedule"), below(resource, "spec", "suspend")];
  // Without completions, a Job is one round of parallel pods.
  const times = [below(owner, "completions"), replicas].find(isSet);
  return [
    ...(suspend.data === true ? [{ resource, field: suspend, words: "suspended", isRisky: true }] : []),
    ...(isSet(schedule) ? said(resource, schedule) : times ? [count(resource, times, "run")] : ["runs once"]),
  ];
}

const withShortDigest = (image: string): string => image.replace(/(@\w+:\w{12})\w{20,}$/, "$1…");

export const imagePhrase = ({ resource, byOperator }: Pods, { image, imageField: field }: Container): Phrase =>
  typeof field.data === "object" && image
    ? entriesBelow(field).flatMap(([key, part]) =>
        /^(?:registry|repository|tag)$/.test(key) ? said(resource, part) : [],
      )
    : [{ resource, field, words: withShortDigest(image) || (byOperator ? "the operator’s image" : "no image") }];

const RESOURCE_LABELS = new Map([
  ["cpu", "CPU"],
  ["memory", "Memory"],
  ["ephemeral-storage", "Disk"],
]);

/** CPU and memory always, then whatever else is asked for. */
export function resourcePhrases(resource: Resource, container: Field): Phrase[] {
  const bounds = ["requests", "limits"].map((bound) => below(container, "resources", bound));
  const named = bounds.flatMap((bound) => entriesBelow(bound).map(([name]) => name));
  return [...new Set(["cpu", "memory", ...named])].map((name) => {
    const [request, limit] = [below(bounds[0]!, name), below(bounds[1]!, name)];
    const label = RESOURCE_LABELS.get(name) ?? name;
    if (isSet(limit)) return [label, ...said(resource, request), ...said(resource, limit, "limit")];
    if (!isSet(request)) return [label, { resource, field: request, words: "no request" }];
    return [label, ...said(resource, request), { resource, field: limit, words: "no limit" }];
  });
}

export const portWords = (port: Field, key: string): string => {
  const protocol = textAt(port.data, "protocol");
  return textAt(port.data, key) + (protocol && protocol !== "TCP" ? `/${protocol}` : "");
};

export function portsPhrase(resource: Resource, container: Container): Phrase {
  return itemsBelow(container, "ports").flatMap((port, at) => {
    const key = fieldAt(port.data, "containerPort") === undefined ? "port" : "containerPort";
    return [
      at === 0 ? "Ports" : "·",
      { resource, field: below(port, key), words: portWords(port, key) },
      ...[textAt(port.data, "name")].filter(Boolean),
      ...said(resource, below(port, "hostPort"), "on the node’s"),
    ];
  });
}

/** The claims that each pod gets, then those that all share. */
export function storagePhrases(pods: Pods, claims: readonly Resource[]): Phrase[] {
  const { resource } = pods;
  const own = claimsOf(pods).map(({ name, size, storageClass }) => [
    ...said(resource, size, name, "for each pod"),
    ...(textAt(storageClass.data) ? said(resource, storageClass, "of class") : []),
  ]);
  const shared = claims.map((claim) => [
    ...said(claim, below(claim, "spec", "resources", "requests", "storage"), claim.name),
    ...said(claim, below(claim, "spec", "storageClassName"), "of class"),
  ]);
  return [...own, ...shared];
}
