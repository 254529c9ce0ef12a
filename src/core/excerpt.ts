import { type ByteString, decodeUtf8 } from "./bytes.ts";
import type { Excerpt } from "./diagnostic.ts";

const CONTEXT_LINES = 2;
const LONGEST_LINE = 400;

export function positionAt(text: ByteString, offset: number): { line: number; column: number } {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf("\n"); end !== -1 && end < offset; end = text.indexOf("\n", end + 1)) {
    line++;
    lineStart = end + 1;
  }
  return { line, column: decodeUtf8(text.slice(lineStart, offset)).length + 1 };
}

export function excerptAround(text: ByteString, line: number, column?: number): Excerpt {
  const firstLine = Math.max(1, line - CONTEXT_LINES);
  const lines = text
    .split("\n", line + CONTEXT_LINES)
    .slice(firstLine - 1)
    .map((each) => decodeUtf8(each.slice(0, LONGEST_LINE)).trimEnd());
  while (firstLine + lines.length - 1 > line && lines.at(-1) === "") lines.pop();
  return { firstLine, lines, line, ...(column !== undefined && { column }) };
}
