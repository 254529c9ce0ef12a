import type { Behaviours } from "../behaviours.ts";

/** The API versions that Helm assumes without a cluster, in its order. */
export function builtInApiVersions({ apiGroupVersions: varying }: Behaviours): string[] {
  const groups = {
    "admissionregistration.k8s.io": "v1 v1alpha1 v1beta1",
    "internal.apiserver.k8s.io": "v1alpha1",
    apps: "v1 v1beta1 v1beta2",
    "authentication.k8s.io": "v1 v1alpha1 v1beta1",
    "authorization.k8s.io": "v1 v1beta1",
    autoscaling: varying.autoscaling,
    batch: "v1 v1beta1",
    "certificates.k8s.io": "v1 v1beta1 v1alpha1",
    "coordination.k8s.io": "v1alpha2 v1beta1 v1",
    "discovery.k8s.io": "v1 v1beta1",
    "events.k8s.io": "v1 v1beta1",
    extensions: "v1beta1",
    "flowcontrol.apiserver.k8s.io": "v1 v1beta1 v1beta2 v1beta3",
    "networking.k8s.io": "v1 v1beta1",
    "node.k8s.io": "v1 v1alpha1 v1beta1",
    policy: "v1 v1beta1",
    "rbac.authorization.k8s.io": "v1 v1beta1 v1alpha1",
    "resource.k8s.io": "v1 v1beta2 v1beta1 v1alpha3",
    "scheduling.k8s.io": varying["scheduling.k8s.io"],
    "storage.k8s.io": "v1beta1 v1 v1alpha1",
    "storagemigration.k8s.io": varying["storagemigration.k8s.io"],
    "apiextensions.k8s.io": "v1beta1 v1",
  };
  return [
    "v1",
    ...Object.entries(groups).flatMap(([group, versions]) => versions.split(" ").map((each) => `${group}/${each}`)),
  ];
}
