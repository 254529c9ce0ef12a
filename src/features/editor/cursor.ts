import type { ValuePath } from "../../core/diagnostic.ts";
import { matchAt } from "../../core/sticky.ts";
import { afterSpaces } from "../../fields/lines.ts";
import { openingAt } from "../../fields/syntax.ts";
import type { Key } from "../../fields/value.ts";

// A file is seldom valid while it is being typed, so this goes by indentation alone.

/** Columns count from 0. */
export interface Cursor {
  /** Of the value after the key or dash that opens the line or, without one, of the collection that the line is in. */
  path: ValuePath;
  /** Where the rest of the line starts. */
  start: number;
  /** The key on the line, up to its colon. */
  key: { start: number; end: number } | undefined;
  /** Those of the map that a key on this line belongs to, on other lines. */
  siblings: readonly Key[];
}

/** A key or an item, which later lines may belong to. */
interface Holder {
  column: number;
  key: Key;
  children: Key[];
  /** Its value starts on its own line, so any line below it goes on with that value. */
  isFilled: boolean;
}

const NO_VALUE = /(?:[ \t]+[&!]\S*){0,2}[ \t]*(?:#|$)/y;
const DOCUMENT_MARKER = /^(?:---|\.\.\.)(?:\s|$)/;

function holderAt(stack: Holder[], column: number, isItem: boolean): Holder {
  for (;;) {
    const top = stack.at(-1)!;
    // A list may stand in the column of the key that holds it.
    if (top.column < column || (top.column === column && isItem && typeof top.key === "string")) return top;
    stack.pop();
  }
}

/** Undefined for a line that goes on with a value from above, as in a block of text. */
function readLine(stack: Holder[], line: string, isCurrent: boolean): Omit<Cursor, "path"> | undefined {
  for (let start = afterSpaces(line, 0); ;) {
    const isEmpty = start === line.length || line[start] === "#";
    if (isEmpty && !isCurrent) return undefined;
    const opening = isEmpty ? undefined : openingAt(line, start);
    const parent = holderAt(stack, start, opening !== undefined && opening.key === undefined);
    if (parent.isFilled) return undefined;
    if (!opening) return { start, key: undefined, siblings: parent.children };

    const key = opening.key ?? parent.children.length;
    if (!isCurrent || opening.key === undefined) parent.children.push(key);
    const isFilled = opening.key !== undefined && !matchAt(NO_VALUE, line, opening.head);
    stack.push({ column: start, key, children: [], isFilled });
    const next = afterSpaces(line, opening.head);
    if (opening.key !== undefined)
      return { start: next, key: { start, end: opening.head - 1 }, siblings: parent.children };
    // Without this, a line below `- |` would pass for a key of the item.
    if (/^[|>[{]/.test(line.slice(next, next + 1))) stack.at(-1)!.isFilled = true;
    start = next;
  }
}

/** What the line at `index` stands for. */
export function cursorAt(lines: readonly string[], index: number): Cursor | undefined {
  if (DOCUMENT_MARKER.test(lines[index] ?? "---")) return undefined;
  const stack: Holder[] = [{ column: -1, key: "", children: [], isFilled: false }];
  let first = index;
  while (first > 0 && !DOCUMENT_MARKER.test(lines[first - 1]!)) first--;
  for (let at = first; at < index; at++) readLine(stack, lines[at]!, false);
  const found = readLine(stack, lines[index]!, true);
  const path = stack.slice(1).map(({ key }) => key);
  // The lines below still add to `siblings`.
  for (let at = index + 1; at < lines.length && !DOCUMENT_MARKER.test(lines[at]!); at++)
    readLine(stack, lines[at]!, false);
  return found && { ...found, path };
}
