import { LimitError, withBudget } from "../core/budget.ts";
import { decodeUtf8, encodeUtf8 } from "../core/bytes.ts";
import { isDataList, isDataMap, type Data, type DataMap } from "../core/data.ts";
import { Failure } from "../core/diagnostic.ts";
import { BEHAVIOURS } from "../engine/helm/behaviours.ts";
import { readingYaml, type Source } from "../engine/helm/chart/source.ts";
import { readValuesFile as readAsHelm } from "../engine/helm/values/read.ts";
import { readYaml } from "../yaml/read.ts";
import type { Value, ValueMap } from "./value.ts";

// The engine's reader is the judge of what a text means.

export interface ReadError {
  message: string;
  line: number;
}

type Reading<T> = { value: T; error?: undefined } | { value?: undefined; error: ReadError };

function toMap(data: DataMap): ValueMap {
  const map = new Map<string, Value>();
  data.forEach((child, key) => map.set(decodeUtf8(key), toValue(child)));
  return map;
}

function toValue(data: Data): Value {
  if (typeof data === "string") return decodeUtf8(data);
  if (isDataList(data)) return data.map(toValue);
  if (isDataMap(data)) return toMap(data);
  return typeof data === "bigint" ? Number(data) : data;
}

function attempt<T>(text: string, read: (source: Source) => T): Reading<T> {
  try {
    return { value: withBudget(() => read({ file: "", text: encodeUtf8(text) })) };
  } catch (error) {
    if (!(error instanceof Failure || error instanceof LimitError)) throw error;
    const line = error instanceof Failure ? error.diagnostics[0]?.location?.line : undefined;
    return { error: { message: error.message, line: line ?? 1 } };
  }
}

/** One document, of any kind. */
export const readValue = (text: string): Reading<Value> =>
  attempt(text, (source) => toValue(readingYaml(source, "values", () => readYaml(source.text))));

/** Enough for every layer, and for the texts before and after an edit. */
const REMEMBERED = 12;
const recent: { text: string; reading: Reading<ValueMap> }[] = [];

/** A whole values file, with its documents merged as Helm 4 merges them. */
export function readValuesFile(text: string): Reading<ValueMap> {
  const index = recent.findIndex((entry) => entry.text === text);
  const known = index < 0 ? undefined : recent.splice(index, 1)[0];
  const entry = known ?? { text, reading: attempt(text, (source) => toMap(readAsHelm(source, BEHAVIOURS[4]))) };
  if (recent.unshift(entry) > REMEMBERED) recent.pop();
  return entry.reading;
}
