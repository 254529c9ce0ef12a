import { afterSpaces, columnOf, lineEnd, lineStart, nextLineStart, startsLine } from "./lines.ts";
import { compact, indented, printDocument, printEntry, printFlow, printFlowEntry, printValue } from "./print.ts";
import type { Layout, Printed } from "./print.ts";
import { printScalar } from "./quoting.ts";
import type { Splice } from "./splice.ts";
import { afterBlanks, commentsIn, isBlockScalar } from "./syntax.ts";
import type { Comment, Entry, Syntax, SyntaxDocument } from "./syntax.ts";
import { isCollection, type Value } from "./value.ts";

// The splices that replace, insert and remove one entry. None of them drops a comment.

export interface Source {
  text: string;
  layout: Layout;
}

const onNewLines = (lines: readonly string[], column: number, { newline }: Layout): string =>
  indented(lines, column)
    .map((line) => newline + line)
    .join("");

/** In a file without a final line break, a `|` block at the end would lose its own. */
const closingBreak = ({ text, layout }: Source, end: number, isBlock: boolean): string =>
  isBlock && end === text.length ? layout.newline : "";

const textsOf = (comments: readonly Comment[]): string[] => comments.map(({ text }) => text);

/** The end of the comments and stray spaces after `offset` that reach past `column`, and so belong to what precedes. */
function afterNestedComments(text: string, offset: number, column: number): number {
  let end = lineEnd(text, offset);
  for (let line = nextLineStart(text, end); line < text.length; line = nextLineStart(text, line)) {
    const start = afterSpaces(text, line);
    if (text[start] !== "#" && start !== lineEnd(text, line)) break;
    if (start - line > column) end = lineEnd(text, start);
    else if (text[start] === "#") break;
  }
  return end;
}

/** Inside brackets, each comment that loses its place needs a line break after it. */
function flowComments({ text, layout }: Source, entry: Entry, from: number, to: number): string {
  const comments = commentsIn(text, entry, from, to);
  return comments
    .map((comment) => ` ${comment.text}${layout.newline}${" ".repeat(columnOf(text, entry.start))}`)
    .join("");
}

const anchorOf = ({ anchor }: Syntax): string => (anchor === undefined ? "" : `&${anchor} `);

export function replaceValue(source: Source, entry: Entry, value: Value): Splice {
  const { text, layout } = source;
  const old = entry.value();
  const end = old.end();
  const first = text[old.start];
  // The quotes of `""` are a necessity, and no style to keep.
  const quote = old.kind === "scalar" && end - old.start > 2 && (first === '"' || first === "'") ? first : layout.quote;

  // A `|` block would swallow the indented comments below it.
  const literals = afterNestedComments(text, end, columnOf(text, entry.start)) === lineEnd(text, end);
  const staysFlow = entry.inFlow || (old.flow && old.entries.length > 0 && isCollection(value));
  const printed = staysFlow
    ? { head: printFlow(value, layout.quote), body: [] }
    : printValue(value, entry.key === undefined, { ...layout, literals });
  if (!isCollection(value) && printed.body.length === 0) printed.head = printScalar(value, entry.inFlow, quote);
  // The same text is there already, so this dialect reads it as something else: `1:30` is 90 to Ansible.
  if (typeof value === "string" && printed.head === text.slice(old.start, end))
    printed.head = printScalar(value, entry.inFlow, '"');

  const isToken = old.kind === "alias" || old.flow || (old.kind === "scalar" && !isBlockScalar(text, old));
  const holdsComments = old.flow && commentsIn(text, entry, old.start, end).length > 0;
  if (isToken && !old.tagged && !holdsComments && printed.body.length === 0) {
    return { start: old.start, end, text: printed.head };
  }
  if (!entry.inFlow) return replaceBlock(source, entry, printed);
  const lead = (entry.key === undefined ? "" : ": ") + flowComments(source, entry, entry.head, end);
  return { start: entry.head, end, text: lead + anchorOf(old) + printed.head };
}

/** Rewrites all that follows the colon or the dash, and keeps the anchor and the comments. */
function replaceBlock(source: Source, entry: Entry, printed: Printed): Splice {
  const { text, layout } = source;
  const old = entry.value();
  const end = lineEnd(text, old.end());
  const comments = commentsIn(text, entry, entry.head, end);
  const beside = comments[0] && comments[0].start < lineEnd(text, entry.head) ? comments.shift() : undefined;
  const remark = beside
    ? text.slice(entry.head + text.slice(entry.head, beside.start).trimEnd().length, beside.start) + beside.text
    : "";

  const isBareItem = entry.key === undefined && old.anchor === undefined && !beside;
  const { head, body } = isBareItem ? compact(printed) : printed;
  const firstLine = ` ${anchorOf(old)}${head}`.trimEnd() + remark;
  const lines = [...body, ...textsOf(comments)];
  const rest = onNewLines(lines, columnOf(text, entry.start), layout) + closingBreak(source, end, body.length > 0);
  return { start: entry.head, end, text: firstLine + rest };
}

