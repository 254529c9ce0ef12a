// What sigs.k8s.io/yaml writes: JSON, read back and written by go-yaml 2. Only the effects of that trip are here.
import { type ByteString, decodeUtf8 } from "../../core/bytes.ts";
import type { Data } from "../../core/data.ts";
import { shortestFloat } from "../numbers.ts";
import { resolvePlain } from "../resolve.ts";
import { foldLines } from "../syntax/scalar-text.ts";
import { replaceInvalidUtf8 } from "../utf8.ts";
import { keyOrder } from "./key-order.ts";
import { fitsInline, layOut, type Style } from "./layout.ts";
import { SEXAGESIMAL, type ScalarRules, writeText } from "./scalars.ts";

/** The data cannot make the trip. Its message is Go's. */
export class YamlWriteError extends Error {}

const RULES: ScalarRules = { width: 80, tabsInBlocks: false, alsoQuoted: SEXAGESIMAL };
const KEY_RULES: ScalarRules = { ...RULES, width: Infinity };
const NEXT_LINE = "\xc2\x85";
const LONGEST_JSON_KEY = 1024;

/** JSON leaves these characters unescaped, and YAML then refuses them or takes them for line breaks. */
function afterJson(text: ByteString): ByteString {
  if (!/[\x7f-\xff]/.test(text)) return text;
  const valid = replaceInvalidUtf8(text);
  if (/\x7f|\xc2[\x80-\x84\x86-\x9f]|\xef\xbf[\xbe\xbf]/.test(valid)) {
    throw new YamlWriteError("yaml: control characters are not allowed");
  }
  if (!valid.includes(NEXT_LINE)) return valid;
  if (/\xc2\x85(?:---|\.\.\.)(?: |\xc2\x85)/.test(valid)) {
    throw new YamlWriteError("yaml: found unexpected document indicator");
  }
  // As one character that no byte can be, it fits in a class.
  return valid
    .replaceAll(NEXT_LINE, "\u0100")
    .replace(/[ \u0100]+/g, (gap) => foldLines(gap.replaceAll("\u0100", "\n")));
}

function jsonLength(key: ByteString): number {
  const quoted = JSON.stringify(decodeUtf8(replaceInvalidUtf8(key, "<")));
  return Array.from(quoted.replace(/[<>&\u2028\u2029]/g, "\\u0000")).length;
}

const STYLE: Style = {
  listIndent: 0,
  compareKeys: keyOrder(false),
  keepsOrderedMaps: false,
  float(value) {
    if (Number.isSafeInteger(value)) return String(value);
    if (!Number.isFinite(value)) throw new YamlWriteError(`json: unsupported value: ${shortestFloat(value, 64)}`);
    return typeof resolvePlain(String(value)) === "bigint" ? String(value) : shortestFloat(value, 64);
  },
  text: (text, column, indent) => writeText(afterJson(text), column, indent, RULES),
  inlineKey(key) {
    if (key.includes(NEXT_LINE) || (key.length * 6 + 2 > LONGEST_JSON_KEY && jsonLength(key) > LONGEST_JSON_KEY)) {
      throw new YamlWriteError("yaml: did not find expected ',' or '}'");
    }
    const text = afterJson(key);
    return fitsInline(text) ? writeText(text, 0, 0, KEY_RULES).slice(0, -1) : undefined;
  },
};

/** Helm's `toYaml`, with the final newline. Throws a `YamlWriteError`. */
export const writeYaml = (data: Data): ByteString => layOut(data, STYLE);
