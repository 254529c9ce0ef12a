import { spend, visit } from "../../core/budget.ts";
import {
  Bytes,
  Complex,
  Dict,
  GoValue,
  Integer,
  isList,
  type List,
  Slice,
  Struct,
  TypedMap,
  type Value,
} from "./values.ts";

/** As `%T` prints it. */
export function typeName(value: Value): string {
  if (value instanceof GoValue) return value.typeName;
  if (value instanceof Dict) return "map[string]interface {}";
  if (isList(value)) return "[]interface {}";
  return value === null ? "<nil>" : kindName(value);
}

/** The name of its `reflect.Kind`. */
export function kindName(value: Value): string {
  switch (typeof value) {
    case "string":
      return "string";
    case "boolean":
      return "bool";
    case "number":
      return "float64";
    case "bigint":
      return "int";
    default:
      if (value instanceof GoValue) return value.kind;
      return value === null ? "invalid" : isList(value) ? "slice" : "map";
  }
}

/** The items of any slice. */
export function itemsOf(value: Value): List | undefined {
  if (isList(value)) return value;
  if (value instanceof Slice) return value.items;
  if (!(value instanceof Bytes)) return undefined;
  spend(value.text.length * 4);
  return Array.from(value.text, (byte) => new Integer(BigInt(byte.charCodeAt(0)), "uint8"));
}

/** The entries of any map. */
export function entriesOf(value: Value): Dict | undefined {
  return value instanceof Dict ? value : value instanceof TypedMap ? value.dict : undefined;
}

/** The value of any integer. */
export function integerOf(value: Value): bigint | undefined {
  return typeof value === "bigint" ? value : value instanceof Integer ? value.value : undefined;
}

/** The length of a string, slice or map. */
export function lengthOf(value: Value): number | undefined {
  if (typeof value === "string") return value.length;
  if (value instanceof Bytes) return value.text.length;
  return entriesOf(value)?.size ?? itemsOf(value)?.length;
}

/** Whether it is nil, a nil slice or a nil map. */
export function isNil(value: Value): boolean {
  if (value instanceof Slice || value instanceof Bytes) return value.isNil;
  return value === null || entriesOf(value) === Dict.NIL;
}

/** What `if` thinks of it. */
export function isTrue(value: Value | undefined): boolean {
  if (typeof value !== "object") return typeof value === "number" ? value !== 0 : Boolean(value);
  if (value instanceof Integer) return value.value !== 0n;
  if (value instanceof Complex) return value.real !== 0 || value.imaginary !== 0;
  return value !== null && lengthOf(value) !== 0;
}

/** Go's `reflect.DeepEqual`. */
export function deepEqual(a: Value, b: Value, depth = 0): boolean {
  if (a === b || (a instanceof Dict && b instanceof Dict && a.original === b.original)) return true;
  if (typeof a !== "object" || typeof b !== "object") return false;
  visit(depth);
  if (typeName(a) !== typeName(b) || isNil(a) !== isNil(b) || lengthOf(a) !== lengthOf(b)) return false;
  if (a instanceof Integer) return a.value === integerOf(b);
  if (a instanceof Complex) return a.real === (b as Complex).real && a.imaginary === (b as Complex).imaginary;
  if (a instanceof Bytes) return a.text === (b as Bytes).text;
  const same = (mine: Value, theirs: Value | undefined) => theirs !== undefined && deepEqual(mine, theirs, depth + 1);
  if (a instanceof Struct) return [...a.fields].every(([name, field]) => same(field, (b as Struct).fields.get(name)));
  const entries = entriesOf(a);
  if (entries) return entries.keys().every((key) => same(entries.get(key)!, entriesOf(b)!.get(key)));
  const others = itemsOf(b)!;
  return itemsOf(a)!.every((item, i) => same(item, others[i]));
}
