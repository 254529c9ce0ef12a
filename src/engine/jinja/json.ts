import { spend, visit } from "../../core/budget.ts";
import { sorted } from "./comparing.ts";
import { PythonError } from "./errors.ts";
import { floatText, intText, joined } from "./printing.ts";
import { repeat } from "./strings.ts";
import { asIndex, defined, Dict, itemsOf, PythonObject, sequenceOf, typeName, type Value } from "./values.ts";

interface JsonOptions {
  indent?: string;
  sortsKeys?: boolean;
  keepsUnicode?: boolean;
  separators?: readonly string[];
  /** As Jinja's own `tojson`: it takes only JSON's types, and sorts keys before they become text. */
  isForHtml?: boolean;
}

function literal(value: Value): string | undefined {
  if (typeof value === "bigint") return intText(value);
  if (typeof value === "number" && Number.isFinite(value)) return floatText(value);
  return value === null || typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
}

function keyText(key: Value): string {
  const text = typeof key === "string" ? key : literal(key);
  if (text === undefined) throw new PythonError(`a ${typeName(key)} cannot be a key in JSON`);
  return text;
}

/** Python's `indent` argument: a text, a number of spaces, or None. */
export const indentOf = (indent: Value): string | undefined =>
  indent === null ? undefined : typeof indent === "string" ? indent : repeat(" ", asIndex(indent));

/** As Python writes JSON. */
export function writeJson(root: Value, options: JsonOptions): string {
  const { indent, sortsKeys, keepsUnicode, separators, isForHtml } = options;
  const [comma, colon] = separators ?? [indent === undefined ? ", " : ",", ": "];
  const newLine = (depth: number) => (indent === undefined ? "" : `\n${repeat(indent, depth)}`);
  const enclosed = (brackets: string, parts: string[], depth: number) =>
    parts.length === 0
      ? brackets
      : brackets[0] + newLine(depth + 1) + joined(parts, comma + newLine(depth + 1)) + newLine(depth) + brackets[1];

  function quoted(text: string): string {
    spend(text.length >> 2);
    const json = JSON.stringify(text);
    return keepsUnicode
      ? json
      : json.replace(
          isForHtml ? /[^ -~]|[<>&']/g : /[^ -~]/g,
          (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
        );
  }

  function write(value: Value, depth: number): string {
    visit(depth);
    if (typeof value === "string") return quoted(value);
    const spelling = value instanceof PythonObject && !isForHtml ? value.json() : undefined;
    if (spelling !== undefined) return quoted(spelling);
    if (value instanceof Dict) {
      const entries = isForHtml
        ? value.entries()
        : [...new Map(value.entries().map(([key, item]) => [keyText(key), item]))];
      const ordered = sortsKeys ? sorted(entries, ([key]) => key) : entries;
      return enclosed(
        "{}",
        ordered.map(([key, item]) => quoted(keyText(key)) + colon + write(item, depth + 1)),
        depth,
      );
    }
    const items = isForHtml ? sequenceOf(defined(value)) : itemsOf(value);
    const text = items
      ? enclosed(
          "[]",
          items.map((item) => write(item, depth + 1)),
          depth,
        )
      : literal(value);
    if (text === undefined) throw new PythonError(`cannot write a ${typeName(value)} as JSON`);
    return text;
  }

  return write(root, 0);
}
