import { afterSpaces, columnOf, lineEnd, lineStart, nextLineStart } from "./lines.ts";
import { MERGE_KEY, type Entry, type Syntax, type SyntaxDocument } from "./syntax.ts";
import { childOf, isMap, type Value, type ValueMap } from "./value.ts";

// Deletes many entries in one pass, each with its comments. `editValues` would keep those, and takes a pass for each.

type Range = readonly [start: number, end: number];

const ALIAS = /\*([^\s,[\]{}]+)/g;
const ANCHOR = /&([^\s,[\]{}]+)/g;

/**
 * Where the lines of an entry begin, in the comments between `from` and its key. The entry before it has those that
 * are indented deeper, and those that follow it directly and end at a blank line.
 */
function headOf(text: string, from: number, entry: Entry): number {
  const keyLine = lineStart(text, entry.start);
  const column = columnOf(text, entry.start);
  let head = Math.min(from, keyLine);
  let blank: number | undefined;
  for (let line = head; line < keyLine; line = nextLineStart(text, line)) {
    const start = afterSpaces(text, line);
    if (start === lineEnd(text, line)) blank ??= line;
    else if (start - line > column) [head, blank] = [nextLineStart(text, line), undefined];
  }
  return blank ?? head;
}

/**
 * The text without the entries that `wanted` lacks. An anchor stays whole while an alias uses it, and so does a map
 * with a merge key, so the result may hold more than `wanted`.
 */
export function prune(text: string, root: SyntaxDocument, wanted: ValueMap): string {
  const cuts: Range[] = [];
  const aliased = new Set<string | undefined>();
  const namesIn = (pattern: RegExp, entry: Entry) =>
    Array.from(text.slice(entry.head, entry.value().end()).matchAll(pattern), (match) => match[1]);
  const canEnter = ({ kind, anchor, entries }: Syntax) =>
    kind === "map" && !aliased.has(anchor) && !entries.some(({ key }) => key === MERGE_KEY);

  /** Goes backwards, since an alias follows its anchor. */
  function visit(map: Syntax, kept: Value | undefined, firstHead: number, limit: number): void {
    let end = limit;
    let isLastKept = true;
    for (const [index, entry] of [...map.entries.entries()].reverse()) {
      const value = entry.value();
      const previousEnd = map.entries[index - 1]?.value().end();
      const blockHead = () => (previousEnd ? headOf(text, nextLineStart(text, previousEnd), entry) : firstHead);
      const head = map.flow ? entry.start : blockHead();
      const child = childOf(kept, entry.key ?? "");
      const isNeeded = aliased.size > 0 && namesIn(ANCHOR, entry).some((name) => aliased.has(name));
      if (child === undefined && !isNeeded && entry.key !== MERGE_KEY) {
        // At the end of a flow map, the comma to go is the one before.
        cuts.push(map.flow && isLastKept ? [previousEnd ?? head, value.end()] : [head, end]);
      } else {
        isLastKept = false;
        const isOpen = isMap(child) ? child.size > 0 : child === undefined && entry.key !== MERGE_KEY;
        if (isOpen && canEnter(value)) visit(value, child, nextLineStart(text, entry.head), end);
        else for (const name of namesIn(ALIAS, entry)) aliased.add(name);
      }
      end = head;
    }
  }

  const top = root.value();
  const first = top.entries[0];
  if (!first) return text;
  // The comments that open the file stay, if a blank line sets them apart.
  const firstLine = lineStart(text, root.head) === root.head ? root.head : nextLineStart(text, root.head);
  const firstHead = headOf(text, firstLine, first);
  visit(top, wanted, firstHead, root.limit);

  let pruned = "";
  let cursor = 0;
  for (const [start, end] of cuts.sort((a, b) => a[0] - b[0])) {
    pruned += text.slice(cursor, start);
    cursor = Math.max(cursor, end);
    // A blank line that parted two entries has no place at the top of the file, or directly under a key.
    const isAtTop = pruned === "" || /:\r?\n$/.test(pruned.slice(-3));
    while (isAtTop && cursor < text.length && lineEnd(text, cursor) === cursor) cursor = nextLineStart(text, cursor);
  }
  return pruned + text.slice(cursor);
}
