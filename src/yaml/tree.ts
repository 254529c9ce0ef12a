import type { ByteString } from "../core/bytes.ts";
import { shortestFloat, yamlFloat } from "./numbers.ts";
import { MAX_INT64, type Scalar } from "./resolve.ts";

/** A document before it is made fit for JSON: keys may be any scalar, and floats need not be finite. */
export type Tree = Scalar | readonly Tree[] | TreeMap;

export type TreeMap = ReadonlyMap<Scalar, Tree>;

export const isTreeMap = (tree: Tree | undefined): tree is TreeMap => tree instanceof Map;

export const isScalar = (tree: Tree): tree is Scalar => tree === null || typeof tree !== "object";

/** The text that a key becomes, if Helm allows the key. */
export function keyText(key: Scalar): ByteString | undefined {
  if (key === null || (typeof key === "bigint" && key > MAX_INT64)) return undefined;
  return typeof key === "number" ? yamlFloat(key, 32) : String(key);
}

/** What a scalar becomes where Helm wants a string: `1.10` gives "1.1". Integers must be bigints. */
export function scalarText(data: Tree | undefined): ByteString | undefined {
  if (data === undefined || typeof data === "object") return undefined;
  return typeof data === "number" ? shortestFloat(data, 32) : String(data);
}

/** As the messages of Go's JSON decoder name it. */
export function jsonTypeName(tree: NonNullable<Tree>): "object" | "array" | "string" | "bool" | "number" {
  if (typeof tree === "object") return isTreeMap(tree) ? "object" : "array";
  return typeof tree === "string" ? "string" : typeof tree === "boolean" ? "bool" : "number";
}
