import { isDataList, isDataMap } from "../core/data.ts";
import { memoized } from "../core/memoized.ts";
import type { Manifest } from "./manifest.ts";
import { below, entriesBelow, type Field, fieldAt, isSet, itemsBelow, keysAt, textAt } from "./object.ts";
import { type Resource, resourcesOf } from "./resource.ts";

export interface Container extends Field {
  readonly name: string;
  /** A sidecar is an init container that keeps running. */
  readonly role: "main" | "init" | "sidecar";
  /** Empty where an operator chooses it. */
  readonly image: string;
  readonly imageField: Field;
}

/** The like pods that a resource stands for. */
export interface Pods {
  readonly resource: Resource;
  /** Which of the resource's sets of pods, if it is not all of it: `vmselect`, `nodeSets.0`. */
  readonly part: string;
  /** An operator may add labels, containers, ports and volumes, so what is absent here may yet exist. */
  readonly byOperator: boolean;
  /** Whether `spec` is a pod spec. Otherwise it is an operator's settings, which borrow a pod spec's names. */
  readonly isTemplate: boolean;
  readonly spec: Field;
  /** That of the pods: their labels and annotations. */
  readonly metadata: Field;
  /** What holds the number of pods and their claims. */
  readonly owner: Field;
  readonly runs: "always" | "per-node" | "to-completion";
  /** Where the number of pods is set, or would be. */
  readonly replicas: Field;
  /** Main containers, then init containers in their order. */
  readonly containers: readonly Container[];
}

const TEMPLATE = ["spec", "template"];
const BUILT_IN = new Map<string, { template: string[]; runs: Pods["runs"] }>([
  ["Pod", { template: [], runs: "always" }],
  ["Deployment", { template: TEMPLATE, runs: "always" }],
  ["StatefulSet", { template: TEMPLATE, runs: "always" }],
  ["ReplicaSet", { template: TEMPLATE, runs: "always" }],
  ["ReplicationController", { template: TEMPLATE, runs: "always" }],
  ["DaemonSet", { template: TEMPLATE, runs: "per-node" }],
  ["Job", { template: TEMPLATE, runs: "to-completion" }],
  ["CronJob", { template: ["spec", "jobTemplate", ...TEMPLATE], runs: "to-completion" }],
]);

export const isWorkloadKind = (kind: string): boolean => BUILT_IN.has(kind);

