import type { ValuePath } from "../core/diagnostic.ts";
import { entryAt } from "./edit.ts";
import { afterBom, lineEnd, lineStart } from "./lines.ts";

/** The whole lines of a block item, with the comments right above it at its own indentation. */
function linesOf(text: string, path: ValuePath): { start: number; end: number } | undefined {
  const entry = entryAt(text, path);
  if (!entry || entry.inFlow) return undefined;
  let start = lineStart(text, entry.start);
  const indent = text.slice(start, entry.start);
  if (indent.trim() !== "") return undefined;
  while (start > afterBom(text) && text.startsWith(`${indent}#`, lineStart(text, start - 1)))
    start = lineStart(text, start - 1);
  return { start, end: lineEnd(text, entry.value().end()) };
}

/** Swaps the text of an item and the next, so that their comments and their style go with them. */
export function swapWithNext(text: string, list: ValuePath, index: number): string | undefined {
  const first = linesOf(text, [...list, index]);
  const second = linesOf(text, [...list, index + 1]);
  if (!first || !second || second.start < first.end) return undefined;
  return (
    text.slice(0, first.start) +
    text.slice(second.start, second.end) +
    text.slice(first.end, second.start) +
    text.slice(first.start, first.end) +
    text.slice(second.end)
  );
}
