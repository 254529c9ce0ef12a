import type { Location } from "../../core/diagnostic.ts";
import { memoized } from "../../core/memoized.ts";
import type { Source } from "./host.ts";
import { Cursor } from "./syntax/cursor.ts";
import { tokenize } from "./syntax/lexer.ts";
import { hasJinja, readHeader, type Settings } from "./syntax/settings.ts";
import { parseStatements } from "./syntax/statements.ts";
import type { Tree } from "./syntax/tree.ts";

/** How a text is read: a file that Ansible renders, a variable's text, or a file that another one loads. */
export type Reading = "file" | "variable" | "loaded";

export interface Template extends Tree {
  source: Source;
  /** Those that it loads are read with these too. */
  settings: Partial<Settings> | undefined;
  /** A rendered text is topped up to this many line breaks at its end. */
  trailingNewlines: number;
}

const withLineFeeds = (text: string): string => text.replace(/\r\n?/g, "\n");

export function countTrailingNewlines(text: string): number {
  let count = 0;
  while (text[text.length - 1 - count] === "\n") count++;
  return count;
}

function parse(source: Source, reading: Reading, given: Template["settings"]): Template {
  if (reading !== "loaded" && !hasJinja(source.text, given)) {
    const body = [{ type: "text", at: 0, text: source.text } as const];
    return {
      source,
      settings: given,
      body,
      blocks: new Map(),
      requirements: [],
      shadowed: new Set(),
      trailingNewlines: 0,
    };
  }
  const whole = withLineFeeds(source.text);
  const { settings, start } = readHeader(reading === "loaded" ? "" : whole, given);
  const text = whole.endsWith("\n") && !settings.keep_trailing_newline ? whole.slice(0, -1) : whole;
  const tree = parseStatements(new Cursor(tokenize(text, start, settings, reading === "variable"), text));
  const trailingNewlines = countTrailingNewlines(source.text);
  return { ...tree, source, settings: start > 0 ? settings : given, trailingNewlines };
}

const parsed = memoized<Source, Record<string, Template>>(() => ({}));

/** Throws a `SyntaxFault`. */
export const templateOf = (source: Source, reading: Reading, given?: Template["settings"]): Template =>
  (parsed(source)[given ? reading + JSON.stringify(given) : reading] ??= parse(source, reading, given));

const lineStarts = memoized(({ text }: Source) => [
  0,
  ...Array.from(withLineFeeds(text).matchAll(/\n/g), ({ index }) => index + 1),
]);

export function locate(source: Source, at: number): Location {
  // YAML may have folded a variable's text, so only its start is known.
  if (source.path) return source.location;
  const starts = lineStarts(source);
  let low = 0;
  for (let high = starts.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (starts[middle]! <= at) low = middle;
    else high = middle;
  }
  return { ...source.location, line: (source.location.line ?? 1) + low, column: at - starts[low]! + 1 };
}