/** Turns `key: *alias` into a map that merges the alias, to which keys of its own can be added. */
export function mergeAlias(source: Source, entry: Entry): Splice {
  const alias = entry.value();
  const merged = `<<: ${source.text.slice(alias.start, alias.end())}`;
  if (entry.inFlow) return { start: alias.start, end: alias.end(), text: `{${merged}}` };
  const indent = entry.key === undefined ? "- ".length : source.layout.mapIndent;
  return replaceBlock(source, entry, { head: "", body: indented([merged], indent) });
}

/** Adds an entry, or an item if there is no key, to a collection that already has one. */
export function insertEntry(
  { text, layout }: Source,
  parent: Syntax,
  index: number,
  key: string | undefined,
  value: Value,
): Splice {
  const previous = parent.entries[index - 1];
  const first = parent.entries[0]?.start ?? parent.start;
  const column = columnOf(text, first);
  const nextLine = layout.newline + " ".repeat(column);
  const at = (offset: number, added: string) => ({ start: offset, end: offset, text: added });

  if (parent.flow) {
    const margin = text.slice(lineStart(text, first), first);
    const separator = margin.trim() === "" ? `,${layout.newline}${margin}` : ", ";
    const added = printFlowEntry(key, value, layout.quote);
    return previous ? at(previous.value().end(), separator + added) : at(first, added + separator);
  }
  const lines = printEntry(key, value, layout);
  if (!previous) return at(first, (onNewLines(lines, column, layout) + nextLine).slice(nextLine.length));
  const end = afterNestedComments(text, previous.value().end(), column);
  return at(end, onNewLines(lines, column, layout) + closingBreak({ text, layout }, end, lines.length > 1));
}

/** Gives content to a document that has no entries. */
export function fillDocument({ text, layout }: Source, root: SyntaxDocument, value: Value): Splice {
  const old = root.value();
  const content = printDocument(value, layout);
  const start = old.kind === "empty" ? root.limit : old.start;
  const end = old.kind === "empty" ? root.limit : afterSpaces(text, old.end());
  const before = start === lineStart(text, start) ? "" : layout.newline;
  const after = old.kind !== "empty" && end === lineEnd(text, end) && end < text.length ? "" : layout.newline;
  return { start, end, text: before + content + after };
}

function endsInBlockScalar(text: string, entry: Entry | undefined): boolean {
  const value = entry?.value();
  return value !== undefined && (isBlockScalar(text, value) || endsInBlockScalar(text, value.entries.at(-1)));
}

/** Removes an entry that has siblings, or any entry of a document's root. */
export function removeEntry(source: Source, parent: Syntax, entry: Entry): Splice {
  const { text, layout } = source;
  const index = parent.entries.indexOf(entry);
  const previous = parent.entries[index - 1];
  const next = parent.entries[index + 1];
  const valueEnd = entry.value().end();

  if (parent.flow) {
    const start = next || !previous ? entry.start : previous.value().end();
    const comma = afterBlanks(text, valueEnd);
    const end = next?.start ?? (!previous && text[comma] === "," ? comma + 1 : valueEnd);
    return { start, end, text: flowComments(source, entry, start, end) };
  }

  const column = columnOf(text, entry.start);
  // Indented comments must not come to stand below a `|` block, which would swallow them.
  const mustOutdent = endsInBlockScalar(text, previous);
  const end = nextLineStart(text, mustOutdent ? afterNestedComments(text, valueEnd, column) : valueEnd);
  const kept = commentsIn(text, entry, entry.start, end).map((comment) => {
    const margin = !mustOutdent && startsLine(text, comment.start) ? columnOf(text, comment.start) : column;
    return " ".repeat(margin) + comment.text + layout.newline;
  });
  if (startsLine(text, entry.start)) return { start: lineStart(text, entry.start), end, text: kept.join("") };
  // The entry shares its line with a dash. The next one moves up, unless comments stand between them.
  if (next && kept.length === 0 && end === lineStart(text, next.start))
    return { start: entry.start, end: next.start, text: "" };
  return { start: entry.start - 1, end, text: layout.newline + kept.join("") };
}
