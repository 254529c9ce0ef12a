import { decodeUtf8 } from "../../core/bytes.ts";
import type { Data } from "../../core/data.ts";
import { counted, listed } from "../../core/wording.ts";
import { fieldAt, keysAt, listAt, textAt } from "../object.ts";
import { isIdentical } from "./equality.ts";
import type { CrdSummary } from "./model.ts";

interface Version {
  schema: Data | undefined;
  isServed: boolean;
  isStored: boolean;
}

function versionsOf(crd: Data | undefined): Map<string, Version> {
  const spec = fieldAt(crd, "spec");
  // A v1beta1 CRD may have one version, and one schema for all.
  const shared = fieldAt(spec, "validation", "openAPIV3Schema");
  const versions = listAt(spec, "versions").map((each): [string, Version] => [
    textAt(each, "name"),
    {
      schema: fieldAt(each, "schema", "openAPIV3Schema") ?? shared,
      isServed: fieldAt(each, "served") !== false,
      isStored: fieldAt(each, "storage") === true,
    },
  ]);
  const only = textAt(spec, "version");
  return new Map(
    versions.length > 0 || !only ? versions : [[only, { schema: shared, isServed: true, isStored: true }]],
  );
}

type Fields = Pick<CrdSummary, "fieldsAdded" | "fieldsRemoved" | "fieldsTightened">;

const textsIn = (schema: Data | undefined, key: string): string[] => listAt(schema, key).map((each) => textAt(each));

function isTightened(was: Data | undefined, is: Data | undefined): boolean {
  const [allowed, wereAllowed] = [new Set(textsIn(is, "enum")), textsIn(was, "enum")];
  if (allowed.size > 0 && (wereAllowed.length === 0 || wereAllowed.some((each) => !allowed.has(each)))) return true;
  return textAt(is, "type") !== "" && textAt(is, "type") !== textAt(was, "type");
}

function compareSchemas(was: Data | undefined, is: Data | undefined, name: string, found: Fields): void {
  if (was === undefined || is === undefined || isIdentical(was, is)) return;
  if (isTightened(was, is)) found.fieldsTightened.push(name);
  const nameOf = (key: string) => `${name}${name.endsWith(" ") ? "" : "."}${decodeUtf8(key)}`;
  const wereRequired = new Set(textsIn(was, "required"));
  for (const key of textsIn(is, "required")) if (!wereRequired.has(key)) found.fieldsTightened.push(nameOf(key));
  for (const key of keysAt(was, "properties")) {
    if (fieldAt(is, "properties", key) === undefined) found.fieldsRemoved.push(nameOf(key));
  }
  for (const key of keysAt(is, "properties")) {
    const former = fieldAt(was, "properties", key);
    if (former === undefined) found.fieldsAdded.push(nameOf(key));
    else compareSchemas(former, fieldAt(is, "properties", key), nameOf(key), found);
  }
  compareSchemas(fieldAt(was, "items"), fieldAt(is, "items"), `${name}[]`, found);
  compareSchemas(fieldAt(was, "additionalProperties"), fieldAt(is, "additionalProperties"), `${name}.*`, found);
}

function inWords({ versionsAdded, versionsRemoved, storage, ...fields }: Omit<CrdSummary, "sentence">): string {
  const both = (versions: string[], { length }: string[]) => [
    ...versions,
    ...(length ? [counted(length, "field")] : []),
  ];
  const [gains, losses] = [both(versionsAdded, fields.fieldsAdded), both(versionsRemoved, fields.fieldsRemoved)];
  const clauses = [
    gains.length > 0 && `gains ${listed(gains)}`,
    losses.length > 0 && `loses ${listed(losses)}`,
    fields.fieldsTightened.length > 0 && `tightens ${counted(fields.fieldsTightened.length, "field")}`,
    storage && `stores ${storage.after} in place of ${storage.before}`,
  ];
  return clauses.filter(Boolean).join("; ") || "has the same versions and fields";
}

/** Either side may be absent. */
export function summariseCrd(before: Data | undefined, after: Data | undefined): CrdSummary {
  const [was, is] = [versionsOf(before), versionsOf(after)];
  const servedOnlyBy = (one: typeof was, other: typeof was) =>
    [...one].flatMap(([name, { isServed }]) => (isServed && !other.get(name)?.isServed ? name : []));
  const [storedBefore, storedAfter] = [was, is].map((versions) => [...versions].find(([, each]) => each.isStored)?.[0]);
  const fields: Fields = { fieldsAdded: [], fieldsRemoved: [], fieldsTightened: [] };
  for (const [name, { schema }] of is) compareSchemas(was.get(name)?.schema, schema, `${name} `, fields);
  const summary = {
    versionsAdded: servedOnlyBy(is, was),
    versionsRemoved: servedOnlyBy(was, is),
    storage:
      storedBefore && storedAfter && storedBefore !== storedAfter
        ? { before: storedBefore, after: storedAfter }
        : undefined,
    ...fields,
    fieldsTightened: [...new Set(fields.fieldsTightened)],
  };
  const whole = after === undefined ? `served ${listed([...was.keys()])}` : `serves ${listed(summary.versionsAdded)}`;
  return { ...summary, sentence: before === undefined || after === undefined ? whole : inWords(summary) };
}
