import type { ValueType } from "./shape.ts";
import { isList, isMap, type Value } from "./value.ts";

export function typeOfValue(value: Value): ValueType {
  if (value === null) return "null";
  if (isList(value)) return "list";
  if (isMap(value)) return "map";
  if (typeof value === "number") return Number.isInteger(value) ? "integer" : "number";
  return typeof value === "string" ? "string" : "boolean";
}

export const allowsType = (types: readonly ValueType[], type: ValueType): boolean =>
  types.includes(type) || (type === "integer" && types.includes("number"));
