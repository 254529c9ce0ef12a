import { childOf, isCollection, isList, type Scalar, type Value, type ValueList } from "../value.ts";

// Authors' files are read for hints: a setting of the wrong type counts as absent.

export function textIn(map: Value | undefined, key: string): string | undefined {
  const value = childOf(map, key);
  return (typeof value === "string" && value.trim()) || undefined;
}

export function numberIn(map: Value | undefined, key: string): number | undefined {
  const value = childOf(map, key);
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

export function listIn(map: Value | undefined, key: string): ValueList {
  const value = childOf(map, key);
  return isList(value) ? value : [];
}

export const isScalar = (value: Value | undefined): value is Scalar => value !== undefined && !isCollection(value);
