import type { ByteString } from "../../../core/bytes.ts";
import { type Data, type DataMap, isDataList, isDataMap } from "../../../core/data.ts";
import type { Failure } from "../../../core/diagnostic.ts";
import { readYamlTyped, scalarText } from "../../../yaml/read.ts";
import { faultIn, lineOfKey, readingYaml, type Source } from "./source.ts";

/** Go decodes into what is there: maps merge, so do the items of lists, and a null leaves a scalar alone. */
function decodedOver(old: Data | undefined, data: Data): Data {
  if (isDataList(old) && isDataList(data)) return data.map((item, i) => decodedOver(old[i], item));
  if (!isDataMap(old) || !isDataMap(data)) return data === null && typeof old !== "object" ? (old ?? null) : data;
  return new Map([...old, ...Array.from(data, ([key, item]) => [key, decodedOver(old.get(key), item)] as const)]);
}

/** Reads a YAML map as Go fills a struct: names in any case, unknown ones ignored, any scalar where text is wanted. */
export class Fields {
  readonly source: Source;
  readonly #entries = new Map<string, Data>();
  readonly #path: string;

  constructor(source: Source, data: Data, path = "") {
    this.source = source;
    this.#path = path;
    if (data === null) return;
    if (!isDataMap(data)) throw this.#mismatch("", "a map");
    for (const key of [...data.keys()].sort()) this.#entries.set(key.toLowerCase(), data.get(key)!);
  }

  static read(source: Source): Fields {
    return new Fields(
      source,
      readingYaml(source, "chart", () => readYamlTyped(source.text)),
    );
  }

  /** Lays another file's fields over these. */
  extend(other: Fields): void {
    other.#entries.forEach((data, name) => this.#entries.set(name, decodedOver(this.#entries.get(name), data)));
  }

  text(name: string): ByteString {
    return this.#asText(this.#get(name), name);
  }

  flag(name: string): boolean {
    const data = this.#get(name) ?? false;
    if (typeof data !== "boolean") throw this.#mismatch(name, "true or false");
    return data;
  }

  list(name: string): readonly Data[] | null {
    const data = this.#get(name);
    if (data !== null && !isDataList(data)) throw this.#mismatch(name, "a list");
    return data;
  }

  texts(name: string): ByteString[] | null {
    return this.list(name)?.map((item, i) => this.#asText(item, `${name}[${i}]`)) ?? null;
  }

  textMap(name: string): DataMap | null {
    const data = this.#get(name);
    if (data === null) return null;
    if (!isDataMap(data)) throw this.#mismatch(name, "a map");
    return new Map(Array.from(data, ([key, item]) => [key, this.#asText(item, `${name}.${key}`)]));
  }

  records(name: string, { allowEmpty = false } = {}): Fields[] | null {
    const records = this.list(name)?.map((item, i) => {
      if (item === null && !allowEmpty) throw this.#mismatch(`${name}[${i}]`, "a map, and is empty");
      return new Fields(this.source, item, `${name}[${i}]`);
    });
    return records ?? null;
  }

  #get(name: string): Data {
    return this.#entries.get(name.toLowerCase()) ?? null;
  }

  #asText(data: Data, name: string): ByteString {
    if (data === null) return "";
    const text = scalarText(data);
    if (text === undefined) throw this.#mismatch(name, "text");
    return text;
  }

  #mismatch(name: string, expected: string): Failure {
    const path = [this.#path, name].filter(Boolean).join(".");
    const topKey = /^\w+/.exec(path)?.[0];
    const line = topKey ? lineOfKey(this.source, topKey) : undefined;
    return faultIn(this.source, "chart", `${path || "the file"} must be ${expected}`, line);
  }
}
