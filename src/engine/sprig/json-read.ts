import { checkDocumentSize, exceeded, LIMITS, spend, STEPS_PER_MAP } from "../../core/budget.ts";
import { type ByteString, encodeUtf8 } from "../../core/bytes.ts";
import type { Data } from "../../core/data.ts";
import { replaceInvalidUtf8 } from "../../yaml/utf8.ts";
import { JsonChecker, type JsonError } from "./json-syntax.ts";

export { JsonError } from "./json-syntax.ts";

type Parsed = null | boolean | number | string | Parsed[] | { [key: string]: Parsed };

const ESCAPE = /\\\\|\\ud[89ab][\da-f]{2}\\ud[c-f][\da-f]{2}|\\u(?!00[0-7])[\da-f]{4}/gi;

/** The platform's parser passes bytes through, so escapes beyond ASCII are spelled as bytes first. */
function withByteEscapes(text: ByteString): ByteString {
  if (!text.includes("\\u")) return text;
  return text.replace(ESCAPE, (escape) =>
    escape[1] !== "u" || escape.includes("U") ? escape : encodeUtf8(JSON.parse(`"${escape}"`) as string),
  );
}

function check(text: ByteString): JsonChecker {
  spend(text.length);
  const checker = new JsonChecker(text, 0);
  checker.skipValue();
  checker.expectEnd();
  return checker;
}

/** Go carries on past a number that is too large, with null in its place, and reports it at the end. */
export function readJsonLeniently(text: ByteString): { data: Data; overflow: JsonError | undefined } {
  checkDocumentSize(text.length);
  // A later duplicate of its key can hide such a number from the walk.
  let mayOverflow = /\d[eE]\+?\d{3,}\s*[,\]}]/.test(text);
  const toData = (parsed: Parsed, depth: number): Data => {
    if (typeof parsed === "number" && !Number.isFinite(parsed)) {
      mayOverflow = true;
      return null;
    }
    if (typeof parsed !== "object" || parsed === null) return parsed;
    if (depth >= LIMITS.nesting) throw exceeded("the nesting of a JSON document", LIMITS.nesting, "levels");
    if (Array.isArray(parsed)) {
      spend(parsed.length + 2);
      return parsed.map((item) => toData(item, depth + 1));
    }
    const map = new Map<ByteString, Data>();
    for (const key in parsed) map.set(key, toData(parsed[key]!, depth + 1));
    spend(map.size * 4 + STEPS_PER_MAP);
    return map;
  };

  let parsed: Parsed;
  try {
    parsed = JSON.parse(withByteEscapes(replaceInvalidUtf8(text))) as Parsed;
  } catch (error) {
    check(text);
    throw error;
  }
  const data = toData(parsed, 0);
  return { data, overflow: mayOverflow ? check(text).overflow : undefined };
}

/** As Go's `json.Unmarshal` into an interface. Throws a `JsonError`. */
export function readJson(text: ByteString): Data {
  const { data, overflow } = readJsonLeniently(text);
  if (overflow) throw overflow;
  return data;
}

/** One value, with any blanks before it. What follows `end` is not looked at. */
export function readJsonPrefix(text: ByteString, start: number): { data: Data; end: number } {
  const checker = new JsonChecker(text, start);
  checker.skipValue();
  if (checker.overflow) throw checker.overflow;
  return { data: readJson(text.slice(start, checker.pos)), end: checker.pos };
}
