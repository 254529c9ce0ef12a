import type { ValuePath } from "../core/diagnostic.ts";
import { groupedBy } from "../core/grouped.ts";
import { credentialLeaves, knownAmong } from "../fields/credentials.ts";
import { merge } from "../fields/merge.ts";
import { pathName } from "../fields/path.ts";
import { EMPTY_MAP, isList, isMap, type Value, type ValueMap } from "../fields/value.ts";
import { type Bundle, type ExportFile, ignoring, yamlOf } from "./bundle.ts";
import type { Release } from "./release.ts";

export const SECRETS_FILE = "secrets.yaml";
const NAMED = 5;

/** No value is in both, so they can be merged in either order. */
export interface Split {
  open: ValueMap;
  secret: ValueMap;
  /** Says what is in `secret`, if anything is. */
  notes: string[];
}

/** `paths` lead from `values` to the credentials. Helm replaces a list whole, so one with a credential moves whole. */
function divide(values: ValueMap, paths: readonly ValuePath[], above: ValuePath, moved: string[]) {
  const pathsByKey = groupedBy(paths, ([key]) => key);
  const [open, secret] = [new Map<string, Value>(), new Map<string, Value>()];
  for (const [key, value] of values) {
    const below = pathsByKey.get(key)?.map((path) => path.slice(1));
    if (!below) open.set(key, value);
    else if (isMap(value) && below.every((path) => path.length > 0)) {
      const parts = divide(value, below, [...above, key], moved);
      if (parts.open.size > 0) open.set(key, parts.open);
      secret.set(key, parts.secret);
    } else {
      secret.set(key, value);
      moved.push(`\`${pathName([...above, key])}\`${isList(value) ? " (the whole list)" : ""}`);
    }
  }
  return { open, secret };
}

export function splitValues({ values, credentials }: Release): Split {
  if (!credentials) return { open: values, secret: EMPTY_MAP, notes: [] };
  const { shape, known } = credentials;
  const leaves = credentialLeaves(values, shape, [...known, ...knownAmong(values, shape)]);
  const moved: string[] = [];
  const parts = divide(
    values,
    leaves.map(({ path }) => path),
    [],
    moved,
  );
  const rest = moved.length > NAMED ? ` and ${moved.length - NAMED} more` : "";
  return { ...parts, notes: moved.length > 0 ? [`Kept apart: ${moved.slice(0, NAMED).join(", ")}${rest}.`] : [] };
}

export const secretsFile = (secret: ValueMap): ExportFile[] =>
  secret.size > 0 ? [{ path: SECRETS_FILE, text: yamlOf(secret), isSecret: true }] : [];

/** In maps. Those in a list are part of its value. */
const withoutNulls = (values: ValueMap): ValueMap =>
  new Map(
    [...values].flatMap(([key, value]) => (value === null ? [] : [[key, isMap(value) ? withoutNulls(value) : value]])),
  );

export const hasNulls = (value: Value): boolean =>
  value === null || ((isMap(value) || isList(value)) && [...value.values()].some(hasNulls));

/**
 * The user's values or, given the chart's `defaults`, all values. A default of null is left out: in a user's file it
 * would delete its key, which the default does not.
 */
export function valuesBundle(release: Release, defaults?: ValueMap): Bundle {
  const values = defaults ? (merge(withoutNulls(defaults), release.values) as ValueMap) : release.values;
  const { open, secret, notes } = splitValues({ ...release, values });
  const files = ignoring(SECRETS_FILE, [{ path: "values.yaml", text: yamlOf(open) }, ...secretsFile(secret)]);
  const usage = secret.size > 0 ? [`Give Helm both files: \`-f values.yaml -f ${SECRETS_FILE}\`.`] : [];
  return { files, notes: [...notes, ...usage] };
}
