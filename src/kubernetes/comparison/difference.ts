import { decodeUtf8 } from "../../core/bytes.ts";
import { type Data, type DataMap, isDataList, isDataMap } from "../../core/data.ts";
import { below, type Field, type FieldPath, textAt } from "../object.ts";
import { isIdentical } from "./equality.ts";
import { matchItems, movedItems, nameOfItem } from "./lists.ts";
import type { FieldChange, Noise } from "./model.ts";
import { isClusterWide } from "./scope.ts";

/** A value on both sides. A side that lacks it has no `data`. */
export interface Difference {
  before: Field;
  after: Field;
  /** As in `FieldChange`. */
  label: string;
  /** `left` marks the place that a moved item had. Unset if it is the same, or differs only in its `parts`. */
  change?: FieldChange["type"] | "left";
  noise?: Noise;
  /** All of its entries or items, in the new order and with the lost ones between. Set if any of them differs. */
  parts?: Difference[];
}

export interface Context {
  kind: string;
  /** The release's. */
  namespace: string;
}

const ABSENT: Field = { data: undefined, path: [] };
const NO_ENTRIES: DataMap = new Map();
const QUANTITIES = new Set(["limits", "requests", "hard", "capacity"]);

/** Whether the cluster gets the same object without this field. */
function saysNothing(data: Data | undefined, path: FieldPath, { kind, namespace }: Context): boolean {
  if (data === undefined || data === null) return true;
  if (path.at(-2) !== "metadata") return false;
  if (isDataMap(data)) return data.size === 0;
  return path.length === 2 && path[1] === "namespace" && (data === "" || data === namespace || isClusterWide(kind));
}

/** `cpu: 1` and `cpu: "1"` are one quantity, while `targetPort: "80"` is a name and no number. */
const isRequoted = (was: Data, is: Data, path: FieldPath): boolean =>
  QUANTITIES.has(String(path.at(-2))) && textAt(was) !== "" && textAt(was) === textAt(is);

const hasFiles = (kind: string): boolean => kind === "Secret" || kind === "ConfigMap";

/** The entries of these are compared as files, even where the other side has none. */
export const holdsFiles = (kind: string, path: FieldPath): boolean =>
  hasFiles(kind) && path.length === 1 && ["data", "stringData", "binaryData"].includes(String(path[0]));

const entryLabel = (parent: string, key: string): string =>
  /^[\w$-]+$/.test(key) ? `${parent}${parent && "."}${key}` : `${parent}[${JSON.stringify(decodeUtf8(key))}]`;

/** With list items by their indexes. */
export const labelOf = (path: FieldPath): string =>
  path.reduce<string>((above, key) => (typeof key === "number" ? `${above}[${key}]` : entryLabel(above, key)), "");

/** Puts each lost part after the one that it followed. `places` are the indexes in `before` of the kept ones. */
function interleaved(kept: Difference[], places: (number | undefined)[], lost: Map<number, Difference>): Difference[] {
  if (lost.size === 0) return kept;
  const parts: Difference[] = [];
  const addLost = (from: number) => {
    for (let at = from; lost.has(at); at++) parts.push(lost.get(at)!);
  };
  addLost(0);
  kept.forEach((part, at) => {
    parts.push(part);
    const place = places[at];
    if (place !== undefined && !lost.has(place)) addLost(place + 1);
  });
  return parts;
}

function entriesOf({ before, after, label }: Difference, was: DataMap, is: DataMap, context: Context): Difference[] {
  const entry = (key: string) =>
    differenceOf(
      was.has(key) ? below(before, key) : ABSENT,
      is.has(key) ? below(after, key) : ABSENT,
      context,
      entryLabel(label, key),
    );
  const formerPlaces = new Map([...was.keys()].map((key, at) => [key, at]));
  const lost = new Map([...formerPlaces].flatMap(([key, at]) => (is.has(key) ? [] : [[at, entry(key)] as const])));
  const keys = [...is.keys()];
  const places = keys.map((key) => formerPlaces.get(key));
  return interleaved(keys.map(entry), places, lost);
}

function itemsOf(list: Difference, was: readonly Data[], is: readonly Data[], context: Context): Difference[] {
  const { twins, orderCounts, mergeKey } = matchItems(context.kind, list.after.path, was, is);
  const labelFor = (item: Data | undefined, at: number) =>
    `${list.label}[${(mergeKey && textAt(item, mergeKey)) || nameOfItem(item) || at}]`;
  const former = (at: number, change: "removed" | "left"): [number, Difference] => [
    at,
    { before: below(list.before, at), after: ABSENT, label: labelFor(was[at], at), change },
  ];
  const lost = new Map(twins.leftBefore.map((at) => former(at, "removed")));
  // Any new order in a pod's template is a new template, which restarts the pods.
  const moved = orderCounts || list.after.path.includes("template") ? movedItems(twins) : undefined;
  const kept = twins.ofAfter.map((twin, at): Difference => {
    const [after, label] = [below(list.after, at), labelFor(is[at], at)];
    if (twin === undefined) return { before: ABSENT, after, label, change: "added" };
    const item = differenceOf(below(list.before, twin), after, context, label);
    if (!moved?.has(at)) return item;
    if (!orderCounts) return item.change ? item : { ...item, change: "moved", noise: "order" };
    lost.set(...former(twin, "left"));
    return { ...item, change: "moved" };
  });
  return interleaved(kept, twins.ofAfter, lost);
}

export const differs = ({ change, parts }: Difference): boolean => change !== undefined || parts !== undefined;

export function differenceOf(before: Field, after: Field, context: Context, label = ""): Difference {
  const difference: Difference = { before, after, label };
  const [was, is] = [before.data, after.data];
  if (isIdentical(was, is)) return difference;
  const { path } = is === undefined ? before : after;
  const [wasUnset, isUnset] = [saysNothing(was, path, context), saysNothing(is, path, context)];
  if (wasUnset && isUnset) return difference;

  const opensAlone = holdsFiles(context.kind, path) || (path.length === 0 && hasFiles(context.kind));
  const [wasMap, isMap] = [was, is].map((data) => data ?? (opensAlone ? NO_ENTRIES : undefined));
  let parts: Difference[];
  if (isDataMap(wasMap) && isDataMap(isMap)) parts = entriesOf(difference, wasMap, isMap, context);
  else if (isDataList(was) && isDataList(is)) parts = itemsOf(difference, was, is, context);
  else if (wasUnset || isUnset) return { ...difference, change: wasUnset ? "added" : "removed" };
  else return isRequoted(was!, is!, path) ? difference : { ...difference, change: "changed" };
  return parts.some(differs) ? { ...difference, parts } : difference;
}

/** Each change at or below `difference`, from top to bottom. */
export function changesIn(difference: Difference, found: Difference[] = []): Difference[] {
  if (difference.change && difference.change !== "left") found.push(difference);
  for (const part of difference.parts ?? []) changesIn(part, found);
  return found;
}

export const pathOf = ({ before, after }: Difference): FieldPath => (after.data === undefined ? before : after).path;
