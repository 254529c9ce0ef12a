import { visit } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { type Data, type DataMap, haveSameItems, isDataList } from "../../core/data.ts";
import { OrderedMap } from "../../yaml/write/layout.ts";
import { entriesOf, isNil, itemsOf } from "../gotemplate/reflect.ts";
import {
  Bytes,
  CallError,
  Complex,
  Dict,
  type GoValue,
  Integer,
  isList,
  type List,
  Struct,
  type Value,
} from "../gotemplate/values.ts";

export const exportedFields = (struct: Struct): [string, Value][] =>
  [...struct.fields].filter(([name]) => /^[A-Z]/.test(name));

/** Caches go by the identity of data, so a shared dict that has not changed comes out as the same map. */
function dictData(dict: Dict, depth: number): DataMap | null {
  if (dict === Dict.NIL) return null;
  const { watcher, source } = dict;
  if (source && !watcher) return source;
  const keys = dict.keys();
  const earlier = watcher?.snapshot ?? source;
  let map = earlier?.size === keys.length ? undefined : new Map<ByteString, Data>();
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i]!;
    const before = earlier?.get(key);
    const data = toJsonData(dict.get(key)!, depth + 1, before);
    if (!map && Object.is(data, before)) continue;
    map ??= new Map(keys.slice(0, i).map((same) => [same, earlier!.get(same)!]));
    map.set(key, data);
  }
  if (map && watcher) watcher.snapshot = map;
  return map ?? earlier!;
}

function listData(list: List, depth: number, earlier: Data | undefined): Data {
  if (!isDataList(earlier) || earlier.length !== list.length) return list.map((item) => toJsonData(item, depth + 1));
  const items = list.map((item, i) => toJsonData(item, depth + 1, earlier[i]));
  return haveSameItems(items, earlier) ? earlier : items;
}

const fieldData = (fields: readonly [string, Value][], depth: number): DataMap =>
  new OrderedMap(fields.map(([name, field]) => [name, toJsonData(field, depth + 1)]));

/**
 * What Go's JSON sees of a value. A struct becomes an `OrderedMap`. Where `marshal()` gives a struct, the names of its
 * fields are JSON's names, whatever their case. A list that equals `earlier` comes out as that.
 */
export function toJsonData(value: Value, depth = 0, earlier?: Data): Data {
  if (value === null || typeof value !== "object") return value;
  visit(depth);
  if (value instanceof Dict) return dictData(value, depth);
  if (isList(value)) return listData(value, depth, earlier);
  return goValueData(value, depth);
}

function goValueData(value: GoValue, depth: number): Data {
  const marshalled = value.marshal?.();
  if (marshalled instanceof Struct) return fieldData([...marshalled.fields], depth);
  if (marshalled !== undefined) return toJsonData(marshalled, depth);
  if (value instanceof Integer) return value.value;
  if (value instanceof Complex) throw new CallError("json: unsupported type: complex128");
  if (value instanceof Struct) return fieldData(exportedFields(value), depth);
  if (isNil(value)) return null;
  if (value instanceof Bytes) return btoa(value.text);
  const contents = entriesOf(value) ?? itemsOf(value);
  return contents ? toJsonData(contents, depth) : new Map();
}
