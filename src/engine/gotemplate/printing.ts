import type { ByteString } from "../../core/bytes.ts";
import { sprint, sprintf, sprintln } from "./fmt/format.ts";
import { escapeQuery } from "./fmt/percent.ts";
import { isPrintable, replaceRunes } from "./fmt/unicode.ts";
import { type FunctionTable, type TemplateFunction, variadic } from "./function.ts";

const HTML_ESCAPES: Readonly<Record<ByteString, ByteString>> = {
  "\0": "\xef\xbf\xbd",
  '"': "&#34;",
  "'": "&#39;",
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
};

const escapeHtml = (text: ByteString): ByteString =>
  replaceRunes(text, /[\0"'&<>]/g, (_, source) => HTML_ESCAPES[source]!);

const escapeJavaScript = (text: ByteString): ByteString =>
  replaceRunes(text, /[\0-\x1f\\'"<>&=\x80-\xff]/g, (rune, source) => {
    if ("\\'\"".includes(source)) return `\\${source}`;
    return rune >= 0x80 && isPrintable(rune) ? source : `\\u${rune.toString(16).toUpperCase().padStart(4, "0")}`;
  });

const escaper = (escape: (text: ByteString) => ByteString): TemplateFunction =>
  variadic([], "any", (args) => escape(sprint(args.map((arg) => arg ?? "<no value>"))));

export const printingBuiltins: FunctionTable = {
  print: variadic([], "any", sprint),
  printf: variadic(["string"], "any", sprintf),
  println: variadic([], "any", sprintln),
  html: escaper(escapeHtml),
  js: escaper(escapeJavaScript),
  urlquery: escaper(escapeQuery),
};
