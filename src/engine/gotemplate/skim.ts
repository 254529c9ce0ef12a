import type { ByteString } from "../../core/bytes.ts";

const SPACE = "[ \\t\\r\\n]";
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

/**
 * Matches the commands of an action if they are of an everyday form that is sure to parse, variables aside. Helm
 * refuses a chart for a mistake in any action, but most never run; this vouches for them at the regex engine's speed.
 */
export function commandsPattern(functionNames: Iterable<ByteString>): RegExp {
  const term = String.raw`\.[A-Za-z_]\w*${FIELDS}|\.|\$\w*${FIELDS}|${STRING}|-?(?:0|[1-9]\d{0,8})|true|false|${[...functionNames].join("|")}`;
  const operand = String.raw`(?:\(${SPACE}*)${MANY}(?:${term})(?:${SPACE}*\)${FIELDS})${MANY}`;
  const separator = String.raw`(?=${CLOSE})|${SPACE}*\|${SPACE}*(?=[a-z])(?!true|false)|${SPACE}+`;
  return new RegExp(String.raw`(?=${balanced(PAREN_DEPTH)}\}\})(?:${operand}(?:${separator})){1,99}?(?=${CLOSE})`, "y");
}
