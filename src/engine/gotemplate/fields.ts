import type { ByteString } from "../../core/bytes.ts";
import type { TemplateFunction } from "./function.ts";
import { typeName } from "./reflect.ts";
import { CallError, Dict, GoValue, Struct, TypedMap, type Value } from "./values.ts";

export const methodOf = (receiver: Value, name: ByteString): TemplateFunction | undefined =>
  receiver instanceof GoValue ? receiver.method(name) : undefined;

/** `.name` of something that has no such method. */
export function fieldOf(receiver: Value, name: ByteString): Value {
  if (receiver instanceof Dict) return receiver.get(name) ?? null;
  if (receiver instanceof TypedMap) return receiver.dict.get(name) ?? receiver.zero;
  if (receiver === null) throw new CallError(`nil pointer evaluating .${name}: what comes before it is not set`);
  const field = receiver instanceof Struct && /^[A-Z]/.test(name) ? receiver.fields.get(name) : undefined;
  if (field === undefined) throw new CallError(`can't evaluate field ${name} in type ${typeName(receiver)}`);
  return field;
}
