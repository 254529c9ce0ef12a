import { dnsLabel, objectName, type Rule } from "../../kubernetes/names.ts";
import { parseQuantity } from "../../kubernetes/quantity.ts";
import { fromJson, isBlank } from "../value.ts";
import { appended, holds, holdsMaps, itemsTake, unique, type Guider, type Input, type Recipe } from "./guide.ts";

const absolutePath: Rule = (text) => (text.startsWith("/") ? undefined : "The path starts with a slash.");

const hostPath: Rule = (text) =>
  text.split("/").includes("..") ? "The path cannot have a .. in it." : absolutePath(text);

const driverName: Rule = (text) =>
  text.length > 63 ? "A driver's name has up to 63 characters." : objectName(text.toLowerCase());

/** The inputs of each source are keyed by the fields that they fill. */
const SOURCES: readonly { label: string; key: string; fields: Record<string, Input> }[] = [
  { label: "ConfigMap", key: "configMap", fields: { name: { label: "ConfigMap", rule: objectName } } },
  { label: "Secret", key: "secret", fields: { secretName: { label: "Secret", rule: objectName } } },
  { label: "Claim", key: "persistentVolumeClaim", fields: { claimName: { label: "Claim", rule: objectName } } },
  { label: "Empty folder", key: "emptyDir", fields: {} },
  { label: "Host path", key: "hostPath", fields: { path: { label: "Path", example: "/var/log", rule: hostPath } } },
  {
    label: "NFS",
    key: "nfs",
    fields: { server: { label: "Server" }, path: { label: "Path", example: "/exports", rule: absolutePath } },
  },
  {
    label: "CSI",
    key: "csi",
    fields: { driver: { label: "Driver", example: "secrets-store.csi.k8s.io", rule: driverName } },
  },
];

export const volumesGuide: Guider = (subject) => {
  if (!holdsMaps(subject)) return undefined;
  const name = { label: "Volume name", rule: unique(subject.value, "name", dnsLabel) };
  const recipes = SOURCES.filter(({ key }) => itemsTake(subject, key)).map(({ label, key, fields }): Recipe => ({
    label,
    inputs: [name, ...Object.values(fields)],
    apply: (list, volume, ...answers) => {
      const settings = Object.fromEntries(Object.keys(fields).map((field, at) => [field, answers[at] ?? ""]));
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

const size: Rule = (text) =>
  /[A-Z]i?$/.test(text) && (parseQuantity(text) ?? 0) > 0 ? undefined : "A size is a number and a unit, as 50Gi.";

const CLAIM: Recipe = {
  label: "Use a persistent volume",
  inputs: [
    { label: "Size", example: "50Gi", rule: size },
    { label: "Storage class", example: "default", isOptional: true, rule: objectName },
  ],
  apply: (_, storage, storageClassName) =>
    fromJson({
      volumeClaimTemplate: {
        spec: {
          ...(storageClassName && { storageClassName }),
          accessModes: ["ReadWriteOnce"],
          resources: { requests: { storage } },
        },
      },
    }),
};

/** For an operator's storage, in which any other kind that is set would win over the claim. */
export const claimGuide: Guider = (subject) =>
  holds(subject, "map") && isBlank(subject.value) ? { recipes: [CLAIM] } : undefined;
