import { encodeUtf8 } from "../../../core/bytes.ts";
import { type Builtins, builtin } from "../builtin.ts";
import { PythonError } from "../errors.ts";
import { indentOf, writeJson } from "../json.ts";
import { pairsOf } from "../methods/collections.ts";
import { joined, repr, str } from "../printing.ts";
import { rewrite, split } from "../strings.ts";
import { isUndefined } from "../tests.ts";
import { defined, Dict, isTruthy, itemsOf, iterate, typeName, type Value } from "../values.ts";
import { onText } from "./text.ts";

const ENTITIES = new Map(Object.entries({ "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&#34;", "'": "&#39;" }));
const NAMED = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: "\xa0", copy: "©" }));

const escapeHtml = (text: string): string => rewrite(text, /[&<>"']/g, (found) => ENTITIES.get(found)!);

function unescapeEntity(entity: string): string {
  const name = entity.slice(1, -1);
  const code = name.startsWith("#") ? Number(`0${name.slice(1)}`) : NaN;
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : (NAMED.get(name) ?? entity);
}

function without(text: string, open: string, close: string): string {
  const kept: string[] = [];
  let at = 0;
  for (
    let start, end;
    (start = text.indexOf(open, at)) !== -1 && (end = text.indexOf(close, start)) !== -1;
    at = end + close.length
  )
    kept.push(text.slice(at, start));
  return joined([...kept, text.slice(at)]);
}

const percentEncoded = (value: Value, unsafe: RegExp): string =>
  rewrite(
    encodeUtf8(str(value)),
    unsafe,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`,
  );

function queryPair(pair: Value): string {
  const parts = iterate(pair);
  if (parts.length !== 2) throw new PythonError("expected pairs of a key and a value");
  return parts.map((part) => percentEncoded(part, /[^\w.~ -]/g).replaceAll(" ", "+")).join("=");
}

export const WEB_FILTERS: Builtins = {
  escape: onText(escapeHtml),
  e: onText(escapeHtml),
  forceescape: onText(escapeHtml),
  safe: onText((text) => text),
  striptags: onText((text) =>
    rewrite(split(without(without(text, "<!--", "-->"), "<", ">"), null).join(" "), /&#?\w{1,8};/g, unescapeEntity),
  ),
  urlencode: builtin("value", (value) => {
    const pairs = typeof value === "string" ? undefined : value instanceof Dict ? pairsOf(value) : itemsOf(value);
    return pairs ? joined(pairs.map(queryPair), "&") : percentEncoded(value, /[^\w.~/-]/g);
  }),
  xmlattr: builtin("d, autospace?", (value, hasSpace = true) => {
    if (!(value instanceof Dict)) throw new PythonError(`expected a dict, got '${typeName(value)}'`);
    const attributes = value
      .entries()
      .filter(([, item]) => item !== null && !isUndefined(defined(item)))
      .map(([key, item]) => {
        if (typeof key !== "string" || /[\s/>=]/.test(key))
          throw new PythonError(`Invalid attribute name: ${repr(key)}`);
        return ` ${escapeHtml(key)}="${escapeHtml(str(item))}"`;
      });
    return joined(attributes).slice(isTruthy(hasSpace) ? 0 : 1);
  }),
  tojson: builtin("value, indent?", (value, indent = null) =>
    writeJson(value, { indent: indentOf(indent), sortsKeys: true, isForHtml: true }),
  ),
};
