import type { ByteString } from "../core/bytes.ts";
import { Builder, type Mode } from "./builder.ts";
import type { YamlError } from "./error.ts";
import type { Scalar } from "./resolve.ts";
import { misplacedToken, readPrologue } from "./syntax/document.ts";
import { readAnchorName, readTag } from "./syntax/properties.ts";
import { skipBlockScalar, skipPlain, skipQuoted, withoutTrailingBlanks } from "./syntax/scalar-extent.ts";
import { blockText, foldLines, quotedText } from "./syntax/scalar-text.ts";
import { skimEntries, skimPlainEntry } from "./syntax/skim.ts";
import type { Source } from "./syntax/source.ts";
import {
  ALIAS,
  ANCHOR,
  BLOCK_SCALAR,
  BOUNDARY,
  CLOSE_LIST,
  CLOSE_MAP,
  COMMA,
  DEDENT,
  EXPLICIT_KEY,
  EXPLICIT_VALUE,
  ITEM,
  KEY,
  KEY_COLON,
  NESTED_LIST,
  NESTED_MAP,
  OPEN_LIST,
  OPEN_MAP,
  PLAIN,
  QUOTED,
  TAG,
  Tokens,
} from "./syntax/tokens.ts";
import { STANDARD_TAGS } from "./tags.ts";
import type { Tree } from "./tree.ts";

const ANY_KEY = KEY | EXPLICIT_KEY;
const ANY_COLON = KEY_COLON | EXPLICIT_VALUE;
/** The tokens that leave a key or value of a block map empty. */
const NEXT_IN_MAP = ANY_KEY | ANY_COLON | DEDENT;
const ANYTHING = -1;

/** Whether to build the value of a key. It is asked at the depths 1 and 2. */
export type WantsKey = (key: Scalar, depth: number) => boolean;

/** Recursive descent over one document. Where nobody wants a subtree, the same steps check it and build nothing. */
export class Parser {
  readonly tokens: Tokens;
  readonly builder: Builder;
  private wantsKey: WantsKey | undefined;
  private tagPrefixes: ReadonlyMap<string, ByteString> | undefined = undefined;
  private isWanted = true;
  /** Where the token after the latest `<<` that may be a merge key starts. */
  private mergeKeyEnd = -1;

  constructor(source: Source, mode: Mode, wantsKey?: WantsKey, Meaning = Builder) {
    this.tokens = new Tokens(source);
    this.builder = new Meaning(this.tokens, mode);
    this.wantsKey = wantsKey;
  }

  /** Whatever follows the first document is ignored, but for its first token. */
  document(): Tree {
    const tokens = this.tokens;
    tokens.skipGap();
    if (tokens.pos === tokens.text.length) return null;
    this.tagPrefixes = readPrologue(tokens);
    const root = this.node(this.tagPrefixes ? BOUNDARY : 0, false);
    tokens.peek();
    tokens.check();
    this.builder.checkAliasShare(0);
    return root;
  }

  /** The node is empty if the next token is one of `emptyBefore`. */
  private node(emptyBefore: number, isKey: boolean): Tree {
    const tokens = this.tokens;
    const kind = tokens.peek();
    this.builder.nodes++;
    if (kind === ALIAS) {
      const start = tokens.pos;
      const value = this.builder.alias(readAnchorName(tokens), isKey, start);
      tokens.skipGap();
      return value;
    }
    if (kind & (ANCHOR | TAG)) return this.nodeWithProperties(emptyBefore === NEXT_IN_MAP, isKey);
    return this.content(kind, emptyBefore, emptyBefore === NEXT_IN_MAP, isKey);
  }

