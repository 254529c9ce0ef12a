import type { JsonValue } from "../../engine/usage.ts";
import { dnsLabel, objectName } from "../../kubernetes/names.ts";
import { appended, holdsMaps, itemsTake, unique, type Guider, type Input, type Recipe } from "./guide.ts";

const SOURCES: readonly { label: string; key: string; input?: Input; field?: string }[] = [
  { label: "ConfigMap", key: "configMap", input: { label: "ConfigMap", rule: objectName }, field: "name" },
  { label: "Secret", key: "secret", input: { label: "Secret", rule: objectName }, field: "secretName" },
  { label: "Claim", key: "persistentVolumeClaim", input: { label: "Claim", rule: objectName }, field: "claimName" },
  { label: "Empty folder", key: "emptyDir" },
];

export const volumesGuide: Guider = (subject) => {
  if (!holdsMaps(subject)) return undefined;
  const name = { label: "Volume name", rule: unique(subject.value, "name", dnsLabel) };
  const recipes = SOURCES.filter(({ key }) => itemsTake(subject, key)).map(({ label, key, input, field }): Recipe => ({
    label,
    inputs: input ? [name, input] : [name],
    apply: (list, volume, source) => {
      const settings: JsonValue = field ? { [field]: source } : {};
      return appended(list, { name: volume, [key]: settings });
    },
  }));
  return { adds: "volume", recipes };
};

const READ_ONLY = "Read-only";

export const volumeMountsGuide: Guider = (subject) => {
  if (!holdsMaps(subject)) return undefined;
  const recipe: Recipe = {
    label: "Mount",
    inputs: [
      { label: "Volume name", rule: dnsLabel },
      { label: "Path", example: "/etc/app", rule: unique(subject.value, "mountPath") },
      { label: "Access", choices: ["Writable", READ_ONLY] },
    ],
    apply: (list, name, mountPath, access) =>
      appended(list, { name, mountPath, ...(access === READ_ONLY && { readOnly: true }) }),
  };
  return { adds: "mount", recipes: [recipe] };
};
