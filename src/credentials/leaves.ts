import type { ValuePath } from "../core/diagnostic.ts";
import { matchAt } from "../core/sticky.ts";
import { endOfEntry, isSchemaAt } from "./crd-schema.ts";
import { closingQuote, type Decoded, decodeScalar, type Style } from "./scalar.ts";

// Reads whatever looks like YAML or JSON, and never fails: credentials must also be found in a file that is half
// typed, in a template and in comments. A line that is neither, as in an INI file or a script, is a leaf of its own.

export interface Range {
  start: number;
  end: number;
}

/** The document, an entry of a map or an item of a list. */
export interface Place {
  path: ValuePath;
  parent: Place | undefined;
  /** The texts of the scalars directly below, by key or index. */
  scalars?: Map<string | number, string>;
}

/** A scalar, with its range inside any quotes. An alias repeats the leaves of its anchor, under other paths. */
export interface Leaf extends Range, Decoded {
  style: Style;
  path: ValuePath;
  place: Place;
  /** Where it is written, which differs from `path` in a repeat. */
  origin: ValuePath;
}

interface Level extends Place {
  column: number;
  items: number;
  anchor?: Anchor;
}

/** Its leaves are those from `first` to before `last`. */
interface Anchor {
  place: Place;
  first: number;
  last?: number;
}

const DEEPEST_PATH = 100;
const MOST_REPEATS = 200_000;

const BLANKS = /[ \t\r\ufeff]*/y;
const MARKER = /(?:---|\.\.\.)(?=\s|$)/y;
const DASH = /-(?=\s|$)/y;
/** A key with `=`, a quote or a flag in it is far likelier a line of a script, and one of many words a sentence. */
const KEY =
  /(?:("(?:[^"\\\n]|\\.){0,512}"|'(?:[^'\n]|''){0,512}')[ \t]*:|(?!(?:[^\s:]{1,64} ){4})([^\s"'[{#&!](?:[^\n:#=" ]|:(?=\S)|(?<=\S)#| (?!--?\w)){0,512}):(?=\s|$))/y;
