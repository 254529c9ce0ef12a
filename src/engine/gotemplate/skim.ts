import type { ByteString } from "../../core/bytes.ts";

const SPACE = "[ \\t\\r\\n]";
/** All the space there is, so that a failure does not try again with less. */
const GAP = `${SPACE}+(?!${SPACE})`;
/** Every repeat is bounded, since the regex engine keeps a stack of them. */
const MANY = "{0,99}";
const STRING = String.raw`"[^"\\\n]*(?:\\["\\nt][^"\\\n]*)${MANY}"|${"`[^`]*`"}`;
const FIELDS = String.raw`(?:\.[A-Za-z_]\w*)${MANY}`;
const CLOSE = String.raw`${SPACE}*\}\}|${SPACE}+-\}\}`;
const PAREN_DEPTH = 5;

function balanced(depth: number): string {
  const plain = '[^()"`}]*';
  return `${plain}(?:(?:${STRING}${depth > 0 ? String.raw`|\(${balanced(depth - 1)}\)` : ""})${plain})${MANY}`;
}

/** Commands of an everyday form that are sure to parse, variables aside. */
function commands(functionNames: Iterable<ByteString>): string {
  const term = String.raw`\.[A-Za-z_]\w*${FIELDS}|\.|\$\w*${FIELDS}|${STRING}|-?(?:0|[1-9]\d{0,8})|true|false|${[...functionNames].join("|")}`;
  const operand = String.raw`(?:\(${SPACE}*)${MANY}(?:${term})(?:${SPACE}*\)${FIELDS})${MANY}`;
  const separator = String.raw`(?=${CLOSE})|${SPACE}*\|${SPACE}*(?=[a-z])(?!true|false)|${SPACE}+`;
  return String.raw`(?=${balanced(PAREN_DEPTH)}\}\})(?:${operand}(?:${separator})){1,99}?`;
}

/**
 * Matches the everyday tags. Helm refuses a chart for a mistake in any tag, but most never run; this vouches for them
 * at the regex engine's speed. Its groups are: 1 the opening, 2 a bare `end` or `else`, 3 all before the pipeline, in
 * which 4 is an `else`, 5 the keyword and 6 a template's name; 7 a declaration, with 8 its variable and 9 its operator;
 * and 10 the closing, with what it trims.
 */
export function tagPattern(functionNames: Iterable<ByteString>): RegExp {
  const opening = String.raw`(\{\{(?:-${SPACE})?${SPACE}*(?!${SPACE}))`;
  const head = String.raw`((?:(else${SPACE}+(?!range))?(if|with|range)${GAP}|template${SPACE}+"([\w./-]*)"${GAP})?)`;
  const declaration = String.raw`((\$\w+)${SPACE}+(:=|=)${SPACE}*(?!${SPACE}))?`;
  const closing = String.raw`(${SPACE}*\}\}|${SPACE}+-\}\}${SPACE}*)`;
  return new RegExp(`${opening}(?:(end|else)|${head}${declaration}${commands(functionNames)})${closing}`, "y");
}
