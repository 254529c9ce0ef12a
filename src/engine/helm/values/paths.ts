import type { ByteString } from "../../../core/bytes.ts";
import { Dict, type Value } from "../../gotemplate/values.ts";

/** What a dotted path leads to. */
export function valueAt(values: Dict, path: ByteString): Value | undefined {
  let value: Value | undefined = values;
  for (const key of path.split(".")) value = value instanceof Dict ? value.get(key) : undefined;
  return value;
}

export function tableAt(values: Dict, path: ByteString): Dict | undefined {
  const value = valueAt(values, path);
  return value instanceof Dict ? value : undefined;
}
