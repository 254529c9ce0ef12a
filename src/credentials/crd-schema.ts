// The schema in a CRD describes fields and fills none, and is most of a large chart. So no search goes into it.
import type { ValuePath } from "../core/diagnostic.ts";
import { matchAt } from "../core/sticky.ts";

const SCHEMA_KEY = "openAPIV3Schema";

/** Whether the key with this index is a schema's, in a place that `apiextensions.k8s.io` gives it. */
export function isSchemaAt(path: ValuePath, index: number): boolean {
  if (path.at(index) !== SCHEMA_KEY) return false;
  const [holder, parent] = path.slice(0, index).slice(-2);
  return parent === "validation" ? holder === "spec" : parent === "schema" && typeof holder === "number";
}

export const isInSchema = (path: ValuePath): boolean => isSchemaAt(path, path.indexOf(SCHEMA_KEY));

/** The end of the last line of the entry whose key stands in `column`. A template's actions belong to it. */
export const endOfEntry = (text: string, from: number, column: number): number =>
  matchAt(new RegExp(`\\n {0,${column}}[^\\s#{]`, "g"), text, from)?.index ?? text.length;

/** From the first schema of a CRD to the end of its last. Only the names and columns of versions lie between them. */
export function spanOfSchemas(text: string): { start: number; end: number } | undefined {
  const [start, last] = [text.indexOf(` ${SCHEMA_KEY}:\n`), text.lastIndexOf(` ${SCHEMA_KEY}:\n`)];
  return start < 0 ? undefined : { start, end: endOfEntry(text, last, last - text.lastIndexOf("\n", last)) };
}
