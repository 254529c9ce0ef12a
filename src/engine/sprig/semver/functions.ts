import { spend } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { BoundedCache } from "../../../core/cache.ts";
import { fn, type FunctionTable } from "../../gotemplate/function.ts";
import { CallError } from "../../gotemplate/values.ts";
import { parseConstraint } from "./constraint.ts";
import { parseVersion, type Version } from "./version.ts";

export function semverFunctions(bounded: boolean): FunctionTable {
  // Charts compare the same Kubernetes version hundreds of times.
  const versions = new BoundedCache<ByteString, Version>(10_000, (_, text) => text.length);

  function semver(text: ByteString): Version {
    spend(20 + text.length);
    const version = parseVersion(text, bounded);
    if (!version) throw new CallError(`invalid semantic version "${text}"`);
    return version;
  }

  return {
    semver: fn(["string"], semver),
    semverCompare: fn(["string", "string"], (constraint, version) => {
      const holds = parseConstraint(constraint, bounded);
      if (!holds) throw new CallError(`improper constraint "${constraint}"`);
      spend(20 + ((constraint.length * version.length) >> 4));
      return holds(versions.get(version) ?? versions.set(version, semver(version)));
    }),
  };
}
