import type { ValuePath } from "../core/diagnostic.ts";
import { isList, isMap, sizeOf, type Value, valueAt, withValueAt } from "../fields/value.ts";

const METADATA = [
  "managedFields",
  "uid",
  "resourceVersion",
  "generation",
  "selfLink",
  "deletionTimestamp",
  "deletionGracePeriodSeconds",
];
const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
const ANNOTATION =
  /^(?:(?:deployment|pv|volume|volume\.beta|endpoints)\.kubernetes\.io\/(?!storage-class$)|meta\.helm\.sh\/|deprecated\.daemonset\.template\.generation$|kubectl\.kubernetes\.io\/restartedAt$|batch\.kubernetes\.io\/job-tracking$)/;
const JOB_LABEL = /^(?:batch\.kubernetes\.io\/)?(?:controller-uid|job-name)$/;
const FINALIZER = /^(?:kubernetes\.io\/pvc?-protection|service\.kubernetes\.io\/load-balancer-cleanup)$/;
const METADATA_PLACES = [
  ["metadata"],
  ["spec", "template", "metadata"],
  ["spec", "jobTemplate", "metadata"],
  ["spec", "jobTemplate", "spec", "template", "metadata"],
];

function keysLike(resource: Value, path: ValuePath, pattern: RegExp): ValuePath[] {
  const map = valueAt(resource, path);
  return isMap(map) ? [...map.keys()].filter((key) => pattern.test(key)).map((key) => [...path, key]) : [];
}

/** Empty where there is no text. */
export function textAt(value: Value, ...path: ValuePath): string {
  const found = valueAt(value, path);
  return typeof found === "string" ? found : "";
}

export const isLive = (resource: Value): boolean =>
  ["uid", "resourceVersion"].some((key) => valueAt(resource, ["metadata", key]) !== undefined);

/** The last comes first, so that taking one out moves no other. */
function itemsAt(resource: Value, path: ValuePath, isWanted: (item: Value) => boolean = () => true): ValuePath[] {
  const list = valueAt(resource, path);
  return isList(list) ? list.flatMap((item, at) => (isWanted(item) ? [[...path, at]] : [])).reverse() : [];
}

/** The token's volume, which the API server adds to a pod and mounts in each container. */
function tokenFields(pod: Value): ValuePath[] {
  const isToken = (item: Value) => textAt(item, "name").startsWith("kube-api-access-");
  const containers = ["containers", "initContainers"].flatMap((key) => itemsAt(pod, ["spec", key]));
  const lists = [["spec", "volumes"], ...containers.map((container) => [...container, "volumeMounts"])];
  return lists.flatMap((list) => itemsAt(pod, list, isToken));
}

/** Two Services cannot have the same. Without a record of what was applied, only a load balancer's count as drawn. */
function drawnNodePorts(service: Value): ValuePath[] {
  const applied = textAt(service, "metadata", "annotations", LAST_APPLIED);
  if (applied ? /nodePort":/i.test(applied) : textAt(service, "spec", "type") !== "LoadBalancer") return [];
  return [["spec", "healthCheckNodePort"], ...itemsAt(service, ["spec", "ports"]).map((port) => [...port, "nodePort"])];
}

/** What a cluster chose for this one object. An author may set these too, so they go only from what a cluster printed. */
function assignedFields(resource: Value): ValuePath[] {
  const at = (...path: ValuePath) => valueAt(resource, path);
  const finalizers = at("metadata", "finalizers");
  const common = [
    ["metadata", "ownerReferences"],
    ...(Array.isArray(finalizers) && finalizers.every((each) => FINALIZER.test(String(each)))
      ? [["metadata", "finalizers"]]
      : []),
    ...METADATA_PLACES.flatMap((place) => keysLike(resource, [...place, "annotations"], ANNOTATION)),
  ];
  switch (at("kind")) {
    case "Service":
      return at("spec", "clusterIP") === "None"
        ? common
        : [...common, ["spec", "clusterIP"], ["spec", "clusterIPs"], ...drawnNodePorts(resource)];
    case "PersistentVolumeClaim":
      return at("metadata", "annotations", "pv.kubernetes.io/bound-by-controller")
        ? [...common, ["spec", "volumeName"]]
        : common;
    case "Pod":
      return [...common, ["spec", "nodeName"], ...tokenFields(resource)];
    case "Namespace":
      return [...common, ["metadata", "labels", "kubernetes.io/metadata.name"], ["spec", "finalizers"]];
    case "Job":
      return at("spec", "manualSelector") === true
        ? common
        : [
            ...common,
            ["spec", "selector"],
            ...METADATA_PLACES.flatMap((place) => keysLike(resource, [...place, "labels"], JOB_LABEL)),
          ];
    default:
      return common;
  }
}

/** Also takes out the labels, annotations or metadata that this leaves empty. */
function without(resource: Value, path: ValuePath): Value {
  if (valueAt(resource, path) === undefined) return resource;
  const rest = withValueAt(resource, path, undefined)!;
  const parent = path.slice(0, -1);
  return parent.length > 1 && sizeOf(valueAt(rest, parent)) === 0 ? without(rest, parent) : rest;
}

/** The resource as its author would have written it. It is the same object if a cluster added nothing. */
export function withoutClusterFields(resource: Value): Value {
  const claims = itemsAt(resource, ["spec", "volumeClaimTemplates"]);
  const innerMetadata = [...METADATA_PLACES, ...claims.map((claim) => [...claim, "metadata"])];
  return [
    ["status"],
    ...METADATA.map((key) => ["metadata", key]),
    ["metadata", "annotations", LAST_APPLIED],
    ...claims.map((claim) => [...claim, "status"]),
    ...innerMetadata.map((place) => [...place, "creationTimestamp"]),
    ...(isLive(resource) ? assignedFields(resource) : []),
  ].reduce(without, resource);
}
