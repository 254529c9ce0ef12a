import type { HelmVersion } from "../dialect.ts";

/** Every way in which the two Helm majors differ. No other code looks at the version. */
const HELM_4 = {
  /** The Go type of `.Values`. */
  valuesTypeName: "common.Values",
  /** `mustToYaml` and `mustToToml` exist. */
  hasMustEncoders: true,
};

export type Behaviours = Readonly<typeof HELM_4>;

const HELM_3: Behaviours = {
  valuesTypeName: "chartutil.Values",
  hasMustEncoders: false,
};

export const BEHAVIOURS: Readonly<Record<HelmVersion, Behaviours>> = { 3: HELM_3, 4: HELM_4 };
