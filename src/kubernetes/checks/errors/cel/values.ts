import { spend, spendOnBytes, visit } from "../../../../core/budget.ts";
import { type ByteString, decodeUtf8, encodeUtf8 } from "../../../../core/bytes.ts";
import { type Data, isDataList, isDataMap } from "../../../../core/data.ts";
import { Duration, parseDuration } from "../../../../engine/sprig/time/duration.ts";
import { own } from "../../../schemas/catalogue.ts";
import type { Schema } from "../../../schemas/schema.ts";

/** A `bigint` is an int, and a `number` a double. */
export type Value = null | boolean | bigint | number | ByteString | Duration | Optional | Value[] | Map<string, Value>;

export class Optional {
  readonly value: Value | undefined;

  constructor(value?: Value) {
    this.value = value;
  }
}

/** A list that its schema declares a set or a map, whose order does not count. */
export class Unordered extends Array<Value> {
  static override get [Symbol.species]() {
    return Array;
  }
}

/** The server would fail here too, and refuse the resource for it. */
export class EvaluationFault extends Error {}

/** The rule uses a part of CEL that is not evaluated here. */
export class Unsupported extends Error {}

export function unsupported(): never {
  throw new Unsupported();
}

export function durationOf(text: ByteString): Duration {
  return new Duration(parseDuration(text) ?? unsupported());
}

/** The server gives rules another type for these, which is not modelled. */
const OPAQUE_FORMATS = ["byte", "date", "date-time"];
const OPAQUE = new Optional();

export const known = (value: Value): Value => (value === OPAQUE ? unsupported() : value);

/** As a rule sees it: typed by the schema, with defaults filled in and null fields left out. */
export function valueOf(data: Data, schema: Schema | undefined, depth = 0): Value {
  visit(depth);
  if (typeof data === "number") return schema?.type !== "number" && Number.isInteger(data) ? BigInt(data) : data;
  if (typeof data === "string" && schema?.format === "duration")
    return parseDuration(data) === undefined ? OPAQUE : durationOf(data);
  if (typeof data === "string" && OPAQUE_FORMATS.includes(schema?.format ?? "")) return OPAQUE;
  if (isDataList(data)) {
    const items = data.map((item) => valueOf(item, schema?.items, depth + 1));
    return schema?.mergeKeys || schema?.constraints?.isSet ? Unordered.from(items) : items;
  }
  if (!isDataMap(data)) return data;
  const { properties, additionalProperties } = schema ?? {};
  const fields = new Map<string, Value>();
  for (const key of new Set([...data.keys(), ...Object.keys(properties ?? {}).map(encodeUtf8)])) {
    spend(1);
    const field = own(properties, decodeUtf8(key)) ?? additionalProperties;
    const isNull = data.get(key) === null && field?.constraints?.isNullable;
    const child = isNull ? undefined : (data.get(key) ?? field?.constraints?.default);
    if (child !== undefined) fields.set(key, valueOf(child, field, depth + 1));
  }
  return fields;
}

export const isNumeric = (value: Value): value is bigint | number =>
  typeof value === "bigint" || typeof value === "number";

export function equals(a: Value, b: Value): boolean {
  spend(1);
  [a, b].forEach(known);
  if (typeof a === "string") spendOnBytes(a.length);
  if (isNumeric(a) && isNumeric(b)) return typeof a === typeof b ? a === b : Number(a) === Number(b);
  if (a instanceof Duration && b instanceof Duration) return a.value === b.value;
  if (a instanceof Optional && b instanceof Optional) return equals(a.value ?? null, b.value ?? null);
  if (a instanceof Map && b instanceof Map)
    return a.size === b.size && [...a].every(([key, item]) => b.has(key) && equals(item, b.get(key)!));
  if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
  const isMatched = (item: Value, at: number) =>
    a instanceof Unordered ? b.some((other) => equals(item, other)) : equals(item, b[at]!);
  return a.length === b.length && a.every(isMatched);
}
