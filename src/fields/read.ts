import { LimitError, withBudget } from "../core/budget.ts";
import { decodeUtf8, encodeUtf8 } from "../core/bytes.ts";
import { isDataList, isDataMap, type Data, type DataMap } from "../core/data.ts";
import { Failure } from "../core/diagnostic.ts";
import { readVariablesData } from "../engine/ansible/variables-file.ts";
import type { Conventions, ManifestsReading } from "../engine/conventions.ts";
import type { HelmVersion } from "../engine/dialect.ts";
import { BEHAVIOURS } from "../engine/helm/behaviours.ts";
import { readingYaml, type Source } from "../engine/helm/chart/source.ts";
import { readValuesFile as readAsHelm } from "../engine/helm/values/read.ts";
import type { Resource } from "../engine/plain/resources.ts";
import { sectionsIn } from "../engine/plain/sections.ts";
import { readYaml } from "../yaml/read.ts";
import { childOf, isList, isMap, type Value, type ValueMap } from "./value.ts";

// The engine's reader is the judge of what a text means.

export interface ReadError {
  message: string;
  line: number;
}

type Outcome<T> = { value: T; error?: undefined } | { value?: undefined; error: ReadError };

function toMap(data: DataMap, previous?: Value): ValueMap {
  const map = new Map<string, Value>();
  const previousKeys = isMap(previous) ? [...previous.keys()] : [];
  let isSame = previousKeys.length === data.size;
  data.forEach((child, bytes) => {
    const key = decodeUtf8(bytes);
    const old = childOf(previous, key);
    const value = toValue(child, old);
    isSame &&= value === old && previousKeys[map.size] === key;
    map.set(key, value);
  });
  return isSame && isMap(previous) ? previous : map;
}

/** Whatever equals its part of `previous` is that very object, so that comparing the two costs next to nothing. */
function toValue(data: Data, previous?: Value): Value {
  if (typeof data === "string") return decodeUtf8(data);
  if (isDataMap(data)) return toMap(data, previous);
  if (isDataList(data)) {
    const list = data.map((item, index) => toValue(item, childOf(previous, index)));
    const isSame =
      isList(previous) && previous.length === list.length && list.every((item, index) => item === previous[index]);
    return isSame ? previous : list;
  }
  return typeof data === "bigint" ? Number(data) : data;
}

function attempt<T>(text: string, read: (source: Source) => T): Outcome<T> {
  try {
    return { value: withBudget(() => read({ file: "", text: encodeUtf8(text) })) };
  } catch (error) {
    if (!(error instanceof Failure || error instanceof LimitError)) throw error;
    const line = error instanceof Failure ? error.diagnostics[0]?.location?.line : undefined;
    return { error: { message: error.message, line: line ?? 1 } };
  }
}

/** One document, of any kind. */
export const readValue = (text: string): Outcome<Value> =>
  attempt(text, (source) => toValue(readingYaml(source, "values", () => readYaml(source.text))));

/** Who reads a layer's text. */
export type Reading = HelmVersion | Exclude<Conventions["reading"], "helm">;

export const readingOf = ({ reading }: Conventions, helmVersion: HelmVersion): Reading =>
  reading === "helm" ? helmVersion : reading;

function dataIn(source: Source, reading: Exclude<Reading, ManifestsReading>): DataMap {
  return reading === "ansible" ? readVariablesData(source) : readAsHelm(source, BEHAVIOURS[reading]);
}

/** Manifests can be far larger than values, so an unchanged one is not even walked. */
const converted = new WeakMap<DataMap, ValueMap>();

function valuesOf(source: Source, reading: Reading, previous: Value | undefined): ValueMap {
  if (typeof reading !== "object") return toMap(dataIn(source, reading), previous);
  const values = new Map<string, Value>();
  for (const [key, { data }] of sectionsIn(source, reading)) {
    if (!converted.has(data)) converted.set(data, toMap(data, childOf(previous, key)));
    values.set(key, converted.get(data)!);
  }
  return values;
}

/** Undefined if the text cannot be read. */
export const readSections = (text: string, reading: ManifestsReading): Map<string, Resource> | undefined =>
  attempt(text, (source) => sectionsIn(source, reading)).value;

/** Enough for every layer, and for the texts before and after an edit. */
const REMEMBERED = 12;
const recent: { text: string; reading: Reading; outcome: Outcome<ValueMap> }[] = [];

/** The text of the nearest length is likeliest to be this one before an edit. */
function likeliestBefore({ length }: string): ValueMap | undefined {
  const distance = ({ text }: { text: string }) => Math.abs(text.length - length);
  return recent.filter(({ outcome }) => outcome.value).sort((a, b) => distance(a) - distance(b))[0]?.outcome.value;
}

/** A whole values file, of which Helm 4 merges the documents and Helm 3 reads the first. */
export function readValuesFile(text: string, reading: Reading = 4): Outcome<ValueMap> {
  const index = recent.findIndex((entry) => entry.text === text && entry.reading === reading);
  const known = index < 0 ? undefined : recent.splice(index, 1)[0]!.outcome;
  const outcome = known ?? attempt(text, (source) => valuesOf(source, reading, likeliestBefore(text)));
  // The caller's own string is kept, since comparing a string with itself costs nothing.
  if (recent.unshift({ text, reading, outcome }) > REMEMBERED) recent.pop();
  return outcome;
}
