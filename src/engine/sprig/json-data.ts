import { visit } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import type { Data, DataMap } from "../../core/data.ts";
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
  Struct,
  type Value,
} from "../gotemplate/values.ts";

export const exportedFields = (struct: Struct): [string, Value][] =>
  [...struct.fields].filter(([name]) => /^[A-Z]/.test(name));

function dictData(dict: Dict, depth: number): DataMap | null {
  if (dict === Dict.NIL) return null;
  if (dict.source && !dict.watcher) return dict.source;
  const map = new Map<ByteString, Data>();
  for (const key of dict.keys()) map.set(key, toJsonData(dict.get(key)!, depth + 1));
  return map;
}

const fieldData = (fields: readonly [string, Value][], depth: number): DataMap =>
  new OrderedMap(fields.map(([name, field]) => [name, toJsonData(field, depth + 1)]));

/**
 * What Go's JSON sees of a value. A struct becomes an `OrderedMap`. Where `marshal()` gives a struct, the names of its
 * fields are JSON's names, whatever their case.
 */
export function toJsonData(value: Value, depth = 0): Data {
  if (value === null || typeof value !== "object") return value;
  visit(depth);
  if (value instanceof Dict) return dictData(value, depth);
  if (isList(value)) return value.map((item) => toJsonData(item, depth + 1));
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
