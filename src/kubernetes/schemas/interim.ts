import type { ApiSchemas } from "./schema.ts";

// No server of 1.26 to 1.28 is packaged, so their schemas are 1.29's with these differences. They are those between the
// types of the Kubernetes clients for each release, leaving aside `status`, which a chart does not set.

/** By the minor that brought them: fields as `Type.field`, and APIs. */
const ADDED: Record<number, string> = {
  27: `Container.resizePolicy EphemeralContainer.resizePolicy ValidationRule.messageExpression
    MutatingWebhook.matchConditions ValidatingWebhook.matchConditions`,
  28: `Container.restartPolicy EphemeralContainer.restartPolicy ValidationRule.fieldPath ValidationRule.reason
    JobSpec.backoffLimitPerIndex JobSpec.maxFailedIndexes JobSpec.podReplacementPolicy`,
  29: `PodAffinityTerm.matchLabelKeys PodAffinityTerm.mismatchLabelKeys LifecycleHandler.sleep
    PersistentVolumeClaimSpec.volumeAttributesClassName PersistentVolumeSpec.volumeAttributesClassName
    VolumeProjection.clusterTrustBundle ValidationRule.optionalOldSelf flowcontrol.apiserver.k8s.io/v1`,
};

const DROPPED = [
  { minor: 28, type: "NetworkPolicy.v1.networking.k8s.io", field: "status" },
  { minor: 29, type: "VolumeResourceRequirements.v1.core", field: "claims" },
];

export const INTERIM_RELEASES = ["1.26", "1.27", "1.28"];

/** `later` is 1.29. */
export function interimSchemas(minor: number, later: ApiSchemas): ApiSchemas {
  const { kinds, types } = structuredClone(later);
  const tooNew = new Set(Object.entries(ADDED).flatMap(([since, all]) => (minor < +since ? all.split(/\s+/) : [])));
  for (const { versions } of Object.values(kinds))
    for (const apiVersion of Object.keys(versions)) if (tooNew.has(apiVersion)) delete versions[apiVersion];
  for (const [type, { properties = {} }] of Object.entries(types))
    for (const field of Object.keys(properties))
      if (tooNew.has(`${type.split(".")[0]}.${field}`)) delete properties[field];
  for (const { minor: since, type, field } of DROPPED) if (minor < since) types[type]!.properties![field] = {};
  return { kinds, types };
}