  private content(kind: number, emptyBefore: number, inBlockMap: boolean, isKey: boolean): Tree {
    if (kind === PLAIN) return this.plain(isKey);
    if (kind === NESTED_MAP) return this.blockMap();
    const start = this.tokens.pos;
    if (kind & (QUOTED | BLOCK_SCALAR)) return this.builder.delimited(this.delimitedText(kind, this.isWanted), start);
    if (kind === NESTED_LIST || (kind === ITEM && inBlockMap)) return this.blockList();
    if (kind === OPEN_LIST) return this.flowList();
    if (kind === OPEN_MAP) return this.flowMap();
    if (kind & emptyBefore) return null;
    const character = this.tokens.text[this.tokens.pos];
    throw this.misplaced(
      "did not find expected node content",
      character === undefined
        ? "the text ends where a value is expected"
        : `expected a value, but found "${character}"`,
    );
  }

  private nodeWithProperties(inBlockMap: boolean, isKey: boolean): Tree {
    const { tokens, builder } = this;
    const start = tokens.pos;
    let anchor: string | undefined;
    let written: { handle: string; suffix: ByteString; offset: number } | undefined;
    let kind = tokens.peek();
    while ((kind === ANCHOR && anchor === undefined) || (kind === TAG && !written)) {
      if (kind === ANCHOR) anchor = readAnchorName(tokens);
      else written = { offset: tokens.pos, ...readTag(tokens) };
      tokens.skipGap();
      kind = tokens.peek();
    }
    const tag = written && this.expandTag(written.handle, written.suffix, written.offset);

    const readNode = (): Tree => {
      const isCollection = kind & (NESTED_MAP | NESTED_LIST | OPEN_LIST | OPEN_MAP) || (kind === ITEM && inBlockMap);
      if (tag === undefined) return this.content(kind, ANYTHING, inBlockMap, isKey);
      if (isCollection) return builder.taggedCollection(tag, this.content(kind, ANYTHING, inBlockMap, isKey), start);
      let text = "";
      if (kind === PLAIN) text = this.plainText();
      else if (kind & (QUOTED | BLOCK_SCALAR)) text = this.delimitedText(kind, true);
      if (text === "<<" && (tag === "!" || tag === `${STANDARD_TAGS}merge`)) this.mergeKeyEnd = tokens.pos;
      return builder.tagged(tag, text, isKey, start);
    };
    if (anchor === undefined) return readNode();
    const wasWanted = this.isWanted;
    const wantsKey = this.wantsKey;
    // An alias may need any part of it.
    this.isWanted = true;
    this.wantsKey = undefined;
    const node = builder.anchored(anchor, readNode, start);
    this.wantsKey = wantsKey;
    this.isWanted = wasWanted;
    return node;
  }

  private expandTag(handle: string, suffix: ByteString, offset: number): ByteString {
    const prefix = this.tagPrefixes?.get(handle) ?? (handle === "!!" ? STANDARD_TAGS : handle);
    if (handle.length <= 2 || this.tagPrefixes?.has(handle)) return prefix + suffix;
    const problem = `no %TAG directive defines ${handle}; quote a value that starts with "!"`;
    throw misplacedToken(this.tokens, "found undefined tag handle", problem, offset, offset);
  }

  private plain(isKey: boolean): Tree {
    const tokens = this.tokens;
    // Unwanted text still matters if it is .inf or .nan, which start with a sign or a dot.
    if (!this.isWanted && tokens.text.charCodeAt(tokens.pos) > 0x2e) {
      skipPlain(tokens);
      tokens.skipGap();
      return null;
    }
    const start = tokens.pos;
    const text = this.plainText();
    if (text === "<<") this.mergeKeyEnd = tokens.pos;
    return this.builder.plain(text, isKey, start);
  }

  private plainText(): ByteString {
    const tokens = this.tokens;
    const start = tokens.pos;
    const text = foldLines(tokens.content.slice(start, skipPlain(tokens)));
    tokens.skipGap();
    return text;
  }

  private delimitedText(kind: number, isWanted: boolean): ByteString {
    const tokens = this.tokens;
    const { content, pos: start } = tokens;
    let text = "";
    if (kind === QUOTED) {
      skipQuoted(tokens);
      if (isWanted) text = quotedText(content[start]!, content.slice(start + 1, tokens.pos - 1));
    } else {
      const indent = skipBlockScalar(tokens);
      if (isWanted) text = blockText(content.slice(start, tokens.pos), indent);
    }
    tokens.skipGap();
    return text;
  }

