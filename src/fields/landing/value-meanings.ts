import type { ValuePath } from "../../core/diagnostic.ts";
import { isCredential } from "../credentials.ts";
import type { Meaning } from "../shape.ts";
import { isBlank, isCollection, isList, isMap, type Value } from "../value.ts";
import type { Finding } from "./shapes.ts";

const LONGEST_SAMPLE = 300;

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
    !isCollection(value) && pattern.test(String(value).slice(0, LONGEST_SAMPLE));

const NAMES: readonly (readonly [name: RegExp, test: Test, meaning: Meaning])[] = [
  [/image$/i, (value) => isMap(value) && (value.has("repository") || value.has("tag")), "image"],
  [/image\.?tag$/i, (value) => !isCollection(value), "image-tag"],
  [/image$/i, matches(/^[\w./:-]+[:@][\w.:-]+$/), "image-reference"],
  [/(?:replicas|replicaCount)$/i, Number.isInteger, "replicas"],
  [/(?:^|\.)resources$/, hasOnly("limits", "requests"), "resources"],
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
function meaningOfName(path: ValuePath, value: Value): Meaning | undefined {
  const name = path.slice(-2).join(".").slice(-LONGEST_SAMPLE);
  return NAMES.find(([pattern, test]) => pattern.test(name) && test(value))?.[2];
}

const keyOf = ({ path }: Finding): string => String(path.at(-1));
const isInImage = ({ targets }: Finding): boolean => targets.some(({ field }) => field.at(-1) === "image");
const isInHost = ({ targets }: Finding): boolean => targets.some(({ shape }) => shape?.meaning === "host");

function meaningOfParts(whole: Finding, parts: readonly Finding[]): Meaning | undefined {
  const key = keyOf(whole);
  if (isList(whole.value))
    return /(?:hosts|hostnames)$/i.test(key) && parts.some(isInHost) ? "ingress-hosts" : undefined;
  const keys = parts.filter(isInImage).map(keyOf);
  const isImage = /image$/i.test(key)
    ? keys.includes("repository") || keys.includes("tag")
    : keys.includes("repository") && keys.includes("tag");
  return isMap(whole.value) && isImage ? "image" : undefined;
}

function meaningOfLeaf(leaf: Finding): Meaning | undefined {
  const { value, targets } = leaf;
  if (isCollection(value)) return undefined;
  if (/tag$/i.test(keyOf(leaf)) && isInImage(leaf)) return "image-tag";
  const isSource = targets.length > 0 && targets.every(({ as }) => as === "source");
  return typeof value === "string" && (isSource || value.trim().includes("\n")) ? "long-text" : undefined;
}

/** `finding` has the meaning of the field that it fills, if that has one. `parts` are the values below it. */
export function meaningOf(finding: Finding, parts: readonly Finding[]): Meaning | undefined {
  const { path, value, shape, targets } = finding;
  const mayBeText = shape.properties === undefined && (shape.types?.includes("string") ?? true);
  if (mayBeText && isCredential(path, value, shape.landing)) return "credential";
  const meaning = meaningOfParts(finding, parts) ?? shape.meaning ?? meaningOfLeaf(finding);
  // A map or list that fills a known field of no special meaning has none, whatever it is called.
  const isKnown = isCollection(value) && targets.some((each) => each.shape && each.as === "tree");
  return meaning ?? (isKnown ? undefined : meaningOfName(path, value));
}
