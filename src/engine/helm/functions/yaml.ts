import { visit } from "../../../core/budget.ts";
import type { ByteString } from "../../../core/bytes.ts";
import { OrderedMap, Verbatim, type Writable } from "../../../yaml/write/layout.ts";
import { writePrettyYaml } from "../../../yaml/write/pretty.ts";
import { writeYaml, YamlWriteError } from "../../../yaml/write/write.ts";
import { entriesOf, itemsOf } from "../../gotemplate/reflect.ts";
import { CallError, Complex, GoValue, Integer, Struct, type Value } from "../../gotemplate/values.ts";
import { exportedFields, toJsonData } from "../../sprig/json-data.ts";
import { orEmpty } from "../../sprig/json-write.ts";

const withoutFinalNewline = (text: ByteString): ByteString => (text.endsWith("\n") ? text.slice(0, -1) : text);

export function mustToYaml(value: Value): ByteString {
  try {
    return withoutFinalNewline(writeYaml(toJsonData(value)));
  } catch (error) {
    throw error instanceof YamlWriteError ? new CallError(error.message) : error;
  }
}

/** Empty where the value cannot be written. */
export const toYaml = (value: Value): ByteString => orEmpty(() => mustToYaml(value));

/** What go-yaml sees of a value when no JSON comes between: nil is empty, and JSON's names count for nothing. */
function toWritable(value: Value, depth: number): Writable {
  if (value === null || typeof value !== "object") return value;
  visit(depth);
  const inner = (each: Value) => toWritable(each, depth + 1);
  const dict = entriesOf(value);
  if (dict) return new Map(dict.keys().map((key) => [key, inner(dict.get(key)!)]));
  const items = itemsOf(value);
  if (items) return items.map(inner);
  if (value instanceof Integer) return value.typeName === "time.Duration" ? value.stringer!() : value.value;
  if (value instanceof Complex) throw new CallError("cannot marshal type: complex128");
  const text = value instanceof GoValue ? value.marshal?.() : undefined;
  if (typeof text === "string") return (value as GoValue).typeName === "time.Time" ? new Verbatim(text) : text;
  const fields = value instanceof Struct ? exportedFields(value) : [];
  return new OrderedMap(fields.map(([name, field]) => [name.toLowerCase(), inner(field)]));
}

export function toYamlPretty(value: Value): ByteString {
  const writable = toWritable(value, 0);
  return orEmpty(() => withoutFinalNewline(writePrettyYaml(writable)));
}
