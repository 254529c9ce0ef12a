import { type Builtins, builtin, variadic } from "../../jinja/builtin.ts";
import { PythonError } from "../../jinja/errors.ts";
import { optionalString } from "../../jinja/methods/text.ts";
import { joined, repr, str } from "../../jinja/printing.ts";
import { repeat, replace, split, strip } from "../../jinja/strings.ts";
import { asIndex, asString, type Keywords, type Value } from "../../jinja/values.ts";

const COMMENT_STYLES = new Map<Value, Partial<Record<string, string>>>([
  ["plain", { decoration: "# " }],
  ["erlang", { decoration: "% " }],
  ["c", { decoration: "// " }],
  ["cblock", { beginning: "/*", decoration: " * ", end: " */" }],
  ["xml", { beginning: "<!--", decoration: " - ", end: "-->" }],
]);

function comment(text: string, styleName: Value, options: Keywords): string {
  const style = COMMENT_STYLES.get(styleName);
  if (!style) throw new PythonError(`the style must be one of ${repr([...COMMENT_STYLES.keys()])}`);
  const option = (name: string, fallback = "") => str(options.get(name) ?? style[name] ?? fallback);
  const count = (name: string) => asIndex(options.get(name) ?? 1n);
  const [newline, decoration, beginning, end] = [
    option("newline", "\n"),
    option("decoration"),
    option("beginning"),
    option("end"),
  ];
  const bare = strip(decoration, null, "end");
  const prefix = option("prefix", bare);
  const body = decoration + replace(text, newline, newline + decoration);
  return joined([
    beginning && beginning + newline,
    prefix && repeat(prefix === newline ? newline : prefix + newline, count("prefix_count")),
    replace(body, decoration + newline, bare + newline),
    repeat(newline + option("postfix", bare), count("postfix_count")),
    end && newline + end,
  ]);
}

export const TEXT_FILTERS: Builtins = {
  comment: variadic("text, style?, **", ({ keywords }, text, style = "plain") =>
    comment(asString(text), style, keywords),
  ),
  quote: builtin("a", (value) => {
    const text = str(value ?? "");
    const escaped = replace(text, "'", `'"'"'`);
    return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${escaped}'`;
  }),
  split: builtin("value, sep?, maxsplit?", (text, separator = null, limit = -1n) =>
    split(asString(text), optionalString(separator), asIndex(limit)),
  ),
};
