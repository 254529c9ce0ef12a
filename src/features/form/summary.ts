import { counted } from "../../core/wording.ts";
import { isCollection, isList, sizeOf, type Value } from "../../fields/value.ts";

const MAX_LENGTH = 200;

/** A value in a few words. */
export function summary(value: Value): string {
  if (!isCollection(value)) return value === "" ? "empty" : String(value).slice(0, MAX_LENGTH);
  const size = sizeOf(value);
  return size === 0 ? "empty" : counted(size, isList(value) ? "item" : "key");
}
