import { isAlias, isCollection, isNode, isPair, parseDocument, type Node as YamlNode } from "yaml";
import { matchAt } from "../core/sticky.ts";
import { afterBom, afterSpaces, columnOf, nextLineStart } from "./lines.ts";
import { readKey } from "./quoting.ts";

// Where each value stands in a file that Helm accepts. Block collections are cut up by indentation, and `yaml` parses
// only the values that are asked for: parsing a whole large file would take tens of milliseconds at each keystroke.

export interface Syntax {
  kind: "map" | "list" | "scalar" | "alias" | "empty";
  /** Written with brackets or braces. */
  flow: boolean;
  /** After the anchor and the tag. */
  start: number;
  end: () => number;
  anchor: string | undefined;
  tagged: boolean;
  entries: readonly Entry[];
}

/** A key with its value, an item of a list, or a whole document. */
export interface Entry {
  key: string | undefined;
  inFlow: boolean;
  start: number;
  /** After the colon or the dash; in a flow map, after the key. */
  head: number;
  value: () => Syntax;
}

export interface SyntaxDocument extends Entry {
  /** After its last comment. */
  limit: number;
}

export const MERGE_KEY = "<<";

const DASH = /-(?=\s|$)/y;
const PROPERTY = /[&!]\S*/y;
const KEY =
  /(?:[&!]\S*[ \t]+){0,2}("(?:[^"\\\n]|\\.){0,1024}"|'(?:[^'\n]|''){0,1024}'|[^\s"'[{#&!|>](?:[^\n:#]|:(?=\S)|(?<=\S)#){0,1024})[ \t]*:(?=\s|$)/y;
const EXPLICIT_KEY = /\? +(.+)\r?\n *:(?=\s|$)/y;
const DOCUMENT_MARKER = /(?:---|\.\.\.)(?=\s|$)|%.*/y;

function once<T>(compute: () => T): () => T {
  let result: T | undefined;
  return () => (result ??= compute());
}

/** Skips white space and comments. */
export function afterBlanks(text: string, offset: number): number {
  let at = offset;
  for (;;) {
    const character = text[at];
    if (character === "#") at = nextLineStart(text, at);
    else if (character === " " || character === "\n" || character === "\r" || character === "\t") at++;
    else return at;
  }
}

let latest: { text: string; documents: readonly SyntaxDocument[] } | undefined;

/** Each key of a run of typing is applied to one and the same text, which is cut up only once. */
export function documentsOf(text: string): readonly SyntaxDocument[] {
  if (latest?.text !== text) latest = { text, documents: cutIntoDocuments(text) };
  return latest.documents;
}

function cutIntoDocuments(text: string): SyntaxDocument[] {
  const documentAt = (head: number, limit: number): SyntaxDocument => {
    const value = once(() => blockValue(text, head, limit, 0));
    return { key: undefined, inFlow: false, start: head, head, limit, value };
  };
  const documents: SyntaxDocument[] = [];
  let head = afterBom(text);
  for (let line = head; line < text.length; line = nextLineStart(text, line)) {
    const marker = text[line] === " " ? null : matchAt(DOCUMENT_MARKER, text, line);
    if (!marker) continue;
    documents.push(documentAt(head, line));
    head = line + marker[0].length;
  }
  return [...documents, documentAt(head, text.length)];
}

type Opening = Pick<Entry, "key" | "start" | "head">;

export function openingAt(text: string, start: number): Opening | undefined {
  if (matchAt(DASH, text, start)) return { key: undefined, start, head: start + 1 };
  const match = matchAt(EXPLICIT_KEY, text, start) ?? matchAt(KEY, text, start);
  return match ? { key: readKey(match[1]?.trimEnd() ?? ""), start, head: start + match[0].length } : undefined;
}

function blockValue(text: string, head: number, limit: number, parentColumn: number): Syntax {
  let anchor: string | undefined;
  let tagged = false;
  for (let after = head; ;) {
    const start = afterBlanks(text, after);
    if (start >= limit) return { ...emptyAt(after), anchor, tagged };
    const opening = openingAt(text, start);
    if (opening) return { ...blockCollection(text, opening, limit), anchor, tagged };
    const property = matchAt(PROPERTY, text, start)?.[0];
    if (!property) return { ...parsedValue(text, start, limit, parentColumn), anchor, tagged };
    if (property.startsWith("&")) anchor = property.slice(1);
    else tagged = true;
    after = start + property.length;
  }
}

const BARE = { flow: false, anchor: undefined, tagged: false, entries: [] };

const emptyAt = (start: number): Syntax => ({ ...BARE, kind: "empty", start, end: () => start });

