import { memoized } from "../core/memoized.ts";
import { childOf, isList, type Value, valueAt, type ValueMap } from "../fields/value.ts";
import { isLive, textAt } from "./cluster-fields.ts";

/** In every cluster or every namespace, or kept by Helm for a release. */
const UBIQUITOUS =
  /^(?:Service\/default\/kubernetes|ConfigMap\/.*\/kube-root-ca\.crt|ServiceAccount\/.*\/default|Secret\/.*\/sh\.helm\.release\..*|Event\/.*)$/;

/** Leaves out the objects that a cluster made by itself, such as a Deployment's pods: a chart would make them twice. */
export const authoredAmong = memoized((resources: ValueMap): ValueMap => {
  const nameOf = (resource: Value, kind = textAt(resource, "kind"), name = textAt(resource, "metadata", "name")) =>
    `${kind}/${textAt(resource, "metadata", "namespace")}/${name}`;
  const byName = new Map(Array.from(resources.values(), (resource) => [nameOf(resource), resource]));

  function isMadeByCluster(resource: Value): boolean {
    if (!isLive(resource)) return false;
    if (UBIQUITOUS.test(nameOf(resource))) return true;
    if (childOf(resource, "kind") === "Endpoints")
      return valueAt(byName.get(nameOf(resource, "Service")), ["spec", "selector"]) !== undefined;
    const owners = valueAt(resource, ["metadata", "ownerReferences"]);
    const controller = isList(owners) ? owners.find((owner) => childOf(owner, "controller") === true) : undefined;
    if (!controller) return false;
    const [kind, name] = [textAt(controller, "kind"), textAt(controller, "name")];
    // A Deployment's pod names the ReplicaSet between them, which few people list.
    const deployment = kind === "ReplicaSet" && byName.has(nameOf(resource, "Deployment", name.replace(/-\w+$/, "")));
    return deployment || byName.has(nameOf(resource, kind, name));
  }

  const authored = new Map([...resources].filter(([, resource]) => !isMadeByCluster(resource)));
  return authored.size > 0 ? authored : resources;
});
