import { YamlError } from "../../../yaml/error.ts";
import { type Builtin, type Builtins, builtin } from "../../jinja/builtin.ts";
import { PythonError, UrgentError } from "../../jinja/errors.ts";
import { indentOf, writeJson } from "../../jinja/json.ts";
import { toFloat, truncated } from "../../jinja/numbers.ts";
import { asIndex, asString, isTruthy, iterate, type Value } from "../../jinja/values.ts";
import { valueOf } from "../pyyaml/node.ts";
import { readYamlDocuments, readYamlNode } from "../pyyaml/read.ts";
import { writeYaml } from "../pyyaml/write.ts";
import { readJson } from "./json-read.ts";

const STYLES = ["'", '"', "|", ">"] as const;

const jsonWriter = (defaultIndent: Value, sortsByDefault: boolean): Builtin =>
  builtin(
    "a, indent?, sort_keys?, ensure_ascii?, separators?, vault_to_text?, preprocess_unsafe?",
    (value, indent = defaultIndent, sortsKeys = sortsByDefault, isAscii = true, separators = null) =>
      writeJson(value, {
        indent: indentOf(indent),
        sortsKeys: isTruthy(sortsKeys),
        keepsUnicode: !isTruthy(isAscii),
        separators: separators === null ? undefined : iterate(separators).map(asString),
      }),
  );

const yamlWriter = (isNice: boolean): Builtin =>
  builtin(
    `a, ${isNice ? "indent?, *" : "*, indent?"}, default_flow_style?, width?, sort_keys?, default_style?, explicit_start?, explicit_end?`,
    (
      value,
      indent = isNice ? 4n : null,
      flow = isNice ? false : null,
      width = null,
      sorts = true,
      style = null,
      start = null,
      end = null,
    ) =>
      writeYaml(value, {
        indent: indent === null ? undefined : asIndex(indent),
        width: width === null ? undefined : Number(truncated(toFloat(width))),
        usesFlow: flow === null ? undefined : isTruthy(flow),
        keepsKeyOrder: !isTruthy(sorts),
        style: STYLES.find((each) => each === style),
        marksStart: isTruthy(start),
        marksEnd: isTruthy(end),
      }),
  );

/** What is not text passes through. */
function fromYaml(data: Value, read: (text: string) => Value): Value {
  try {
    return typeof data === "string" ? read(data) : data;
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const Kind = error.problem.includes("not supported") ? UrgentError : PythonError;
    throw new Kind(`invalid YAML on line ${error.line}: ${error.problem}`);
  }
}

export const FORMAT_FILTERS: Builtins = {
  to_json: jsonWriter(null, false),
  to_nice_json: jsonWriter(4n, true),
  from_json: builtin("a", (text) => readJson(asString(text))),
  to_yaml: yamlWriter(false),
  to_nice_yaml: yamlWriter(true),
  from_yaml: builtin("data", (data) => fromYaml(data, (text) => valueOf(readYamlNode(text)))),
  from_yaml_all: builtin("data", (data) =>
    fromYaml(data ?? [], (text) => readYamlDocuments(text).map(({ root }) => valueOf(root))),
  ),
};
