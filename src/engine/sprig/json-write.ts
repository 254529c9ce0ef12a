import { checkStringSize, spend, stepsLeft, stepsSince, visit } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { type Data, type DataMap, isDataList } from "../../core/data.ts";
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

function float(value: number): string {
  if (!Number.isFinite(value)) throw new CallError(`json: unsupported value: ${formatFloat(value, "g", -1)}`);
  return Object.is(value, -0) ? "-0" : String(value);
}

interface Written {
  text: ByteString;
  /** Reading the text would give equal data. An integer comes back as a float, and an invalid byte as U+FFFD. */
  readsBack: boolean;
  steps: number;
}

/** Templates return data as JSON: the same map in one wrapper after another, and all values after each edit. */
const keptMaps = new WeakMap<DataMap, Written>();
const DEEPEST_KEPT = 3;

class JsonWriter {
  readsBack = true;
  readonly #style: JsonStyle;

  constructor(style: JsonStyle) {
    this.#style = style;
  }

  write(data: Data, depth: number): ByteString {
    visit(depth);
    if (typeof data === "string") return this.#quote(data);
    if (typeof data === "number") return float(data);
    if (typeof data === "bigint") this.readsBack = false;
    if (typeof data !== "object" || data === null) return String(data);
    if (isDataList(data)) return this.#list(data, depth);
    const isKept = depth <= DEEPEST_KEPT && data.size > 1 && this.#style === "compact";
    return isKept ? this.#keptMap(data, depth) : this.#map(data, depth);
  }

  #quote(text: ByteString): ByteString {
    if (!NEEDS_CARE.test(text)) return `"${text}"`;
    const escaped = JSON.stringify(text);
    const valid = replaceInvalidUtf8(escaped, "\\ufffd");
    if (valid.length !== escaped.length) this.readsBack = false;
    const quoted = valid.replace(SEPARATOR, (separator) => (separator.endsWith("\xa8") ? "\\u2028" : "\\u2029"));
    return this.#style === "raw" ? quoted : quoted.replace(MARKUP, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  }

  #lineBreak(depth: number): string {
    return this.#style === "pretty" ? `\n${"  ".repeat(depth)}` : "";
  }

  #list(items: readonly Data[], depth: number): ByteString {
    if (items.length === 0) return "[]";
    const lineBreak = this.#lineBreak(depth + 1);
    let text = "";
    for (let i = 0; i < items.length; i++) {
      text += (i === 0 ? "[" : ",") + lineBreak + this.write(items[i]!, depth + 1);
      checkStringSize(text.length);
    }
    return `${text}${this.#lineBreak(depth)}]`;
  }

  #map(map: DataMap, depth: number): ByteString {
    if (map instanceof OrderedMap) this.readsBack = false;
    if (map.size === 0) return "{}";
    const keys = [...map.keys()];
    if (!(map instanceof OrderedMap)) keys.sort();
    const lineBreak = this.#lineBreak(depth + 1);
    const colon = lineBreak ? ": " : ":";
    let text = "";
    for (let i = 0; i < keys.length; i++) {
      const key = keys[i]!;
      text += (i === 0 ? "{" : ",") + lineBreak + this.#quote(key) + colon + this.write(map.get(key)!, depth + 1);
      checkStringSize(text.length);
    }
    return `${text}${this.#lineBreak(depth)}}`;
  }

  #keptMap(map: DataMap, depth: number): ByteString {
    let written = keptMaps.get(map);
    if (written) spend(written.steps);
    else {
      const writer = new JsonWriter(this.#style);
      const before = stepsLeft();
      const text = writer.#map(map, depth);
      keptMaps.set(map, (written = { text, readsBack: writer.readsBack, steps: stepsSince(before) }));
    }
    this.readsBack &&= written.readsBack;
    return written.text;
  }
}

/** Go's `json.Marshal`, with the data that reading the text would give, where that is known. Throws a `CallError`. */
export function marshal(value: Value, style: JsonStyle): { text: ByteString; readBack: Data | undefined } {
  const data = toJsonData(value);
  const writer = new JsonWriter(style);
  const text = writer.write(data, 0);
  return { text, readBack: writer.readsBack ? data : undefined };
}

export const writeJson = (value: Value, style: JsonStyle): ByteString => marshal(value, style).text;

/** For the functions that swallow errors. */
export function orEmpty(write: () => ByteString): ByteString {
  try {
    return write();
  } catch (error) {
    if (error instanceof CallError) return "";
    throw error;
  }
}
