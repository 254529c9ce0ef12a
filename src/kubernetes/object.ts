import { decodeUtf8 } from "../core/bytes.ts";
import { type Data, isDataList, isDataMap } from "../core/data.ts";

// A chart can print anything, so these readers give nothing where an object has an unexpected shape.

export const fieldAt = (data: Data | undefined, ...path: string[]): Data | undefined =>
  path.reduce((parent, key) => (isDataMap(parent) ? parent.get(key) : undefined), data);

export function textAt(data: Data | undefined, ...path: string[]): string {
  const field = fieldAt(data, ...path);
  return field === undefined || typeof field === "object" ? "" : decodeUtf8(String(field));
}

export function listAt(data: Data | undefined, ...path: string[]): readonly Data[] {
  const field = fieldAt(data, ...path);
  return isDataList(field) ? field : [];
}

export function keysAt(data: Data | undefined, ...path: string[]): string[] {
  const field = fieldAt(data, ...path);
  return isDataMap(field) ? [...field.keys()] : [];
}
