import type { ByteString } from "../../../core/bytes.ts";
import { parseConstraint } from "../../sprig/semver/constraint.ts";
import { parseVersion } from "../../sprig/semver/version.ts";
import type { Behaviours } from "../behaviours.ts";

/** False too where either is malformed. */
export function satisfies(version: ByteString, constraint: ByteString, { boundsSemver }: Behaviours): boolean {
  const parsed = parseVersion(version, boundsSemver);
  return parsed !== undefined && (parseConstraint(constraint, boundsSemver)?.(parsed) ?? false);
}
