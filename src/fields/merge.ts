import type { ValuePath } from "../core/diagnostic.ts";
import { childOf, isMap, sameValue, valueAt, withChild, withValueAt, type Value } from "./value.ts";

// Helm's rule for stacking values: maps merge, everything else replaces, and null deletes.

/** A null stays in the result, so that the form can show what it deletes. */
export function merge(lower: Value | undefined, upper: Value | undefined): Value | undefined {
  if (upper === undefined) return lower;
  if (!isMap(lower) || !isMap(upper)) return upper;
  if (upper.size === 0) return lower;
  const merged = new Map(lower);
  upper.forEach((value, key) => merged.set(key, merge(lower.get(key), value) ?? null));
  return merged;
}

/** The user's files merge with each other first, so a later map undoes an earlier null. */
export const stack = (defaults: Value | undefined, layers: readonly (Value | undefined)[]): Value | undefined =>
  merge(defaults, layers.reduce(merge, undefined));

/** Blanks the layers whose entries a higher one hides. */
export function unhidden(layers: readonly (Value | undefined)[]): (Value | undefined)[] {
  const top = layers.findLastIndex((value) => value !== undefined);
  const barrier = layers.findLastIndex((value) => value !== undefined && !isMap(value));
  return layers.map((value, index) => (index === top || index > barrier ? value : undefined));
}

/** What a layer must hold to turn `inherited` into `wanted`. Whatever in `own` already serves is kept. */
function override(inherited: Value | undefined, own: Value | undefined, wanted: Value | undefined): Value | undefined {
  if (sameValue(merge(inherited, own), wanted)) return own;
  if (wanted === undefined) return inherited === undefined ? undefined : null;
  if (!isMap(inherited) || !isMap(wanted)) return sameValue(inherited, wanted) ? undefined : wanted;
  const entries = new Map(isMap(own) ? own : []);
  for (const key of new Set([...entries.keys(), ...wanted.keys(), ...inherited.keys()])) {
    const entry = override(inherited.get(key), entries.get(key), wanted.get(key));
    if (entry === undefined) entries.delete(key);
    else entries.set(key, entry);
  }
  return entries.size > 0 ? entries : undefined;
}

/** The layer `own`, changed so that `path` has `value`, or no longer exists if that is undefined. */
export const assign = (inherited: Value | undefined, own: Value, path: ValuePath, value: Value | undefined) =>
  override(inherited, own, withValueAt(merge(inherited, own), path, value));

/** The layer `own` without its say on `path`, and without the parents that this leaves empty. */
export function reset(inherited: Value | undefined, own: Value | undefined, path: ValuePath): Value | undefined {
  const key = path[0];
  if (key === undefined) return undefined;
  if (typeof key === "number") {
    const list = withValueAt(own, path, valueAt(inherited, path));
    return sameValue(list, inherited) ? undefined : list;
  }
  if (!isMap(own)) return own;
  const rest = withChild(own, key, reset(childOf(inherited, key), own.get(key), path.slice(1)));
  return isMap(rest) && rest.size === 0 ? undefined : rest;
}

/** A value without the nulls that delete its defaults, for a place where there are none to delete. */
export function withoutDeleted(value: Value, defaults: Value | undefined): Value {
  if (!isMap(value) || !isMap(defaults)) return value;
  const kept = [...value].filter(([key, child]) => child !== null || !defaults.has(key));
  return new Map(kept.map(([key, child]) => [key, withoutDeleted(child, defaults.get(key))]));
}
