import type { HelmVersion } from "../dialect.ts";

/** Every way in which the two Helm majors differ. No other code looks at the version. */
const HELM_4 = {
  /** The Go type of `.Values`. */
  valuesTypeName: "common.Values",
  /** `mustToYaml` and `mustToToml` exist. */
  hasMustEncoders: true,
  /** `toToml` writes 1e6 as `1e+06`, not `1000000.0`. */
  tomlFloatExponents: true,
  /** `fromToml` takes inline tables over several lines, `\e`, `\x41` and times without seconds. */
  readsToml11: true,
  /** `fromToml` lets a key be defined twice if either value is an array. */
  tomlRedefinesArrays: false,
  /** A chart whose `apiVersion` is neither v1 nor v2 is refused, and so is one named `.` or `..`. */
  checksChartIdentity: true,
  /** Every document of a values file counts, not only the first. */
  mergesValuesDocuments: true,
  /** Nulls in a chart's own values are dropped, outside lists. */
  dropsDefaultNulls: true,
  /** Each alias of a subchart has its own copy of that subchart's dependencies. */
  separatesAliases: true,
  /** A null that wins over an imported value is also written to the table that the value came from. */
  nullsReachImports: true,
  /** `.Chart` is a map that templates can change, not a struct. */
  chartIsMap: true,
  /** The Go package of `.Capabilities` and its parts. */
  capabilitiesPackage: "common",
  defaultKubeVersion: "v1.36.0",
  /** `.Capabilities.KubeVersion.Version` keeps a suffix such as `-gke.1`. */
  keepsKubeVersionSuffix: true,
  /** The built-in API versions, for the groups in which they differ. */
  apiGroupVersions: {
    autoscaling: "v1 v2",
    "scheduling.k8s.io": "v1alpha2 v1beta1 v1",
    "storagemigration.k8s.io": "v1beta1",
  },
  /** `.Capabilities.HelmVersion`, as in the builds that the fixtures are recorded from. */
  buildInfo: {
    Version: "v4.2.0",
    GitCommit: "3e5ed4bb52cdc2b6984150f9ae4b97fd441b52f9",
    GitTreeState: "clean",
    GoVersion: "go1.26.3",
    KubeClientVersion: "v1.36",
  } as Readonly<Record<string, string>>,
  /** A document keeps the white space at the end of its file, and one that is all white space is dropped. */
  keepsTrailingSpace: true,
  /** Webhook configurations have a place in the install order. */
  ordersWebhooks: true,
  /** `urlParse` refuses a second colon in an HTTP host, and brackets around anything but an IPv6 address. */
  strictUrlHosts: true,
  /** `semver` and `semverCompare` refuse very long versions and constraints, and increments that overflow. */
  boundsSemver: true,
  /** `genCA` derives the key identifier with SHA-256, not SHA-1. */
  sha256KeyIds: true,
  /** A schema's `$ref` to an unknown `urn:` accepts anything. */
  skipsUrnReferences: true,
  /** `--set-json '{"a": 1}'` is merged like a values file. */
  setJsonTakesObject: true,
  /** `--set 'a[0'` ends the flag without an error. */
  setIgnoresUnclosedIndex: true,
};

export type Behaviours = Readonly<typeof HELM_4>;

const HELM_3: Behaviours = {
  valuesTypeName: "chartutil.Values",
  hasMustEncoders: false,
  tomlFloatExponents: false,
  readsToml11: false,
  tomlRedefinesArrays: true,
  checksChartIdentity: false,
  mergesValuesDocuments: false,
  dropsDefaultNulls: false,
  separatesAliases: false,
  nullsReachImports: false,
  chartIsMap: false,
  capabilitiesPackage: "chartutil",
  defaultKubeVersion: "v1.34.0",
  keepsKubeVersionSuffix: false,
  apiGroupVersions: {
    autoscaling: "v1 v2 v2beta1 v2beta2",
    "scheduling.k8s.io": "v1alpha1 v1beta1 v1",
    "storagemigration.k8s.io": "v1alpha1",
  },
  buildInfo: {
    Version: "v3.19.0",
    GitCommit: "5a0d4fe6c2109282bf961d07bc4a04b93e54a156",
    GitTreeState: "clean",
    GoVersion: "go1.25.1",
  },
  keepsTrailingSpace: false,
  ordersWebhooks: false,
  strictUrlHosts: false,
  boundsSemver: false,
  sha256KeyIds: false,
  skipsUrnReferences: false,
  setJsonTakesObject: false,
  setIgnoresUnclosedIndex: false,
};

export const BEHAVIOURS: Readonly<Record<HelmVersion, Behaviours>> = { 3: HELM_3, 4: HELM_4 };
