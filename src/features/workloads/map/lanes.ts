import { listAt, textAt } from "../../../kubernetes/object.ts";
import type { Reference, Verb } from "../../../kubernetes/relations/reference.ts";
import type { Relation } from "../../../kubernetes/relations/relations.ts";
import type { Resource } from "../../../kubernetes/resource.ts";
import { pointingAt } from "../facts/surroundings.ts";
import { nameOf } from "../names.ts";
import { isHookOrTest, keyOf, type Release, type Workload } from "../release.ts";

export interface MapNode {
  /** The same wherever the thing is drawn, and after a rename. */
  key: string;
  kind: string;
  name: string;
  /** A host or a port, and a namespace other than the release's. */
  detail?: string;
  resource?: Resource;
  workload?: Workload;
  /** For what is not in the release, the relation that leads to it. */
  wantedBy?: Relation;
  /** What belongs to it, and hangs below it. */
  attached: MapNode[];
}

/** A workload with all that leads to it and all that it uses. What several lanes share is drawn in each. */
export interface Lane {
  key: string;
  section: "running" | "hooks" | "outside";
  /** Without a service, the entries lead straight to the hub. */
  inputs: { service: MapNode | undefined; entries: MapNode[] }[];
  hub: MapNode | undefined;
  uses: MapNode[];
}

const USES: readonly Verb[] = ["mounts", "reads", "pulls-with", "runs-as"];
const USE_ORDER = ["ConfigMap", "Secret", "PersistentVolumeClaim", "ServiceAccount"];
const ATTACHED: readonly Verb[] = ["scales", "protects", "isolates"];
const ENTRIES: readonly Verb[] = ["routes", "monitors"];

/** Every namespace has this account. */
const isGiven = ({ kind, name }: Reference): boolean => kind === "ServiceAccount" && name === "default";

function detailOf(resource: Resource): string | undefined {
  const { kind } = resource;
  if (kind === "Service") {
    const [type, ports] = [textAt(resource.data, "spec", "type"), listAt(resource.data, "spec", "ports")];
    if (type !== "" && type !== "ClusterIP") return type;
    return textAt(resource.data, "spec", "clusterIP") === "None"
      ? "headless"
      : ports.map((port) => textAt(port, "port")).join(", ");
  }
  if (kind === "Ingress") return textAt(resource.data, "spec", "rules", 0, "host");
  if (kind.endsWith("Route"))
    return textAt(resource.data, "spec", "hostnames", 0) || textAt(resource.data, "spec", "host");
  return isHookOrTest(resource) ? resource.manifest.role : undefined;
}

/** One use that is not optional makes a thing needed. */
function distinct(nodes: readonly MapNode[]): MapNode[] {
  const byKey = new Map<string, MapNode>();
  for (const node of nodes) if (!byKey.has(node.key) || !node.wantedBy?.reference.optional) byKey.set(node.key, node);
  return [...byKey.values()];
}

export const nodesIn = ({ inputs, hub, uses }: Lane): MapNode[] =>
  [...inputs.flatMap(({ service, entries }) => [...entries, service]), hub, ...uses].flatMap((node) =>
    node ? [node, ...node.attached] : [],
  );

/** Lays a release out by workload, in the order of its templates. Names play no part, so a rename moves nothing. */
export function lanesOf({ relations, workloads, resources, namespace }: Release): { lanes: Lane[]; rest: MapNode[] } {
  const drawn = new Set<Resource>();

  const nodeOf = (resource: Resource, attached: MapNode[] = []): MapNode => {
    drawn.add(resource);
    const { kind, name } = resource;
    const detail = [detailOf(resource), resource.namespace !== namespace && resource.namespace]
      .filter(Boolean)
      .join(" · ");
    return { key: keyOf(resource), kind, name, detail, resource, attached };
  };
  const outside = (wantedBy: Relation): MapNode => {
    const { kind, name, selector } = wantedBy.reference;
    const labels = [...new Set(selector?.map(({ key, values }) => values.join("|") || key))].join(", ");
    const key = name === undefined ? `${kind} of ${keyOf(wantedBy.from)}` : `${kind}/${name}`;
    return { key, kind, name: name ?? (labels || "all"), wantedBy, attached: [] };
  };
  const targetsOf = (from: Resource, verbs: readonly Verb[]): MapNode[] =>
    distinct(
      relations
        .from(from)
        .filter(({ reference }) => verbs.includes(reference.verb) && !isGiven(reference))
        .flatMap((relation) =>
          relation.targets.length > 0 ? relation.targets.map((each) => nodeOf(each)) : outside(relation),
        ),
    );
  const entryOf = (resource: Resource) => nodeOf(resource, targetsOf(resource, ["attaches", "reads"]));
  const inputOf = (service: Resource) => ({
    service: nodeOf(service),
    entries: ENTRIES.flatMap((verb) => pointingAt(relations, service, verb)).map(entryOf),
  });

  const lanes = workloads.map((workload): Lane => {
    const { key, pods } = workload;
    const { resource } = pods;
    const by = (verb: Verb) => pointingAt(relations, resource, verb, pods);
    const monitors = by("monitors").map(entryOf);
    const attached = ATTACHED.flatMap(by).map((each) => nodeOf(each));
    const rank = ({ kind }: MapNode) => USE_ORDER.indexOf(USE_ORDER.includes(kind) ? kind : "Secret");
    return {
      key,
      section: isHookOrTest(resource) ? "hooks" : "running",
      inputs: [
        ...by("serves").map(inputOf),
        ...(monitors.length > 0 ? [{ service: undefined, entries: monitors }] : []),
      ],
      hub: { ...nodeOf(resource, attached), key, name: nameOf(pods), workload },
      uses: targetsOf(resource, USES).sort((a, b) => rank(a) - rank(b)),
    };
  });

  for (const service of resources.filter((each) => each.kind === "Service" && !drawn.has(each))) {
    const [hub] = targetsOf(service, ["serves"]);
    lanes.push({ key: keyOf(service), section: "outside", inputs: [inputOf(service)], hub, uses: [] });
  }
  const astray = relations.all.filter(
    ({ reference, targets }) => ENTRIES.includes(reference.verb) && targets.length === 0,
  );
  for (const from of new Set(astray.map((relation) => relation.from))) {
    const missing = targetsOf(from, ENTRIES).filter(({ wantedBy }) => wantedBy);
    const hub = missing.find(({ kind }) => kind === "Pod");
    const inputs = missing.map((node) => ({ service: node === hub ? undefined : node, entries: [entryOf(from)] }));
    lanes.push({ key: keyOf(from), section: "outside", inputs, hub, uses: [] });
  }

  // A document of comments has no kind.
  const rest = resources.filter((resource) => resource.kind !== "" && !drawn.has(resource));
  return { lanes, rest: rest.map((resource) => nodeOf(resource)) };
}
