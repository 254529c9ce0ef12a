import { printLiteral, printScalar, type Quote } from "./quoting.ts";
import { isCollection, isList, isMap, sizeOf, type Value, type ValueList, type ValueMap } from "./value.ts";

export const isJson = (text: string): boolean => /^\s*\{\s*"/.test(text);

/** The habits of a file, which new text follows. */
export interface Layout {
  newline: string;
  mapIndent: number;
  listIndent: number;
  /** Whether multi-line text may be a `|` block. */
  literals: boolean;
  /** Of all new text between brackets, so that a file of JSON stays JSON. */
  quote: Quote;
}

/** A value after its `key:` or `-`: the rest of that line, and further lines indented relative to it. */
export interface Printed {
  head: string;
  body: string[];
}

const ITEM_INDENT = "- ".length;

export function layoutOf(text: string): Layout {
  const mapIndent = /^[^\s#-].*:\r?\n(?:[ \t]*(?:#.*)?\r?\n)*( +)[^\s#-]/m.exec(text)?.[1]?.length ?? 2;
  const list = /^( *)[^\s#-].*:\r?\n\1( *)- /m.exec(text);
  return {
    newline: text[text.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n",
    mapIndent,
    listIndent: list?.[2]?.length ?? mapIndent,
    literals: true,
    quote: isJson(text) ? '"' : undefined,
  };
}

export function indented(lines: readonly string[], width: number): string[] {
  const margin = " ".repeat(width);
  return lines.map((line) => line && margin + line);
}

export function printFlow(value: Value, quote?: Quote): string {
  if (isList(value)) return `[${value.map((item) => printFlow(item, quote)).join(", ")}]`;
  if (isMap(value)) return `{${[...value].map(([key, child]) => printFlowEntry(key, child, quote)).join(", ")}}`;
  return printScalar(value, true, quote);
}

export const printFlowEntry = (key: string | undefined, value: Value, quote: Quote): string =>
  (key === undefined ? "" : `${printScalar(key, true, quote)}: `) + printFlow(value, quote);

export function printValue(value: Value, isItem: boolean, layout: Layout): Printed {
  const indent = isItem ? ITEM_INDENT : isList(value) ? layout.listIndent : layout.mapIndent;
  if (isCollection(value)) {
    if (sizeOf(value) === 0) return { head: printFlow(value), body: [] };
    return { head: "", body: indented(printCollection(value, layout), indent) };
  }
  const literal = layout.literals && typeof value === "string" ? printLiteral(value) : undefined;
  if (literal) return { head: literal.header, body: indented(literal.lines, indent) };
  return { head: printScalar(value, false), body: [] };
}

/** Starts a collection on the line of its item's dash. */
export const compact = (printed: Printed): Printed =>
  printed.head === "" ? { head: printed.body[0]?.slice(ITEM_INDENT) ?? "", body: printed.body.slice(1) } : printed;

/** The lines of a map's entry or, without a key, of a list's item. */
export function printEntry(key: string | undefined, value: Value, layout: Layout): string[] {
  const printed = printValue(value, key === undefined, layout);
  const { head, body } = key === undefined ? compact(printed) : printed;
  return [(key === undefined ? "-" : `${printScalar(key, false)}:`) + (head && ` ${head}`), ...body];
}

const printCollection = (value: ValueList | ValueMap, layout: Layout): string[] =>
  isList(value)
    ? value.flatMap((item) => printEntry(undefined, item, layout))
    : [...value].flatMap(([key, child]) => printEntry(key, child, layout));

/** A document that holds just this value. */
export function printDocument(value: Value, layout = layoutOf("")): string {
  const { head, body } = printValue(value, true, layout);
  return (head === "" ? body.map((line) => line.slice(ITEM_INDENT)) : [head, ...body]).join(layout.newline);
}
