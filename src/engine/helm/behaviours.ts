import type { HelmVersion } from "../dialect.ts";

/** Every way in which the two Helm majors differ. No other code looks at the version. */
const HELM_4 = {
  /** The Go type of `.Values`. */
  valuesTypeName: "common.Values",
  /** `mustToYaml` and `mustToToml` exist. */
  hasMustEncoders: true,
  /** `urlParse` refuses a second colon in an HTTP host, and brackets around anything but an IPv6 address. */
  strictUrlHosts: true,
  /** `--set-json '{"a": 1}'` is merged like a values file. */
  setJsonTakesObject: true,
  /** `--set 'a[0'` ends the flag without an error. */
  setIgnoresUnclosedIndex: true,
};

export type Behaviours = Readonly<typeof HELM_4>;

const HELM_3: Behaviours = {
  valuesTypeName: "chartutil.Values",
  hasMustEncoders: false,
  strictUrlHosts: false,
  setJsonTakesObject: false,
  setIgnoresUnclosedIndex: false,
};

export const BEHAVIOURS: Readonly<Record<HelmVersion, Behaviours>> = { 3: HELM_3, 4: HELM_4 };
