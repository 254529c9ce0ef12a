import { memoized } from "../../../core/memoized.ts";
import { listed } from "../../../core/wording.ts";
import { groupOf } from "../../resource.ts";
import { own } from "../../schemas/catalogue.ts";
import { minorOf } from "../../schemas/releases.ts";
import type { ApiKind } from "../../schemas/schema.ts";
import { quoted } from "./node.ts";
import { type Removal, removalOf } from "./removed-apis.ts";
import type { Review } from "./review.ts";
import { nearestTo } from "./words.ts";

const groupsOf = memoized(
  (kinds: Readonly<Record<string, ApiKind>>) =>
    new Set(Object.values(kinds).flatMap(({ versions }) => Object.keys(versions).map(groupOf))),
);

function reportRemoval(review: Review, { minor, successor }: Removal): void {
  const { root, resource, catalogue } = review;
  const { apiVersion, kind } = resource;
  if (review.minor < minor) {
    const message = `No schema of ${apiVersion} is bundled for Kubernetes 1.${review.minor}.`;
    return review.add(root, { severity: "unchecked", rule: "no-schema", message });
  }
  const served = Object.keys(own(catalogue.builtInKinds, kind)?.versions ?? {});
  const value = served.find((each) => each === successor) ?? served[0];
  const advice = value ? `Use ${value}.` : "Pod Security admission took its place: switch this resource off.";
  const message = `Kubernetes 1.${minor} removed ${kind} from ${apiVersion}. ${advice}`;
  root.at("apiVersion").refuse("removed-api", message, value ? { value } : undefined);
}

function reportBuiltIn(review: Review): void {
  const { root, resource, catalogue } = review;
  const { apiVersion, group, kind } = resource;
  const served = Object.keys(own(catalogue.builtInKinds, kind)?.versions ?? {});
  const isPreview = /\/v\d+(?:alpha|beta)\d+$/.test(apiVersion) && groupsOf(catalogue.builtInKinds).has(group);
  if (served.length > 0) {
    const value = served.findLast((each) => !/alpha|beta/.test(each)) ?? served[0]!;
    const message = `Kubernetes serves ${kind} in ${listed(served)}, not in ${quoted(apiVersion)}.`;
    // Only a later version of the kind's own group can be new.
    const mayBeNew = group !== "" && group === groupOf(value) && /\/v\d+(?:(?:alpha|beta)\d+)?$/.test(apiVersion);
    const objection = { rule: "unknown-api", message, replacement: { value } };
    return review.refuseUnknown(root.at("apiVersion"), objection, !mayBeNew || apiVersion.startsWith(value));
  }
  const kinds = Object.keys(catalogue.builtInKinds);
  const meant = nearestTo(kind, kinds);
  const advice = meant ? ` Did you mean ${meant}?` : isPreview ? " A cluster must switch such an API on." : "";
  const message = `Kubernetes serves no ${quoted(kind)} in ${quoted(apiVersion)}.${advice}`;
  const objection = { rule: "unknown-api", message, replacement: meant ? { value: meant } : undefined };
  // A stand-in for an older version may have dropped what that one had.
  if (!meant && isPreview && review.minor < minorOf(catalogue.release))
    return review.add(root, { ...objection, severity: "unchecked" });
  review.refuseUnknown(root.at("kind"), objection, meant !== undefined);
}

function reportCustom(review: Review): void {
  const { root, resource, catalogue } = review;
  const { apiVersion, group, kind } = resource;
  const defined = [...catalogue.definitionsOf(kind)].filter(([each]) => groupOf(each) === group);
  const served = defined.filter(([, { isServed }]) => isServed).map(([each]) => each);
  if (defined.length === 0 || served.includes(apiVersion)) {
    const message = `No CRD gives the schema of ${kind} in ${apiVersion}. Add the CRD to have it checked.`;
    return review.add(root, { severity: "unchecked", rule: "no-schema", message });
  }
  const message = `The CRD of ${kind} serves ${listed(served) || "no version"}, not ${quoted(apiVersion)}.`;
  root.at("apiVersion").refuse("unknown-api", message, served[0] ? { value: served.at(-1)! } : undefined);
}

/** Whether no CRD can be meant: the group is built in, has no dot, or is a slip for the kind's own. */
export function isOfKubernetes({ resource: { group, kind }, catalogue }: Review): boolean {
  if (!group.includes(".") || groupsOf(catalogue.builtInKinds).has(group)) return true;
  const groups = Object.keys(own(catalogue.builtInKinds, kind)?.versions ?? {}).map(groupOf);
  return groups.some((each) => each.endsWith(".k8s.io") && nearestTo(group, [each]) && !group.endsWith(".x-k8s.io"));
}

/** Says why a resource has no schema. */
export function reportUnserved(review: Review): void {
  const removal = removalOf(review.resource.apiVersion, review.resource.kind);
  if (removal) reportRemoval(review, removal);
  else if (isOfKubernetes(review)) reportBuiltIn(review);
  else reportCustom(review);
}