const PROPERTY = /&([^\s,[\]{}]+)|!!\w+(?=\s)|!\S{0,64}(?=[ \t]+\S)/y;
const ALIAS = /\*([^\s,[\]{}]+)/y;
const BLOCK_HEADER = /[|>][-+\d]{0,2}(?=[ \t\r]*(?:[\n#]|$))/y;
const LINE_IS_DONE = /[,;]?[ \t\r]*(?:[\n#]|$)/y;
const PLAIN_END = /\n|[ \t]#|$/g;
const LINE_END = /\n|$/g;
const FLOW_PLAIN_END = /[\n,[\]{}]|[ \t]#|:[\s,[\]{}]|$/g;
const FLOW_COLON = /[ \t]*:/y;

const level = (parent: Place | undefined, key: string | number | undefined, column: number): Level => {
  const above = parent?.path ?? [];
  // The entries that a merge key brings belong to its map.
  const path = key === undefined || key === "<<" ? above : [...above.slice(-DEEPEST_PATH), key];
  return { path, parent, column, items: 0 };
};

function keyText(source: string): string {
  const [quote] = source;
  return quote === '"' || quote === "'" ? decodeScalar(source.slice(1, -1), quote).text : source;
}

class Reader {
  readonly leaves: Leaf[] = [];
  readonly comments: Range[] = [];
  readonly #text: string;
  readonly #anchors = new Map<string, Anchor>();
  #levels = [level(undefined, undefined, -1)];
  #at = 0;
  #repeats = 0;
  /** A bracket before this offset is text: one was followed this far in vain. */
  #brokenUntil = 0;

  constructor(text: string) {
    this.#text = text;
    while (this.#at < text.length) this.#line();
  }

  get #top(): Level {
    return this.#levels.at(-1)!;
  }

  #take(sticky: RegExp): RegExpExecArray | null {
    const match = matchAt(sticky, this.#text, this.#at);
    if (match) this.#at = this.#afterBlanks(sticky.lastIndex);
    return match;
  }

  #afterBlanks(offset: number): number {
    BLANKS.lastIndex = offset;
    return BLANKS.test(this.#text) ? BLANKS.lastIndex : offset;
  }

  #lineEnd(offset: number): number {
    const end = this.#text.indexOf("\n", offset);
    return end < 0 ? this.#text.length : end;
  }

  #hasContent(offset: number): boolean {
    return offset < this.#text.length && this.#text[offset] !== "\n" && this.#text[offset] !== "#";
  }

  #pop(): void {
    const { anchor } = this.#levels.pop()!;
    if (anchor) anchor.last = this.leaves.length;
  }

  #line(): void {
    const margin = this.#at + Number(this.#text[this.#at] === "\ufeff");
    this.#at = this.#afterBlanks(margin);
    if (this.#take(MARKER)) this.#levels = [level(undefined, undefined, -1)];
    while (this.#hasContent(this.#at)) {
      const column = this.#at - margin;
      const isItem = this.#take(DASH) !== null;
      // A list may stand in the column of its key.
      const holdsList = () => isItem && typeof this.#top.path.at(-1) !== "number";
      while (this.#top.column > column || (this.#top.column === column && !holdsList())) this.#pop();
      if (isItem) {
        this.#levels.push(level(this.#top, this.#top.items++, column));
        continue;
      }
      this.#properties();
      const key = this.#take(KEY);
      if (key) this.#levels.push(level(this.#top, keyText(key[1] ?? key[2]!.trimEnd()), column));
      this.#properties();
      if (key && isSchemaAt(this.#top.path, -1)) this.#at = endOfEntry(this.#text, this.#at, column);
      else if (this.#hasContent(this.#at)) this.#value();
      break;
    }
    this.#endLine();
  }

  #endLine(): void {
    const [start, end] = [this.#afterBlanks(this.#at), this.#lineEnd(this.#at)];
    if (this.#text[start] === "#") this.comments.push({ start, end });
    this.#at = end + 1;
  }

  #properties(): void {
    for (let property; (property = this.#take(PROPERTY));) {
      if (!property[1]) continue;
      this.#top.anchor = { place: this.#top, first: this.leaves.length };
      this.#anchors.set(property[1], this.#top.anchor);
    }
  }

  #value(): void {
    const [text, start] = [this.#text, this.#at];
    const first = text[start];
    if (first === '"' || first === "'") {
      const end = closingQuote(text, start);
      if (end >= 0 && matchAt(LINE_IS_DONE, text, end + 1)) return this.#quoted(end);
    } else if (first === "[" || (first === "{" && text[start + 1] !== "{")) {
      if (start >= this.#brokenUntil && this.#flowOrNothing()) return;
    } else if (this.#take(BLOCK_HEADER)) return this.#block(first === ">" ? ">" : "|");
    else if (this.#alias()) return;
    this.#plain();
  }

  #add(start: number, end: number, style: Style, indent?: number): void {
    const place = this.#top;
    const { text, sourceOffset } = decodeScalar(this.#text.slice(start, end), style, indent);
    this.leaves.push({ start, end, text, sourceOffset, style, path: place.path, origin: place.path, place });
    if (place.parent) (place.parent.scalars ??= new Map()).set(place.path.at(-1) ?? "", text);
  }

  #quoted(end: number): void {
    this.#add(this.#at + 1, end, this.#text[this.#at] === '"' ? '"' : "'");
    this.#at = end + 1;
  }

  /** Where the words from `start` end, before the next match of `stop`. */
  #wordsEnd(start: number, stop: RegExp): number {
    return start + this.#text.slice(start, matchAt(stop, this.#text, start)!.index).trimEnd().length;
  }

  /** The first word of the line after `offset`, blank lines aside, and its column. */
  #nextLine(offset: number): { start: number; column: number } {
    let [margin, start] = [offset, this.#afterBlanks(offset)];
    while (this.#text[start] === "\n") start = this.#afterBlanks((margin = start + 1));
    return { start, column: margin === offset || start === this.#text.length ? -1 : start - margin };
  }

  #plain(): void {
    const start = this.#at;
    // Outside any map or list it is no YAML, so a `#` may be part of a value.
    let end = this.#wordsEnd(start, this.#top.parent ? PLAIN_END : LINE_END);
    while (this.#top.parent) {
      const next = this.#nextLine(end);
      if (next.column <= this.#top.column || !this.#hasContent(next.start)) break;
      if (matchAt(KEY, this.#text, next.start) || matchAt(DASH, this.#text, next.start)) break;
      end = this.#wordsEnd(next.start, PLAIN_END);
    }
    this.#add(start, end, "plain");
    this.#at = end;
  }

  #block(style: Style): void {
    this.#endLine();
    let end = --this.#at;
    const first = this.#nextLine(end);
    if (first.column <= this.#top.column) return;
    for (let next = first; next.column > this.#top.column; next = this.#nextLine(end)) {
      // A comment may follow a block, further left than its lines.
      if (next.column < first.column && this.#text[next.start] === "#") break;
      end = next.start + this.#text.slice(next.start, this.#lineEnd(next.start)).trimEnd().length;
    }
    this.#add(first.start, end, style, first.column);
    this.#at = end;
  }

  #alias(): boolean {
    const anchor = this.#anchors.get(matchAt(ALIAS, this.#text, this.#at)?.[1] ?? "");
    if (!anchor) return false;
    this.#take(ALIAS);
    const { first, last = first, place } = anchor;
    this.#repeats += last - first;
    for (const leaf of this.#repeats > MOST_REPEATS ? [] : this.leaves.slice(first, last)) {
      const path = [...this.#top.path, ...leaf.path.slice(place.path.length)].slice(-DEEPEST_PATH);
      this.leaves.push({ ...leaf, path, place: leaf.place === place ? this.#top : leaf.place });
    }
    return true;
  }

  #flowOrNothing(): boolean {
    const [start, depth, leaves, comments] = [this.#at, this.#levels.length, this.leaves.length, this.comments.length];
    if (this.#flow() && matchAt(LINE_IS_DONE, this.#text, this.#at)) return true;
    this.#brokenUntil = this.#at;
    this.#at = start;
    this.#levels.length = depth;
    this.leaves.length = leaves;
    this.comments.length = comments;
    return false;
  }

  /** False where the brackets hold no flow collection. Each open bracket has a level for its current entry. */
  #flow(): boolean {
    const text = this.#text;
    const open: { isList: boolean; items: number; depth: number }[] = [];
    const enter = (key: string | number) => this.#levels.push(level(this.#top, key, this.#top.column));
    /** The current entry has its value. A key or a bracket after that shows that a bracket was left open. */
    let isFilled = false;
    do {
      this.#at = this.#afterBlanks(this.#at);
      this.#properties();
      const first = text[this.#at];
      const current = open.at(-1);
      if (first === undefined) return false;
      if (first === "\n" || first === "#") this.#endLine();
      else if (first === "[" || first === "{") {
        if (isFilled) return false;
        this.#at++;
        open.push({ isList: first === "[", items: 0, depth: this.#levels.length });
        if (first === "[") enter(0);
      } else if (current && ",]}".includes(first)) {
        this.#at++;
        while (this.#levels.length > current.depth) this.#pop();
        isFilled = first !== ",";
        if (isFilled) open.pop();
        else if (current.isList) enter(++current.items);
      } else if (!this.#alias()) {
        const isQuoted = first === '"' || first === "'";
        const end = isQuoted ? closingQuote(text, this.#at) : this.#wordsEnd(this.#at, FLOW_PLAIN_END);
        if (!current || end <= this.#at) return false;
        const isKey = matchAt(FLOW_COLON, text, end + Number(isQuoted)) !== null;
        if (isKey && (isFilled || this.#levels.length > current.depth + Number(current.isList))) return false;
        isFilled = !isKey;
        if (isKey) {
          enter(keyText(text.slice(this.#at, end + Number(isQuoted))));
          this.#at = FLOW_COLON.lastIndex;
        } else if (isQuoted) this.#quoted(end);
        else {
          this.#add(this.#at, end, "plain");
          this.#at = end;
        }
      }
    } while (open.length > 0);
    return true;
  }
}

export const readLeaves = (text: string): { leaves: Leaf[]; comments: Range[] } => new Reader(text);
