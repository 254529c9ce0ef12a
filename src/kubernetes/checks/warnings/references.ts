import { memoized } from "../../../core/memoized.ts";
import type { ValueSource } from "../../../engine/explanation.ts";
import { slipsBetween } from "../../../engine/helm/usage/spelling.ts";
import { itemsBelow, keysAt, textAt, textsAt } from "../../object.ts";
import { podsOf } from "../../pods.ts";
import type { NameReference, Verb } from "../../relations/reference.ts";
import type { Relation } from "../../relations/relations.ts";
import type { Resource } from "../../resource.ts";
import { advice, namesRelease, someOf, type Suspicion, warning } from "../suspicion.ts";
import type { Release } from "./release.ts";

const NEVER_STARTS = "the pods will not start";
const CONSEQUENCES: Partial<Record<Verb, string>> = {
  routes: "its requests will fail",
  mounts: NEVER_STARTS,
  reads: "it cannot be read",
  "pulls-with": "private images cannot be pulled",
  "runs-as": "no pod will be created",
  scales: "nothing is scaled",
  grants: "nothing is granted",
  binds: "nobody gets the role",
};

/** Spares a release with thousands of missing names the search for a near miss of each. */
const MOST_CANDIDATES = 200;

const namespaceOf = (from: Resource, { namespace }: NameReference, { relations }: Release): string =>
  namespace || relations.namespaceOf(from);

/** cert-manager and its like make the certificates of an Ingress or Gateway that asks for them. */
const asksForCertificate = ({ data }: Resource): boolean =>
  [...textsAt(data, "metadata", "annotations").keys()].some((key) => /cert-?manager|tls-acme|cert\.gardener/.test(key));

function livesInCluster(from: Resource, reference: NameReference, release: Release): boolean {
  const { verb, kind, name, port } = reference;
  const namespace = namespaceOf(from, reference, release);
  if (kind === "ClusterRole" || namespace.startsWith("kube-") !== release.namespace.startsWith("kube-")) return true;
  if (kind === "ServiceAccount" && name === "default") return true;
  if (name === "kube-root-ca.crt" || name === "extension-apiserver-authentication-reader") return true;
  // Traefik's own services, and the actions of AWS's load balancer controller.
  if (verb === "routes" && (kind !== "Service" || name.includes("@") || port?.data === "use-annotation")) return true;
  if (kind === "Secret" && podsOf(from).length === 0 && asksForCertificate(from)) return true;
  return namespace !== release.namespace && namespace !== release.relations.namespaceOf(from);
}

/** The claims of a StatefulSet hide its volumes of the same name. */
function isHiddenVolume(from: Resource, { field }: NameReference): boolean {
  const volume = field.slice(0, field.lastIndexOf("volumes") + 2);
  const claims = itemsBelow(from, "spec", "volumeClaimTemplates").map(({ data }) => textAt(data, "metadata", "name"));
  return field.includes("volumes") && claims.includes(textAt(from.data, ...volume.slice(from.path.length), "name"));
}

/** A name that someone wrote out is that of something outside. One that the chart put together is meant to be its own. */
const isWrittenOut =
  (name: string) =>
  (value: ValueSource): boolean => {
    const { path, layer, preview } = value;
    if (namesRelease(value) || !/^"[^"]/.test(preview)) return false;
    return preview === JSON.stringify(name) || layer === "user" || /secret|existing/i.test(path.slice(-2).join());
  };

const unusedByKind = memoized(({ resources, relations }: Release) => {
  const byKind = new Map<string, Resource[]>();
  for (const resource of resources) {
    const others = byKind.get(resource.kind) ?? [];
    if (others.length < MOST_CANDIDATES && relations.to(resource).every(({ reference }) => reference.selector))
      byKind.set(resource.kind, [...others, resource]);
  }
  return byKind;
});

const withoutDigits = (name: string): string => name.replace(/\d+/g, "");

