import { checkStringSize, visit } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { type Data, isDataList, isDataMap } from "../../core/data.ts";
import { replaceInvalidUtf8 } from "../../yaml/utf8.ts";
import { OrderedMap } from "../../yaml/write/layout.ts";
import { formatFloat } from "../gotemplate/fmt/float.ts";
import { CallError, type Value } from "../gotemplate/values.ts";
import { toJsonData } from "./json-data.ts";

/** `raw` leaves `<`, `>` and `&` as they are. */
type JsonStyle = "compact" | "pretty" | "raw";

const NEEDS_CARE = /[^ !#-%'-;=?-[\]-~]/;
const SEPARATOR = /\xe2\x80[\xa8\xa9]/g;
const MARKUP = /[<>&]/g;

function quote(text: ByteString, style: JsonStyle): ByteString {
  if (!NEEDS_CARE.test(text)) return `"${text}"`;
  const quoted = replaceInvalidUtf8(JSON.stringify(text), "\\ufffd").replace(SEPARATOR, (separator) =>
    separator.endsWith("\xa8") ? "\\u2028" : "\\u2029",
  );
  return style === "raw" ? quoted : quoted.replace(MARKUP, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
}

function float(value: number): string {
  if (!Number.isFinite(value)) throw new CallError(`json: unsupported value: ${formatFloat(value, "g", -1)}`);
  return Object.is(value, -0) ? "-0" : String(value);
}

/** Go's `json.Marshal`. Throws a `CallError`. */
export function writeJson(value: Value, style: JsonStyle): ByteString {
  const isPretty = style === "pretty";
  const colon = isPretty ? ": " : ":";
  let output = "";

  function write(data: Data, depth: number, lineBreak: string): void {
    visit(depth);
    const inner = isPretty ? `${lineBreak}  ` : "";
    if (typeof data === "string") output += quote(data, style);
    else if (typeof data === "number") output += float(data);
    else if (isDataList(data)) {
      for (let i = 0; i < data.length; i++) {
        output += (i === 0 ? "[" : ",") + inner;
        write(data[i]!, depth + 1, inner);
      }
      output += data.length === 0 ? "[]" : `${lineBreak}]`;
    } else if (isDataMap(data)) {
      const keys = [...data.keys()];
      if (!(data instanceof OrderedMap)) keys.sort();
      for (let i = 0; i < keys.length; i++) {
        output += (i === 0 ? "{" : ",") + inner + quote(keys[i]!, style) + colon;
        write(data.get(keys[i]!)!, depth + 1, inner);
      }
      output += keys.length === 0 ? "{}" : `${lineBreak}}`;
    } else output += String(data);
    checkStringSize(output.length);
  }

  write(toJsonData(value), 0, isPretty ? "\n" : "");
  return output;
}

/** For the functions that swallow errors. */
export function orEmpty(write: () => ByteString): ByteString {
  try {
    return write();
  } catch (error) {
    if (error instanceof CallError) return "";
    throw error;
  }
}
