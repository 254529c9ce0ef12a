import { originOf } from "../../kubernetes/compare.ts";
import { type Pods, podsOf } from "../../kubernetes/pods.ts";
import { type Relations, relationsAmong } from "../../kubernetes/relations/relations.ts";
import { type Resource, resourcesIn } from "../../kubernetes/resource.ts";
import type { Output } from "../../state/output/output.ts";

export interface Workload {
  /** Outlasts a rename. */
  key: string;
  pods: Pods;
}

/** The output as a system. */
export interface Release {
  name: string;
  namespace: string;
  resources: readonly Resource[];
  relations: Relations;
  /** In printed order, which follows the templates and not the names. Hooks and tests come last. */
  workloads: readonly Workload[];
}

export const isHookOrTest = ({ manifest: { role } }: Resource): boolean => role === "hook" || role === "test";

const keys = new WeakMap<Resource, string>();
let latestKeys = new Map<string, { key: string; origin: string }>();
let keysGiven = 0;

/** The same after an edit, even one that renames the resource. */
export const keyOf = (resource: Resource): string => keys.get(resource)!;

/** A new name from a template that has just lost one is a rename, and takes over the key. */
function giveKeys(resources: readonly Resource[]): void {
  const ids = new Set(resources.map(({ id }) => id));
  const vacated = new Map<string, string[]>();
  for (const [id, { key, origin }] of [...latestKeys].reverse())
    if (!ids.has(id) && !vacated.get(origin)?.push(key)) vacated.set(origin, [key]);
  const keyFor = ({ manifest, kind }: Resource) => {
    const origin = originOf({ source: manifest.source, kind });
    return { key: vacated.get(origin)?.pop() ?? `r${++keysGiven}`, origin };
  };
  latestKeys = new Map(resources.map((resource) => [resource.id, latestKeys.get(resource.id) ?? keyFor(resource)]));
  for (const resource of resources) keys.set(resource, latestKeys.get(resource.id)!.key);
}

export function surveyRelease(manifests: Output["manifests"], { name, namespace }: Output["release"]): Release {
  const resources = resourcesIn(manifests);
  giveKeys(resources);
  const workloads = resources
    .flatMap((resource) => podsOf(resource).map((pods, index) => ({ key: `${keyOf(resource)}.${index}`, pods })))
    .sort((a, b) => Number(isHookOrTest(a.pods.resource)) - Number(isHookOrTest(b.pods.resource)));
  return { name, namespace, resources, relations: relationsAmong(resources, namespace), workloads };
}