function blockCollection(text: string, first: Opening, limit: number): Syntax {
  const column = columnOf(text, first.start);
  const isList = first.key === undefined;
  const openings = [first];
  for (let line = nextLineStart(text, first.head); line < limit;) {
    const start = afterSpaces(text, line);
    const opening = start - line === column && text[start] !== "#" ? openingAt(text, start) : undefined;
    // A list may stand in the column of the key that holds it.
    const isSibling = opening && (opening.key === undefined) === isList;
    if (isSibling) openings.push(opening);
    line = nextLineStart(text, isSibling ? opening.head : start);
  }
  const entries = openings.map((opening, index) => {
    const next = openings[index + 1];
    const value = once(() => blockValue(text, opening.head, next ? next.start - column : limit, column));
    return { ...opening, inFlow: false, value };
  });
  const end = () => entries.at(-1)?.value().end() ?? limit;
  return { ...BARE, kind: isList ? "list" : "map", start: first.start, end, entries };
}

export const isBlockScalar = (text: string, { kind, start }: Syntax): boolean =>
  kind === "scalar" && (text[start] === "|" || text[start] === ">");

function parsedValue(text: string, start: number, limit: number, parentColumn: number): Syntax {
  // A block scalar is measured from its parent. Other text is parsed as a root, since Helm lets it be under-indented.
  const isBlock = text[start] === "|" || text[start] === ">";
  const lead = isBlock ? `${" ".repeat(parentColumn)}- ` : "--- ";
  const root = parseDocument(lead + text.slice(start, limit), {
    schema: "failsafe",
    prettyErrors: false,
    uniqueKeys: false,
  }).contents;
  const node = isBlock && isCollection(root) ? root.items[0] : root;
  if (!isNode(node)) return emptyAt(start);
  const syntax = fromYaml(text, node, start - lead.length);
  if (!isBlock) return syntax;
  const source = text.slice(start, syntax.end());
  const keepsBlankLines = /^.\d?\+/.test(source);
  const end = start + (keepsBlankLines ? source.replace(/\r?\n *$/, "") : source.trimEnd()).length;
  return { ...syntax, end: () => end };
}

function fromYaml(text: string, node: YamlNode, shift: number): Syntax {
  const start = (node.range?.[0] ?? 0) + shift;
  const end = (node.range?.[1] ?? 0) + shift;
  const common = { ...BARE, start, end: () => end, anchor: node.anchor, tagged: node.tag !== undefined };
  if (isAlias(node)) return { ...common, kind: "alias" };
  // The braceless map in `[a: 1]` can only be replaced whole, like a scalar.
  const closed = text[end - 1] === (text[start] === "[" ? "]" : text[start] === "{" ? "}" : undefined);
  if (!isCollection(node) || !closed) return { ...common, kind: start === end ? "empty" : "scalar" };

  let cursor = start + 1;
  const entries = node.items.map((item): Entry => {
    const entryStart = afterBlanks(text, cursor);
    const key = isPair(item) && isNode(item.key) ? fromYaml(text, item.key, shift) : undefined;
    const head = key?.end() ?? entryStart;
    const child = isPair(item) ? item.value : item;
    const value = isNode(child) ? fromYaml(text, child, shift) : emptyAt(head);
    cursor = afterBlanks(text, value.end()) + ",".length;
    return {
      key: key && readKey(text.slice(key.start, head)),
      inFlow: true,
      start: entryStart,
      head,
      value: () => value,
    };
  });
  return { ...common, kind: text[start] === "[" ? "list" : "map", flow: true, entries };
}

export interface Comment {
  start: number;
  text: string;
}

/** The comments from `from` to `to`, a range that holds no entry but this one. */
export function commentsIn(text: string, entry: Entry, from: number, to: number): Comment[] {
  const comments: Comment[] = [];
  let cursor = from;
  const collectUntil = (start: number, resume: number) => {
    for (const match of text.slice(cursor, Math.max(cursor, start)).matchAll(/#.*/g)) {
      comments.push({ start: cursor + match.index, text: match[0] });
    }
    cursor = Math.max(cursor, resume);
  };
  const walk = ({ start, head, value }: Entry) => {
    collectUntil(start, head);
    const syntax = value();
    if (syntax.kind === "map" || syntax.kind === "list") syntax.entries.forEach(walk);
    else collectUntil(isBlockScalar(text, syntax) ? nextLineStart(text, syntax.start) : syntax.start, syntax.end());
  };
  if (text.slice(from, to).includes("#")) walk(entry);
  collectUntil(to, to);
  return comments;
}

export function entryOf(parent: Syntax, key: string | number): Entry | undefined {
  if (typeof key === "number") return parent.kind === "list" ? parent.entries[key] : undefined;
  return parent.entries.findLast((entry) => entry.key === key);
}
