import { memoized } from "../../core/memoized.ts";
import { textsAt } from "../object.ts";
import { type Pods, podsOf } from "../pods.ts";
import { labelsOf, type Resource } from "../resource.ts";
import type { NameReference, Reference, SelectorReference } from "./reference.ts";
import { referencesOf } from "./references.ts";
import { selects } from "./selector.ts";

export interface Relation {
  readonly from: Resource;
  readonly reference: Reference;
  /** Empty if the release has no such thing. For a Secret that a Certificate or the like makes, that resource. */
  readonly targets: readonly Resource[];
  /** Which pods of the targets, where it selects pods. */
  readonly pods: readonly Pods[];
}

interface Candidate {
  readonly resource: Resource;
  readonly pods?: Pods;
  readonly labels: ReadonlyMap<string, string>;
  /** Its kind, and its kind with each label. */
  readonly keys: readonly string[];
}

/** The labels that the Prometheus operator puts on its pods, by which charts select them. */
function operatorLabels({ group, kind, name }: Resource): [string, string][] {
  if (group !== "monitoring.coreos.com") return [];
  const app = kind.replace(/(?<=.)[A-Z]/g, "-$&").toLowerCase();
  return [
    ["app.kubernetes.io/name", app],
    ["app.kubernetes.io/instance", name],
    ["app.kubernetes.io/managed-by", "prometheus-operator"],
    ["operator.prometheus.io/name", name],
    [app, name],
  ];
}

const labelKey = (kind: string, key: string, value: string): string => `${kind} ${key}=${value}`;

/** What selectors can find in a resource. */
const candidatesIn = memoized((resource: Resource): Candidate[] => {
  const candidate = (kind: string, labels: Candidate["labels"], pods?: Pods) => ({
    resource,
    pods,
    labels,
    keys: [kind, ...Array.from(labels, ([key, value]) => labelKey(kind, key, value))],
  });
  if (resource.kind === "Service") return [candidate("Service", labelsOf(resource))];
  return podsOf(resource).map((pods) =>
    candidate("Pod", new Map([...textsAt(pods.metadata.data, "labels"), ...operatorLabels(resource)]), pods),
  );
});

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** What the resources of a release refer to, resolved among themselves. */
export class Relations {
  readonly resources: readonly Resource[];
  readonly all: readonly Relation[];
  readonly #namespace: string;
  readonly #named = new Map<string, Resource[]>();
  /** By kind, and by kind and label, so that a selector need not try every one. */
  readonly #candidates = new Map<string, Candidate[]>();
  readonly #from = new Map<Resource, Relation[]>();
  readonly #to = new Map<Resource, Relation[]>();

  /** `namespace` is the release's, where resources go that name none. */
  constructor(resources: readonly Resource[], namespace: string) {
    this.resources = resources;
    this.#namespace = namespace;
    for (const resource of resources) this.#index(resource);
    this.all = resources.flatMap((from) =>
      referencesOf(from).map((reference) =>
        reference.selector ? this.#selected(from, reference) : this.#found(from, reference),
      ),
    );
    for (const relation of this.all) {
      append(this.#from, relation.from, relation);
      for (const target of relation.targets) append(this.#to, target, relation);
    }
  }

  from(resource: Resource): readonly Relation[] {
    return this.#from.get(resource) ?? [];
  }

  to(resource: Resource): readonly Relation[] {
    return this.#to.get(resource) ?? [];
  }

  namespaceOf(resource: Resource): string {
    return resource.namespace || this.#namespace;
  }

  #keyOf(kind: string, namespace: string, name: string): string {
    return `${kind}/${kind.startsWith("Cluster") ? "" : namespace}/${name}`;
  }

  #index(resource: Resource): void {
    const namespace = this.namespaceOf(resource);
    append(this.#named, this.#keyOf(resource.kind, namespace, resource.name), resource);
    for (const { verb, kind, name } of referencesOf(resource))
      if (verb === "creates" && name) append(this.#named, this.#keyOf(kind, namespace, name), resource);
    for (const candidate of candidatesIn(resource))
      for (const key of candidate.keys) append(this.#candidates, key, candidate);
  }

  #found(from: Resource, reference: NameReference): Relation {
    const { verb, kind, namespace, name } = reference;
    const named = this.#named.get(this.#keyOf(kind, namespace || this.namespaceOf(from), name)) ?? [];
    return { from, reference, targets: verb === "creates" ? [] : named, pods: [] };
  }

  #selected(from: Resource, reference: SelectorReference): Relation {
    const { kind, selector, namespaces } = reference;
    const reach = namespaces === "all" || namespaces.length > 0 ? namespaces : [this.namespaceOf(from)];
    const fewest = selector
      .filter(({ operator, values }) => operator === "In" && values.length === 1)
      .map(({ key, values }) => this.#candidates.get(labelKey(kind, key, values[0]!)) ?? [])
      .reduce((a, b) => (b.length < a.length ? b : a), this.#candidates.get(kind) ?? []);
    const chosen = fewest.filter(
      ({ resource, labels }) =>
        (reach === "all" || reach.includes(this.namespaceOf(resource))) && selects(selector, labels),
    );
    const targets = [...new Set(chosen.map(({ resource }) => resource))];
    return { from, reference, targets, pods: chosen.flatMap(({ pods }) => pods ?? []) };
  }
}

const byNamespace = memoized<readonly Resource[], Map<string, Relations>>(() => new Map());

/** The same object again for the same list, such as `resourcesIn` gives. */
export function relationsAmong(resources: readonly Resource[], namespace: string): Relations {
  const known = byNamespace(resources);
  if (!known.has(namespace)) known.set(namespace, new Relations(resources, namespace));
  return known.get(namespace)!;
}