function missing(from: Resource, reference: NameReference, release: Release): Suspicion[] {
  const { verb, kind, name, field, optional } = reference;
  const namespace = namespaceOf(from, reference, release);
  if (optional || livesInCluster(from, reference, release) || isHiddenVolume(from, reference)) return [];
  if (release.expects(reference, namespace)) return [];
  const lack = `The output has no ${kind} named ${name}`;
  if (verb === "named-by")
    return [advice("no-headless-service", from, field, `${lack}, so the pods get no DNS names.`)];
  const consequence = verb === "reads" && podsOf(from).length > 0 ? NEVER_STARTS : CONSEQUENCES[verb];
  if (!consequence) return [];

  const unused = unusedByKind(release).get(kind) ?? [];
  const elsewhere = unused.find((each) => each.name === name);
  if (elsewhere) {
    const message = `${lack} in ${namespace}, so ${consequence}. It has one in ${release.relations.namespaceOf(elsewhere)}.`;
    return [warning("missing-reference", from, field, message)];
  }
  const meant = unused.find(
    (each) => withoutDigits(each.name) !== withoutDigits(name) && slipsBetween(name, each.name) <= 1,
  );
  if (meant) {
    const message = `${lack}, so ${consequence}. Did you mean ${meant.name}?`;
    return [warning("missing-reference", from, field, message, { replacement: { value: meant.name } })];
  }
  const expected = advice("expected-in-cluster", from, field, `The ${kind} ${name} must already be in the cluster.`);
  // No chart can make the credentials of a registry unasked, and public images need none.
  if (verb === "pulls-with") return [expected];
  return [
    warning("missing-reference", from, field, `${lack}. Unless the cluster has one, ${consequence}.`, {
      excuse: { test: isWrittenOut(name), finding: expected },
    }),
  ];
}

function missingKeys({ from, targets }: Relation, reference: NameReference, release: Release): Suspicion[] {
  const { kind, name, keys = [], optional } = reference;
  if (optional || keys.length === 0 || targets.some((target) => target.kind !== kind)) return [];
  const held = targets.flatMap(({ data }) =>
    ["data", "stringData", "binaryData"].flatMap((each) => keysAt(data, each)),
  );
  // An empty one is there to be filled in later, and so is a service account's token.
  if (held.length === 0 || targets.some(({ data }) => textAt(data, "type").endsWith("service-account-token")))
    return [];
  return keys.flatMap(({ data, path }) => {
    const key = textAt(data);
    if (held.includes(key) || release.expects(reference, namespaceOf(from, reference, release))) return [];
    const meant = held.slice(0, MOST_CANDIDATES).find((each) => slipsBetween(key, each) < Infinity);
    const message = `The ${kind} ${name} has no key ${key}, so ${NEVER_STARTS}. It has ${someOf(held)}.`;
    return warning("missing-key", from, path, message, { replacement: meant ? { value: meant } : undefined });
  });
}

const eventsOf = ({ data }: Resource): string[] =>
  textAt(data, "metadata", "annotations", "helm.sh/hook")
    .split(",")
    .map((event) => event.trim());

/** Helm waits for such a hook before it installs anything else. */
function neededTooEarly(
  { from, targets }: Relation,
  { verb, kind, name, field, optional }: NameReference,
): Suspicion[] {
  if (from.manifest.role !== "hook" || optional || !["mounts", "reads", "runs-as"].includes(verb)) return [];
  if (!["Job", "Pod"].includes(from.kind) || !eventsOf(from).includes("pre-install")) return [];
  if (targets.some(({ manifest }) => manifest.role !== "resource")) return [];
  const message = `This pre-install hook needs the ${kind} ${name}, which Helm creates only after the hook has finished.`;
  return [warning("hook-order", from, field, message)];
}

/** Names that lead nowhere. */
export const brokenReferences = (release: Release): Suspicion[] =>
  release.relations.all.flatMap((relation) => {
    const { from, reference, targets } = relation;
    if (reference.selector) return [];
    if (targets.length === 0) return missing(from, reference, release);
    return [...missingKeys(relation, reference, release), ...neededTooEarly(relation, reference)];
  });
