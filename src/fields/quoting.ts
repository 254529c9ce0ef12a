import { readValue } from "./read.ts";
import { childOf, isMap, type Scalar } from "./value.ts";

// How a scalar is spelt so that Helm reads it as it was meant.

export type Quote = '"' | "'" | undefined;

/** What only a double-quoted scalar can hold, line feeds and tabs aside. */
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/;
const WORD = /^[A-Za-z][\w./-]*$/;
const RESERVED_WORD = /^(?:y|n|yes|no|on|off|true|false|null)$/i;

function readsAsItself(text: string): boolean {
  if (WORD.test(text)) return !RESERVED_WORD.test(text);
  // Unquoted, `<<` would merge as a key, and `---` or `...` would end the document.
  if (/^(?:<<|---|\.\.\.|[&*!])/.test(text)) return false;
  return childOf(readValue(`key: ${text}`).value, "key") === text;
}

const doubleQuoted = (text: string): string =>
  JSON.stringify(text.toWellFormed()).replace(
    new RegExp(UNPRINTABLE, "g"),
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** One line. `quote` is the style of the scalar that this one replaces. */
export function printScalar(value: Scalar, inFlow: boolean, quote?: Quote): string {
  if (typeof value !== "string") return String(value);
  if (quote === '"' || UNPRINTABLE.test(value) || /[\n\t]/.test(value)) return doubleQuoted(value);
  if (quote === "'") return `'${value.replaceAll("'", "''")}'`;
  const endsEarly = inFlow && /[,[\]{}:?]/.test(value);
  return !endsEarly && readsAsItself(value) ? value : doubleQuoted(value);
}

/** Multi-line text as a `|` block, unless that needs indicators which later edits nearby could upset. */
export function printLiteral(text: string): { header: string; lines: string[] } | undefined {
  if (!text.includes("\n") || UNPRINTABLE.test(text) || /^\s|\n[ \t]*\n$|\n[ \t]+$/.test(text)) return undefined;
  const endsInBreak = text.endsWith("\n");
  return { header: endsInBreak ? "|" : "|-", lines: (endsInBreak ? text.slice(0, -1) : text).split("\n") };
}

/** The key that this source text stands for: `on` is "true". */
export function readKey(source: string): string {
  if (source === "<<" || (WORD.test(source) && !RESERVED_WORD.test(source))) return source;
  const { value } = readValue(`${source}: 0`);
  return (isMap(value) ? value.keys().next().value : undefined) ?? source;
}

/** What a control expects. `any` is for a field whose default is null, and so tells nothing. */
export type Expectation = "text" | "number" | "any";

/** Templates print a number from here on as `1e+06`. */
const EXPONENT_FROM = 1e6;

/** Typed text becomes a number or a boolean only where that prints as it was typed: `1.10` and `0755` stay text. */
export function readTyped(text: string, expected: Expectation): Scalar {
  if (expected === "text") return text;
  if (expected === "any" && (text === "true" || text === "false")) return text === "true";
  const number = Number(text);
  const limit = expected === "any" ? EXPONENT_FROM : Number.MAX_SAFE_INTEGER;
  return String(number) === text && Math.abs(number) < limit ? number : text;
}