  private blockList(): Tree {
    const { tokens, builder } = this;
    const outer = tokens.indent;
    // A list may share the column of the map that holds it, and then that map's next key ends it.
    const sharesColumn = tokens.column === outer;
    const emptyBefore = sharesColumn ? ITEM | NEXT_IN_MAP : ITEM | DEDENT;
    const items: Tree[] | undefined = this.isWanted ? [] : undefined;
    builder.enter();
    tokens.indent = tokens.column;
    while (tokens.peek() === ITEM) {
      tokens.advance();
      const item = this.node(emptyBefore, false);
      items?.push(item);
    }
    if (!sharesColumn && tokens.peek() !== DEDENT) {
      throw this.misplacedInBlock("did not find expected '-' indicator", "list item");
    }
    tokens.indent = outer;
    builder.depth--;
    return items ?? null;
  }

  private blockMap(): Tree {
    const { tokens, builder } = this;
    const outer = tokens.indent;
    const map = this.isWanted ? new Map<Scalar, Tree>() : undefined;
    builder.enter();
    tokens.indent = tokens.column;
    while (tokens.column >= tokens.indent) {
      const hasSkimmed = tokens.column === tokens.indent && (map ? this.plainEntry(map) : skimEntries(tokens));
      if (!hasSkimmed) this.blockEntry(map);
      else if (tokens.column > tokens.indent) this.blockMap();
    }
    tokens.indent = outer;
    builder.depth--;
    return map ?? null;
  }

  /** The short way for the commonest entry. Tells whether there was one. */
  private plainEntry(map: Map<Scalar, Tree>): boolean {
    const { tokens, builder } = this;
    const { text, pos: start } = tokens;
    const end = this.wantsKey ? -1 : skimPlainEntry(tokens);
    if (end === -1) return false;
    const colon = text.indexOf(":", start);
    const written = builder.plain(text.slice(start, colon), true, start);
    const key = typeof written === "string" ? written : builder.key(written, start);
    builder.nodes += 2;
    builder.set(map, key, builder.plain(text.slice(colon + 2, end), false, colon + 2), start);
    return true;
  }

  private blockEntry(map: Map<Scalar, Tree> | undefined): void {
    const { tokens, builder } = this;
    const kind = tokens.peek();
    if (kind === KEY && tokens.keyIsPlain) {
      const start = tokens.pos;
      const text = tokens.text.slice(start, withoutTrailingBlanks(tokens.text, tokens.keyColon));
      builder.nodes++;
      tokens.pos = tokens.keyColon + 1;
      tokens.keyAllowed = false;
      tokens.skipGap();
      this.value(map, builder.plain(text, true, start), text === "<<", start, NEXT_IN_MAP);
    } else if (kind & ANY_KEY) {
      tokens.advance();
      this.pair(map, NEXT_IN_MAP, NEXT_IN_MAP);
    } else throw this.misplacedInBlock("did not find expected key", "key");
  }

  /** A key of any form, and its value if `valueEmptyBefore` is given and a colon follows. */
  private pair(map: Map<Scalar, Tree> | undefined, keyEmptyBefore: number, valueEmptyBefore: number | undefined): void {
    const tokens = this.tokens;
    const start = tokens.pos;
    const wasWanted = this.isWanted;
    this.isWanted = true;
    const key = this.node(keyEmptyBefore, true);
    this.isWanted = wasWanted;
    const isMerge = key === "<<" && this.mergeKeyEnd === tokens.pos;
    const hasColon = valueEmptyBefore !== undefined && tokens.peek() & ANY_COLON;
    if (hasColon) tokens.advance();
    this.value(map, key, isMerge, start, hasColon ? valueEmptyBefore : undefined);
  }