const REPLICA_KEYS = ["replicas", "replicaCount", "instances", "count", "size", "parallelism"];
const IMAGE_KEYS = ["image", "imageName"];
/** Spares the parsing of dashboards and alerting rules, which are the largest documents. */
const MAY_HOLD_PODS = /\b(?:containers|image|imageName|replicas|replicaCount|instances|nodeSets)["']?:/;
const HOLDS_TEMPLATE = /template(?:spec)?$|podspec$/i;
/** Policies and patches describe other resources' pods. */
const ABOUT_OTHERS = /^(?:rules|match|patterns?|patch.*|overlays?|overrides?|parameters|values.*|manifests?|status)$/i;
const DEEPEST = 6;

const isBuiltIn = ({ group }: Resource): boolean => !group.includes(".") || group.endsWith(".k8s.io");

function containerOf(field: Field, role: Container["role"], name = textAt(field.data, "name")): Container {
  const imageField = IMAGE_KEYS.map((key) => below(field, key)).find(isSet) ?? below(field, "image");
  const part = (key: string) => textAt(imageField.data, key);
  const repository = [part("registry"), part("repository")].filter(Boolean).join("/");
  const image = textAt(imageField.data) || (repository && [repository, part("tag")].filter(Boolean).join(":"));
  return { ...field, name, role, image, imageField };
}

const containersIn = (spec: Field): Container[] => [
  ...itemsBelow(spec, "containers").map((each) => containerOf(each, "main")),
  ...itemsBelow(spec, "initContainers").map((each) =>
    containerOf(each, textAt(each.data, "restartPolicy") === "Always" ? "sidecar" : "init"),
  ),
];

const replicasIn = (owner: Field): Field | undefined =>
  REPLICA_KEYS.map((key) => below(owner, key)).find(({ data }) => typeof data === "number");

function builtInPods(resource: Resource): Pods[] {
  const shape = BUILT_IN.get(resource.kind);
  if (!shape) return [];
  const template = below(resource, ...shape.template);
  const spec = below(template, "spec");
  if (!isDataMap(spec.data)) return [];
  const owner = below(resource, ...shape.template.slice(0, -1));
  const ends = resource.kind === "Pod" && ["Never", "OnFailure"].includes(textAt(spec.data, "restartPolicy"));
  const runs = ends ? "to-completion" : shape.runs;
  const replicas = below(owner, runs === "to-completion" ? "parallelism" : "replicas");
  const [metadata, containers] = [below(template, "metadata"), containersIn(spec)];
  return [
    { resource, part: "", byOperator: false, isTemplate: true, spec, metadata, owner, runs, replicas, containers },
  ];
}

function customPods(resource: Resource, owner: Field, rest: Pick<Pods, "isTemplate" | "spec" | "metadata">): Pods {
  const place = owner.path.slice(resource.path.length).filter((key) => key !== "spec");
  const part = place.length > 0 ? textAt(owner.data, "name") || place.join(".") : "";
  const containers = containersIn(rest.spec);
  if (!rest.isTemplate) containers.unshift(containerOf(owner, "main", part || resource.kind.toLowerCase()));
  const words = `${resource.kind} ${textAt(owner.data, "mode")}`;
  const runs = /daemonset/i.test(words) ? "per-node" : /Job\b/.test(words) ? "to-completion" : "always";
  const replicas = replicasIn(owner) ?? below(owner, "replicas");
  return { ...rest, resource, part, byOperator: true, owner, runs, replicas, containers };
}

/** Any two of a number of pods, an image or version, and computing resources. A scaler has only the first. */
function isOperatorSpec(field: Field): boolean {
  const has = (...keys: string[]) => keys.some((key) => isSet(below(field, key)));
  const hasResources = keysAt(field.data, "resources").some((key) => key === "requests" || key === "limits");
  const hasCount = replicasIn(field) !== undefined;
  const signs = [hasCount, has(...IMAGE_KEYS), hasResources, hasCount && has("version", "storage", "persistence")];
  return signs.filter(Boolean).length >= 2;
}

function podsByShape(resource: Resource, field: Field, depth: number): Pods[] {
  if (depth > DEEPEST) return [];
  if (isDataList(field.data)) return itemsBelow(field).flatMap((item) => podsByShape(resource, item, depth + 1));
  const entries = entriesBelow(field).filter(([key]) => !ABOUT_OTHERS.test(key));
  const templates = entries.flatMap(([key, template]) => {
    const spec = [below(template, "spec"), template].find(({ data }) => isDataList(fieldAt(data, "containers")));
    if (!spec || !HOLDS_TEMPLATE.test(key)) return [];
    return [customPods(resource, field, { isTemplate: true, spec, metadata: below(template, "metadata") })];
  });
  if (templates.length > 0) return templates;
  if (isOperatorSpec(field))
    return [customPods(resource, field, { isTemplate: false, spec: field, metadata: below(field, "podMetadata") })];
  return entries.flatMap(([, child]) => podsByShape(resource, child, depth + 1));
}

/** Built-in kinds are known by name, custom resources by their shape. */
export const podsOf = memoized((resource: Resource): readonly Pods[] => {
  if (isBuiltIn(resource)) return builtInPods(resource);
  return MAY_HOLD_PODS.test(resource.manifest.text) ? podsByShape(resource, below(resource, "spec"), 0) : [];
});

const workloadsIn = memoized((manifest: Manifest): number =>
  resourcesOf(manifest).reduce(
    (sum, resource) => sum + (isBuiltIn(resource) ? Number(isWorkloadKind(resource.kind)) : podsOf(resource).length),
    0,
  ),
);

/** Parses no built-in kind. */
export const countWorkloads = (manifests: readonly Manifest[]): number =>
  manifests.reduce((sum, manifest) => sum + workloadsIn(manifest), 0);

/** The claims that are made for each pod, each a PersistentVolumeClaim's shape or an operator's short form of it. */
export function claimsOf({ owner, spec, byOperator }: Pods): { name: string; size: Field; storageClass: Field }[] {
  const templates = [
    ...itemsBelow(owner, "volumeClaimTemplates").map(
      (claim) => [textAt(claim.data, "metadata", "name"), claim] as const,
    ),
    ...itemsBelow(spec, "volumes").map(
      (volume) => [textAt(volume.data, "name"), below(volume, "ephemeral", "volumeClaimTemplate")] as const,
    ),
    ...(byOperator ? entriesBelow(owner).filter(([key]) => /(?:storage|persistence)$/i.test(key)) : []),
  ];
  return templates.flatMap(([name, template]) => {
    const claim = [below(template, "volumeClaimTemplate", "spec"), below(template, "spec"), template].find(isSet);
    const firstOf = (...paths: string[][]) => claim && paths.map((path) => below(claim, ...path)).find(isSet);
    const size = firstOf(["resources", "requests", "storage"], ["size"], ["storage"]);
    if (!size) return [];
    const storageClass = firstOf(["storageClass"], ["class"]) ?? below(claim!, "storageClassName");
    return [{ name, size, storageClass }];
  });
}
