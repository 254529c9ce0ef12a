import type { PathPattern } from "../../engine/destinations.ts";
import type { Schema } from "../../kubernetes/schemas/schema.ts";
import type { Meaning } from "../shape.ts";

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
