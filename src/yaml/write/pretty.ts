// What go-yaml 3 writes with an indentation of 2.
import type { ByteString } from "../../core/bytes.ts";
import { yamlFloat } from "../numbers.ts";
import { replaceInvalidUtf8 } from "../utf8.ts";
import { keyOrder } from "./key-order.ts";
import { fitsInline, layOut, type Style, type Writable } from "./layout.ts";
import { SEXAGESIMAL, type ScalarRules, writeText } from "./scalars.ts";

const RULES: ScalarRules = {
  width: Infinity,
  tabsInBlocks: true,
  alsoQuoted: new RegExp(`${SEXAGESIMAL.source}|^0o[+-][0-7]+$`),
};
const BASE64_LINE = 70;

const isBinary = (text: ByteString): boolean => replaceInvalidUtf8(text) !== text;

function text(bytes: ByteString, column: number, indent: number): ByteString {
  if (!isBinary(bytes)) return writeText(bytes, column, indent, RULES);
  const base64 = btoa(bytes);
  if (base64.length < BASE64_LINE) return `!!binary ${base64}\n`;
  return `!!binary ${writeText(base64.replace(/.{1,70}/g, "$&\n"), column, indent, RULES)}`;
}

const STYLE: Style = {
  listIndent: 2,
  compareKeys: keyOrder(true),
  keepsOrderedMaps: true,
  float: (value) => yamlFloat(value, 64),
  text,
  inlineKey(key) {
    const isInline = isBinary(key) ? btoa(key).length < BASE64_LINE : fitsInline(key);
    return isInline ? text(key, 0, 0).slice(0, -1) : undefined;
  },
};

/** Helm's `toYamlPretty`, with the final newline. */
export const writePrettyYaml = (root: Writable): ByteString => layOut(root, STYLE);