  /** The value is absent where `emptyBefore` is. */
  private value(
    map: Map<Scalar, Tree> | undefined,
    written: Tree,
    isMerge: boolean,
    start: number,
    emptyBefore: number | undefined,
  ): void {
    const builder = this.builder;
    const key = typeof written === "string" ? written : builder.key(written, start);
    const wasWanted = this.isWanted;
    const isAlias = isMerge && this.tokens.peek() === ALIAS;
    if (isMerge) this.isWanted = true;
    else if (wasWanted && builder.depth <= 2 && this.wantsKey) this.isWanted = this.wantsKey(key, builder.depth);
    let value: Tree = null;
    if (emptyBefore === undefined) builder.nodes++;
    else value = this.node(emptyBefore, false);
    this.isWanted = wasWanted;
    if (isMerge) builder.merge(map, value, isAlias, start);
    else if (map) builder.set(map, key, value, start);
  }

  private flowList(): Tree {
    const { tokens, builder } = this;
    const start = this.openFlow();
    const items: Tree[] = [];
    while (this.hasFlowEntry(CLOSE_LIST, items.length === 0, start)) {
      if (!(tokens.peek() & ANY_KEY)) {
        items.push(this.node(0, false));
        continue;
      }
      const pair = new Map<Scalar, Tree>();
      builder.nodes++;
      builder.enter();
      tokens.advance();
      if (tokens.peek() & (EXPLICIT_VALUE | COMMA | CLOSE_LIST)) this.pairWithoutKey(pair);
      else this.pair(pair, 0, COMMA | CLOSE_LIST);
      builder.depth--;
      items.push(pair);
    }
    return items;
  }

  /** Go drops the token after a lone `?` in a list. */
  private pairWithoutKey(pair: Map<Scalar, Tree>): void {
    const tokens = this.tokens;
    const start = tokens.pos;
    tokens.advance();
    const hasColon = tokens.peek() === EXPLICIT_VALUE;
    if (hasColon) tokens.advance();
    this.value(pair, null, false, start, hasColon ? COMMA | CLOSE_LIST : undefined);
  }

  private flowMap(): Tree {
    const tokens = this.tokens;
    const start = this.openFlow();
    const map = new Map<Scalar, Tree>();
    for (let isFirst = true; this.hasFlowEntry(CLOSE_MAP, isFirst, start); isFirst = false) {
      if (tokens.peek() & ANY_KEY) {
        tokens.advance();
        this.pair(map, EXPLICIT_VALUE | COMMA | CLOSE_MAP, COMMA | CLOSE_MAP);
      } else this.pair(map, 0, undefined);
    }
    return map;
  }

  private openFlow(): number {
    const start = this.tokens.pos;
    this.builder.enter();
    this.tokens.advance();
    return start;
  }

  /** Moves over the comma before an entry, or over the closing bracket. */
  private hasFlowEntry(close: number, isFirst: boolean, start: number): boolean {
    const tokens = this.tokens;
    if (!isFirst && tokens.peek() === COMMA) tokens.advance();
    else if (!isFirst && tokens.peek() !== close) {
      const bracket = close === CLOSE_LIST ? "]" : "}";
      const wording = `did not find expected ',' or '${bracket}'`;
      if (tokens.peek() !== BOUNDARY) throw this.misplaced(wording, `expected "," or "${bracket}"`);
      throw this.misplaced(wording, `this "${tokens.text[start]}" is never closed`, start);
    }
    if (tokens.peek() !== close) return true;
    tokens.advance();
    this.builder.depth--;
    return false;
  }

  private misplacedInBlock(wording: string, entry: string): YamlError {
    const { text, lineStart, pos, column, indent } = this.tokens;
    let problem = `expected a ${entry} here, as on the lines above`;
    if (/[^ ]/.test(text.slice(lineStart, pos))) problem = "text follows a finished value: quote the whole value";
    else if (column !== indent) problem = `the indentation of this line matches no ${entry} above it`;
    return this.misplaced(wording, problem);
  }

  private misplaced(wording: string, problem: string, fault = this.tokens.pos): YamlError {
    return misplacedToken(this.tokens, wording, problem, this.tokens.pos, fault);
  }
}
