import type { ValuePath } from "../core/diagnostic.ts";
import type { JsonValue } from "../engine/usage.ts";

/** A value as the templates receive it, with ordinary Unicode strings. It is never changed. */
export type Value = Scalar | ValueList | ValueMap;
export type Scalar = null | boolean | number | string;
export type ValueList = readonly Value[];
export type ValueMap = ReadonlyMap<string, Value>;
export type Key = ValuePath[number];

export const EMPTY_MAP: ValueMap = new Map();

export const isMap = (value: Value | undefined): value is ValueMap => value instanceof Map;
export const isList = (value: Value | undefined): value is ValueList => Array.isArray(value);
export const isCollection = (value: Value | undefined): value is ValueList | ValueMap => isMap(value) || isList(value);

export const sizeOf = (value: Value | undefined): number =>
  isMap(value) ? value.size : isList(value) ? value.length : 0;

/** Null, or an empty text, list or map. */
export const isBlank = (value: Value | undefined): boolean =>
  isCollection(value) ? sizeOf(value) === 0 : (value ?? "") === "";

/** The order of keys does not count. */
export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  if (a === b) return true;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, index) => sameValue(item, b[index]));
  if (!isMap(a) || !isMap(b) || a.size !== b.size) return false;
  for (const key of a.keys()) if (!sameValue(a.get(key), b.get(key))) return false;
  return true;
}

export function childOf(value: Value | undefined, key: Key): Value | undefined {
  if (typeof key === "number") return isList(value) ? value[key] : undefined;
  return isMap(value) ? value.get(key) : undefined;
}

export const valueAt = (root: Value | undefined, path: ValuePath): Value | undefined => path.reduce(childOf, root);

/** A copy with one entry set, or removed if `child` is undefined. A parent of the wrong kind is replaced. */
export function withChild(parent: Value | undefined, key: Key, child: Value | undefined): Value {
  if (typeof key === "number") {
    return (isList(parent) ? parent : []).toSpliced(key, 1, ...(child === undefined ? [] : [child]));
  }
  const map = new Map(isMap(parent) ? parent : []);
  if (child === undefined) map.delete(key);
  else map.set(key, child);
  return map;
}

export function withValueAt(root: Value | undefined, path: ValuePath, value: Value | undefined): Value | undefined {
  const key = path[0];
  return key === undefined ? value : withChild(root, key, withValueAt(childOf(root, key), path.slice(1), value));
}

export function fromJson(json: JsonValue): Value {
  if (json === null || typeof json !== "object") return json;
  if (Array.isArray(json)) return json.map(fromJson);
  return new Map(Object.entries(json).map(([key, child]) => [key, fromJson(child)]));
}
