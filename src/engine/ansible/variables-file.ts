import { LimitError, visit, withBudget } from "../../core/budget.ts";
import { decodeUtf8, encodeUtf8 } from "../../core/bytes.ts";
import { BoundedCache } from "../../core/cache.ts";
import type { Data, DataMap } from "../../core/data.ts";
import { YamlError } from "../../yaml/error.ts";
import { faultIn, readingYaml, type Source } from "../helm/chart/source.ts";
import { str } from "../jinja/printing.ts";
import { hasJinja } from "../jinja/syntax/settings.ts";
import { PythonObject } from "../jinja/values.ts";
import { foreignLineIn, NOT_UTF8 } from "./encoding.ts";
import type { YamlNode } from "./pyyaml/node.ts";
import { readYamlNode } from "./pyyaml/read.ts";

export const isEncrypted = (text: string): boolean => text.startsWith("$ANSIBLE_VAULT;");

/** Throws a `Failure`. */
export function readVariables(source: Source): YamlNode & { kind: "map" } {
  if (isEncrypted(source.text))
    throw faultIn(
      source,
      "values",
      "this file is encrypted with Ansible Vault: give what `ansible-vault view` prints",
      1,
    );
  const foreignLine = foreignLineIn(source.text);
  if (foreignLine) throw faultIn(source, "values", NOT_UTF8, foreignLine);
  const root = readingYaml(source, "values", () => readYamlNode(decodeUtf8(source.text)));
  if (root.kind === "map") return root;
  if (root.kind === "scalar" && root.value === null) return { kind: "map", entries: [] };
  const found = root.kind === "list" ? "a list" : "a single value (is a colon, or the space after it, missing?)";
  throw faultIn(
    source,
    "values",
    `variables must be a map of keys, and this is ${found}`,
    root.kind === "list" ? 1 : root.line,
  );
}

function dataOf(node: YamlNode, depth: number): Data {
  visit(depth);
  if (node.kind === "list") return node.items.map((item) => dataOf(item, depth + 1));
  if (node.kind === "map")
    return new Map(node.entries.map((entry) => [encodeUtf8(str(entry.key)), dataOf(entry.node, depth + 1)]));
  const { value, isUnsafe } = node;
  // An edit copies a whole variable through JavaScript's numbers, which would turn the 1.0 beside it into 1.
  const isInexact = typeof value === "bigint" ? !Number.isSafeInteger(Number(value)) : Number.isInteger(value);
  if (isInexact && depth > 1) return `{{ ${str(value)} }}`;
  if (typeof value !== "string" && !(value instanceof PythonObject)) return value as Data;
  // Data has no tags, so a copy of an `!unsafe` text needs another way to stay as it is.
  const text = str(value);
  return encodeUtf8(isUnsafe && hasJinja(text) ? `{% raw %}${text}{% endraw %}` : text);
}

/** The variables as they are written, for a form. Throws a `Failure`. */
export const readVariablesData = (source: Source): DataMap => dataOf(readVariables(source), 0) as DataMap;

const CACHED_CHARACTERS = 2_000_000;
const roots = new BoundedCache<string, YamlNode>(CACHED_CHARACTERS, (_, text) => text.length + 1000);

/** Undefined if the text lacks the variable, or cannot be read. */
export function variableIn(text: string, name: string): YamlNode | undefined {
  try {
    const root =
      roots.get(text) ??
      roots.set(
        text,
        withBudget(() => readYamlNode(text)),
      );
    return root.kind === "map" ? root.entries.find(({ key }) => str(key) === name)?.node : undefined;
  } catch (error) {
    if (error instanceof YamlError || error instanceof LimitError) return undefined;
    throw error;
  }
}
