import { checkStringSize, spend } from "../../core/budget.ts";
import type { ByteString } from "../../core/bytes.ts";
import { fromRune, runeAt, runeWidth, toRunes } from "../../core/runes.ts";
import { trimSpace } from "../../core/space.ts";
import { formatValue } from "../gotemplate/fmt/format.ts";
import { quote } from "../gotemplate/fmt/quote.ts";
import { fn, type FunctionTable, variadic } from "../gotemplate/function.ts";
import { CallError, Dict, type List, stringMap, stringSlice, type Value } from "../gotemplate/values.ts";
import { characterBefore, spendOnCharacters } from "./characters.ts";
import { textsOf, toText } from "./conversions.ts";
import { join, replaceAll, spendOnSearch, split } from "./splitting.ts";

function trimWhere(text: ByteString, isCut: (rune: number) => boolean): ByteString {
  let start = 0;
  let end = text.length;
  while (start < end && isCut(runeAt(text, start))) start += runeWidth(text, start);
  while (end > start && isCut(runeAt(text, characterBefore(text, end)))) end = characterBefore(text, end);
  spend(text.length - (end - start));
  return text.slice(start, end);
}

function trimAll(cutset: ByteString, text: ByteString): ByteString {
  spendOnCharacters(cutset);
  const runes = new Set(toRunes(cutset));
  return trimWhere(text, (rune) => runes.has(rune));
}

function repeat(count: number, text: ByteString): ByteString {
  if (count < 0) throw new CallError("strings: negative Repeat count");
  checkStringSize(count * text.length);
  return text && text.repeat(count);
}

function indent(spaces: number, text: ByteString): ByteString {
  const margin = repeat(spaces, " ");
  return margin + replaceAll(text, "\n", `\n${margin}`);
}

function substring(start: number, end: number, text: ByteString): ByteString {
  const from = Math.max(start, 0);
  const to = start >= 0 && (end < 0 || end > text.length) ? text.length : end;
  if (from > to || to > text.length) {
    throw new CallError(`runtime error: slice bounds out of range [${from}:${to}] with length ${text.length}`);
  }
  return text.slice(from, to);
}

/** Sprig reads each byte as a Latin-1 character here, and so garbles any other text that has a space. */
function removeSpaces(text: ByteString): ByteString {
  spendOnCharacters(text);
  const kept = text.replace(/[\t-\r \x85\xa0]+/g, "");
  return kept === text ? text : kept.replace(/[\x80-\xff]/g, (byte) => fromRune(byte.charCodeAt(0)));
}

function contains(part: ByteString, text: ByteString): boolean {
  spendOnSearch(text, part);
  return text.includes(part);
}

function splitAtMost(separator: ByteString, count: number, text: ByteString): ByteString[] {
  if (count === 0) return [];
  const parts = split(text, separator);
  if (count > 0 && count < parts.length) parts.push(parts.splice(count - 1).join(separator));
  return parts;
}

const ENTRY_COST = 16;

function numbered(parts: readonly ByteString[]): Value {
  spend(parts.length * ENTRY_COST);
  return stringMap(new Dict(new Map(parts.map((part, i) => [`_${i}`, part]))));
}

/** Nil arguments are left out. */
function spaced(values: List, show: (value: Value) => ByteString): ByteString {
  let text: ByteString | undefined;
  for (let i = 0; i < values.length; i++) {
    if (values[i] === null) continue;
    text = text === undefined ? show(values[i]!) : `${text} ${show(values[i]!)}`;
    checkStringSize(text.length);
  }
  return text ?? "";
}

const doubleQuoted = (value: Value): ByteString => quote(toText(value));

export const stringFunctions: FunctionTable = {
  hello: fn([], () => "Hello!"),
  trim: fn(["string"], trimSpace),
  trimAll: fn(["string", "string"], trimAll),
  trimall: fn(["string", "string"], trimAll),
  trimPrefix: fn(["string", "string"], (prefix, text) => (text.startsWith(prefix) ? text.slice(prefix.length) : text)),
  trimSuffix: fn(["string", "string"], (suffix, text) =>
    text.endsWith(suffix) ? text.slice(0, text.length - suffix.length) : text,
  ),
  trunc: fn(["int", "string"], (count, text) => (count < 0 ? text.slice(count) : text.slice(0, count))),
  substr: fn(["int", "int", "string"], substring),
  repeat: fn(["int", "string"], repeat),
  nospace: fn(["string"], removeSpaces),
  contains: fn(["string", "string"], contains),
  hasPrefix: fn(["string", "string"], (prefix, text) => text.startsWith(prefix)),
  hasSuffix: fn(["string", "string"], (suffix, text) => text.endsWith(suffix)),
  quote: variadic([], "any", (values) => spaced(values, doubleQuoted)),
  squote: variadic([], "any", (values) => spaced(values, (value) => `'${formatValue(value)}'`)),
  cat: variadic([], "any", (values) => spaced(values, formatValue)),
  indent: fn(["int", "string"], indent),
  nindent: fn(["int", "string"], (spaces, text) => `\n${indent(spaces, text)}`),
  replace: fn(["string", "string", "string"], (old, replacement, text) => replaceAll(text, old, replacement)),
  plural: fn(["string", "string", "int"], (one, many, count) => (count === 1 ? one : many)),
  join: fn(["string", "any"], (separator, list) => join(textsOf(list), separator)),
  split: fn(["string", "string"], (separator, text) => numbered(split(text, separator))),
  splitn: fn(["string", "int", "string"], (separator, count, text) => numbered(splitAtMost(separator, count, text))),
  splitList: fn(["string", "string"], (separator, text) => stringSlice(split(text, separator))),
};
