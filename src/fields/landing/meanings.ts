import type { ValuePath } from "../../core/diagnostic.ts";
import type { PathPattern } from "../../engine/destinations.ts";
import type { Schema } from "../../kubernetes/schemas/schema.ts";
import type { Meaning } from "../shape.ts";
import { isBlank, isCollection, isList, isMap, type Value } from "../value.ts";

/** Custom resources copy Kubernetes' types without naming them, so a field is known by its last keys and its type. */
const FIELDS: readonly (readonly [keys: RegExp, type: string, meaning: Meaning])[] = [
  [/\.image$/, "string", "image-reference"],
  [/\.(?:min|max)?replicas$/i, "integer", "replicas"],
  [/\.(?:limits|requests)\.cpu$/, "", "cpu"],
  [/\.(?:limits|requests)\.(?:memory|ephemeral-storage)$|\.sizeLimit$/, "", "memory"],
  [/\.(?:limits|requests|capacity)\.storage$/, "", "storage-size"],
  [/\.resources$/, "object", "resources"],
  [/\.env$/, "array", "env"],
  [/\.(?:container|host|node|target)?port(?:\.number)?$|\.healthCheckNodePort$/i, "", "port"],
  [/\.ports$/, "array", "ports"],
  [/\.(?:liveness|readiness|startup)Probe$/, "object", "probe"],
  [/\.(?:labels|matchLabels|nodeSelector)$/, "object", "labels"],
  [/\.annotations$/, "object", "annotations"],
  [/\.tolerations$/, "array", "tolerations"],
  [/\.affinity$/, "object", "affinity"],
  [/\.volumes$/, "array", "volumes"],
  [/\.volumeMounts$/, "array", "volume-mounts"],
  [/\.securityContext$/, "object", "security-context"],
  [/\.rules\.\*\.host$|\.(?:tls\.\*\.hosts|hostnames)\.\*$/, "string", "host"],
  [/\.schedule$/, "string", "cron"],
];

/** `schema` has its reference resolved. */
export function meaningOfField(field: PathPattern, schema: Schema): Meaning | undefined {
  const keys = `.${field
    .slice(-3)
    .map((key) => key ?? "*")
    .join(".")}`;
  const meaning = FIELDS.find(([pattern, type]) => (!type || type === schema.type) && pattern.test(keys))?.[2];
  // A volume claim has `resources` too, but no `claims` in them.
  return meaning === "resources" && !schema.properties?.claims ? undefined : meaning;
}

type Test = (value: Value) => boolean;

const isMapOrUnset: Test = (value) => value === null || isMap(value);
const isFlatMap: Test = (value) => value === null || (isMap(value) && ![...value.values()].some(isCollection));
const hasOnly =
  (...keys: string[]): Test =>
  (value) =>
    isMap(value) && [...value.keys()].every((key) => keys.includes(key));
const listsMapsWith =
  (key: string): Test =>
  (value) =>
    isList(value) && value.every((item) => isMap(item) && item.has(key));
const matches =
  (pattern: RegExp): Test =>
  (value) =>
    !isCollection(value) && pattern.test(String(value));

const NAMES: readonly (readonly [name: RegExp, test: Test, meaning: Meaning])[] = [
  [/image$/i, (value) => isMap(value) && (value.has("repository") || value.has("tag")), "image"],
  [/image\.?tag$/i, (value) => !isCollection(value), "image-tag"],
  [/image$/i, matches(/^[\w./:-]+[:@][\w.:-]+$/), "image-reference"],
  [/(?:replicas|replicaCount)$/i, Number.isInteger, "replicas"],
  [/(?:^|\.)resources$|Resources$/, hasOnly("limits", "requests"), "resources"],
  [/(?:limits|requests)\.cpu$/, matches(/^\d/), "cpu"],
  [/(?:limits|requests)\.memory$/, matches(/^\d/), "memory"],
  [/(?:persist|storage|volume)\w*\.size$|\.storage$/i, matches(/^[\d.]+[KMGTP]i?$/), "storage-size"],
  [/env(?:s|Vars)?$/i, (value) => !isBlank(value) && listsMapsWith("name")(value), "env"],
  [/(?:^|[._])port$|Port$/, Number.isInteger, "port"],
  [/(?:labels|nodeSelector)$/i, isFlatMap, "labels"],
  [/annotations$/i, isFlatMap, "annotations"],
  [/tolerations$/i, isList, "tolerations"],
  [/(?:^|\.)affinity$/, hasOnly("nodeAffinity", "podAffinity", "podAntiAffinity"), "affinity"],
  [/volumeMounts$/i, listsMapsWith("mountPath"), "volume-mounts"],
  [/(?:^|\.|extra)volumes$/i, listsMapsWith("name"), "volumes"],
  [/securityContext$/i, isMapOrUnset, "security-context"],
  [/(?:schedule|cron)$/i, matches(/^(?:@\w+|\S+(?: \S+){4})$/), "cron"],
];

/** For values of which the output tells nothing. */
export function meaningOfName(path: ValuePath, value: Value): Meaning | undefined {
  const name = path.slice(-2).join(".").slice(-80);
  return NAMES.find(([pattern, test]) => pattern.test(name) && test(value))?.[2];
}
