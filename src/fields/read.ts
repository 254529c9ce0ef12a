import { LimitError, withBudget } from "../core/budget.ts";
import { decodeUtf8, encodeUtf8, type ByteString } from "../core/bytes.ts";
import { isDataList, isDataMap, type Data } from "../core/data.ts";
import { YamlError } from "../yaml/error.ts";
import { readYaml } from "../yaml/read.ts";
import { merge } from "./merge.ts";
import { EMPTY_MAP, isMap, type Value, type ValueMap } from "./value.ts";

export interface ReadError {
  message: string;
  line: number;
}

type Reading<T> = { value: T; error?: undefined } | { value?: undefined; error: ReadError };

function toValue(data: Data): Value {
  if (typeof data === "string") return decodeUtf8(data);
  if (isDataList(data)) return data.map(toValue);
  if (!isDataMap(data)) return typeof data === "bigint" ? Number(data) : data;
  const map = new Map<string, Value>();
  data.forEach((child, key) => map.set(decodeUtf8(key), toValue(child)));
  return map;
}

function readBytes(text: ByteString): Reading<Value> {
  try {
    return { value: toValue(withBudget(() => readYaml(text))) };
  } catch (error) {
    if (error instanceof YamlError) return { error: { message: error.problem, line: error.line } };
    if (error instanceof LimitError) return { error: { message: error.message, line: 1 } };
    throw error;
  }
}

/** One document, as Helm reads it. */
export const readValue = (text: string): Reading<Value> => readBytes(encodeUtf8(text));

function readDocuments(text: string): Reading<ValueMap> {
  let merged: Value | undefined;
  let before = "";
  for (const part of encodeUtf8(text).split(/^(?=---)/m)) {
    const { value, error } = readBytes(part);
    if (error || (value !== null && !isMap(value))) {
      const { message, line } = error ?? { message: "a values file must be a map of keys to values", line: 1 };
      return { error: { message, line: line + before.split("\n").length - 1 } };
    }
    merged = merge(merged, value ?? undefined);
    before += part;
  }
  return { value: isMap(merged) ? merged : EMPTY_MAP };
}

/** Enough for every layer, and for the texts before and after an edit. */
const REMEMBERED = 12;
const recent: { text: string; reading: Reading<ValueMap> }[] = [];

/** A whole values file, with its documents merged as Helm 4 merges them. */
export function readValuesFile(text: string): Reading<ValueMap> {
  const index = recent.findIndex((entry) => entry.text === text);
  const entry = (index < 0 ? undefined : recent.splice(index, 1)[0]) ?? { text, reading: readDocuments(text) };
  if (recent.unshift(entry) > REMEMBERED) recent.pop();
  return entry.reading;
}
