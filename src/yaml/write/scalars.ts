// How go-yaml spells a string. Inside this file text is Unicode, so that lengths are columns.
import { checkStringSize } from "../../core/budget.ts";
import { type ByteString, decodeUtf8, encodeUtf8 } from "../../core/bytes.ts";
import { isTimestamp, resolvePlain } from "../resolve.ts";

export interface ScalarRules {
  /** Text folds at the first space past this column. */
  width: number;
  tabsInBlocks: boolean;
  /** Text that stays text when it is read, and is quoted all the same. */
  alsoQuoted: RegExp;
}

/** YAML 1.1's base-60 numbers, such as `1:30`. */
export const SEXAGESIMAL = /^[+-]?\d[\d_]*(?::[0-5]?\d){1,999}(?:\.[\d_]*)?$/;

const UNPRINTABLE = /[^\t\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const ESCAPED = /[^ !#-[\]-~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu;
const SPACE_BEFORE_BREAK = / [\n\u2028\u2029]/;
const SPACE_AFTER_BREAK = /[\u2028\u2029] /;
const NOT_PLAIN = /^(?:[ #,[\]{}&*!|>'"%@`]|[?-](?: |$)|---|\.\.\.)|:(?: |$)| #| $|[\u2028\u2029]/;
const LONE_SPACE = /(?<=[^ ]) (?=[^ ])/g;
const FIRST_SPACE = /(?<=[^ ]) (?=[^])/g;
const LINE = /[^\n\u2028\u2029]+/g;

const NAMED_ESCAPES = '\0\x07\b\t\n\v\f\r\x1b"\\\x85\xa0\u2028\u2029';

function escape(character: string): string {
  const named = NAMED_ESCAPES.indexOf(character);
  if (named !== -1) return `\\${'0abtnvfre"\\N_LP'[named]}`;
  const hex = character.codePointAt(0)!.toString(16).toUpperCase();
  if (hex.length <= 2) return `\\x${hex.padStart(2, "0")}`;
  return hex.length <= 4 ? `\\u${hex.padStart(4, "0")}` : `\\U${hex.padStart(8, "0")}`;
}

/** Breaks `text`, which starts at `column`, at the `spaces` that lie past `width`. */
function fold(text: string, spaces: RegExp, column: number, indent: number, width: number): string {
  let folded = "";
  let start = 0;
  while (column + text.length - start > width) {
    spaces.lastIndex = start + Math.max(0, width + 1 - column);
    if (!spaces.test(text)) break;
    const guard = text[spaces.lastIndex] === " " ? "\\" : "";
    folded += `${text.slice(start, spaces.lastIndex - 1)}\n${" ".repeat(indent)}${guard}`;
    checkStringSize(folded.length);
    start = spaces.lastIndex;
    column = indent + guard.length;
  }
  return folded + text.slice(start);
}

function doubleQuoted(text: string, column: number, indent: number, width: number): string {
  // After a leading byte order mark, Go escapes every character.
  const escaped = text.replace(text.startsWith("\ufeff") ? /[^]/gu : ESCAPED, escape);
  return `"${fold(escaped, FIRST_SPACE, column + 1, indent, width)}"`;
}

function singleQuoted(text: string, column: number, indent: number, width: number): string {
  const lines = text.replaceAll("'", "''").replace(LINE, (line, offset: number) => {
    if (offset === 0) return fold(line, LONE_SPACE, column + 1, indent, width);
    return " ".repeat(indent) + fold(line, LONE_SPACE, indent, indent, width);
  });
  return `'${lines}'`;
}

function literal(text: string, indent: number): string {
  const indentation = /^[ \n\u2028\u2029]/.test(text) ? "2" : "";
  const endsLine = "\n\u2028\u2029".includes(text.at(-1)!);
  const chomping = !endsLine ? "-" : "\n\u2028\u2029".includes(text.at(-2) ?? "\n") ? "+" : "";
  if (text.length * indent > 1e6) checkStringSize(text.length + (text.match(LINE)?.length ?? 0) * indent);
  return `|${indentation}${chomping}\n${text.replace(LINE, `${" ".repeat(indent)}$&`)}${endsLine ? "" : "\n"}`;
}

function readsAsText(text: ByteString, rules: ScalarRules): boolean {
  return resolvePlain(text) === text && !rules.alsoQuoted.test(text) && !isTimestamp(text);
}

const WORD = /^[A-Za-z/][\w./:=@-]*(?<!:)$/;

/** Most keys and values: they need no quotes and never fold. */
export const isWord = (text: ByteString): boolean => WORD.test(text) && resolvePlain(text) === text;

function styleOf(text: string, bytes: ByteString, rules: ScalarRules): "plain" | "single" | "double" | "literal" {
  if (UNPRINTABLE.test(text) || SPACE_BEFORE_BREAK.test(text)) return "double";
  const hasTab = text.includes("\t");
  if (text.includes("\n")) return text.endsWith(" ") || (hasTab && !rules.tabsInBlocks) ? "double" : "literal";
  if (hasTab || !readsAsText(bytes, rules)) return "double";
  if (!NOT_PLAIN.test(text)) return "plain";
  return SPACE_AFTER_BREAK.test(text) ? "double" : "single";
}

/** Valid UTF-8 `bytes` from `column` to the end of their last line. Further lines start at `indent`. */
export function writeText(bytes: ByteString, column: number, indent: number, rules: ScalarRules): ByteString {
  const text = decodeUtf8(bytes);
  const style = styleOf(text, bytes, rules);
  let written: string;
  if (style === "literal") written = literal(text, indent);
  else if (style === "plain") written = `${fold(text, LONE_SPACE, column, indent, rules.width)}\n`;
  else written = `${(style === "single" ? singleQuoted : doubleQuoted)(text, column, indent, rules.width)}\n`;
  return text === bytes ? written : encodeUtf8(written);
}
