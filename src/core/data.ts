import type { ByteString } from "./bytes.ts";

/** A parsed YAML, JSON or TOML tree. It is never changed, so it may be shared and cached by identity. */
export type Data = null | boolean | number | bigint | ByteString | readonly Data[] | DataMap;

export type DataMap = ReadonlyMap<ByteString, Data>;

export const isDataMap = (data: Data | undefined): data is DataMap => data instanceof Map;

export const isDataList = (data: Data | undefined): data is readonly Data[] => Array.isArray(data);

export function childData(data: Data | undefined, key: ByteString | number): Data | undefined {
  if (typeof key === "number") return isDataList(data) ? data[key] : undefined;
  return isDataMap(data) ? data.get(key) : undefined;
}

export const dataAt = (data: Data | undefined, keys: readonly (ByteString | number)[]): Data | undefined =>
  keys.reduce(childData, data);

/** By identity, so that an unchanged list can be kept in place of its copy. */
export const haveSameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, i) => Object.is(item, b[i]));
