import type { ByteString } from "../../../core/bytes.ts";
import { replaceRunes } from "../../gotemplate/fmt/unicode.ts";
import { fn, type FunctionTable } from "../../gotemplate/function.ts";
import { stringSlice } from "../../gotemplate/values.ts";
import { withMustTwins } from "../must.ts";
import { compilePattern } from "./pattern.ts";
import { parseReplacement, replaceMatches } from "./replacement.ts";
import { PatternError } from "./tree.ts";

function matchesLeniently(source: ByteString, text: ByteString): boolean {
  try {
    return compilePattern(source).test(text);
  } catch (error) {
    if (error instanceof PatternError) return false;
    throw error;
  }
}

const findAll = (source: ByteString, text: ByteString, limit: number): ByteString[] =>
  compilePattern(source)
    .findAll(text, limit)
    .map((match) => text.slice(match[0], match[1]));

/** An empty match at either end of the text makes no empty part. */
function split(source: ByteString, text: ByteString, limit: number): ByteString[] | null {
  const matches = compilePattern(source).findAll(text, limit);
  if (limit === 0) return null;
  if (text === "") return source === "" ? [] : [""];
  const parts: ByteString[] = [];
  let start = 0;
  for (const match of matches) {
    if (parts.length === limit - 1) break;
    if (match[1] !== 0) parts.push(text.slice(start, match[0]));
    if (match[0] === text.length) return parts;
    start = match[1]!;
  }
  parts.push(text.slice(start));
  return parts;
}

export const regexFunctions: FunctionTable = {
  regexMatch: fn(["string", "string"], matchesLeniently),
  mustRegexMatch: fn(["string", "string"], (source, text) => compilePattern(source).test(text)),
  regexQuoteMeta: fn(["string"], (text) => replaceRunes(text, /[\\.+*?()|[\]{}^$]/g, (_, special) => `\\${special}`)),
  ...withMustTwins({
    regexFind: fn(["string", "string"], (source, text) => findAll(source, text, 1)[0] ?? ""),
    regexFindAll: fn(["string", "string", "int"], (source, text, limit) => {
      const found = findAll(source, text, limit);
      return stringSlice(found.length > 0 ? found : null);
    }),
    regexReplaceAll: fn(["string", "string", "string"], (source, text, template) => {
      const pattern = compilePattern(source);
      return replaceMatches(pattern, text, parseReplacement(template, pattern));
    }),
    regexReplaceAllLiteral: fn(["string", "string", "string"], (source, text, replacement) =>
      replaceMatches(compilePattern(source), text, [replacement]),
    ),
    regexSplit: fn(["string", "string", "int"], (source, text, limit) => stringSlice(split(source, text, limit))),
  }),
};
