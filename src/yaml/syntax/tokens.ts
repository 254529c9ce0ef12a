import { spend, spendOnBytes } from "../../core/budget.ts";
import type { YamlError } from "../error.ts";
import { COLON, Cursor, isGapAt, NEWLINE } from "./cursor.ts";
import { readAnchorName, readDirective, readTag } from "./properties.ts";
import { plainStop, skipBlockScalar, skipPlain, skipQuoted, TAB_INDENTATION } from "./scalar-extent.ts";

// Kinds of token are bits, so that a set of them is a number.
export const PLAIN = 1 << 0;
export const QUOTED = 1 << 1;
export const BLOCK_SCALAR = 1 << 2;
export const ALIAS = 1 << 3;
export const ANCHOR = 1 << 4;
export const TAG = 1 << 5;
export const OPEN_LIST = 1 << 6;
export const OPEN_MAP = 1 << 7;
export const CLOSE_LIST = 1 << 8;
export const CLOSE_MAP = 1 << 9;
export const COMMA = 1 << 10;
export const ITEM = 1 << 11;
export const EXPLICIT_KEY = 1 << 12;
export const EXPLICIT_VALUE = 1 << 13;
/** The end of the text, `---`, `...` or a directive. */
export const BOUNDARY = 1 << 14;
/** A node that a colon follows on its line. */
export const KEY = 1 << 15;
/** The colon of a `KEY`, outside brackets. */
export const KEY_COLON = 1 << 16;
/** Anything left of the current block. */
export const DEDENT = 1 << 17;
/** An item or a key right of the current block. */
export const NESTED_LIST = 1 << 18;
export const NESTED_MAP = 1 << 19;
/** Fits nowhere. */
const STRAY = 1 << 20;

const MAY_START_KEY = PLAIN | QUOTED | ALIAS | ANCHOR | TAG | OPEN_LIST | OPEN_MAP;
const LONGEST_KEY = 1024;

/** Tells which token is next. There is no list of tokens: the parser takes each straight from the text. */
export class Tokens extends Cursor {
  /** Where the latest `KEY` outside brackets has its colon. */
  keyColon = -1;
  /** Whether that key is nothing but plain text. */
  keyIsPlain = false;
  private peekedAt = -1;
  private peeked = 0;
  private lookedTo = 0;
  /** Go forgets that `[]` and `{}` may be keys until it meets the token after them. */
  private forgottenKey: { start: number; next: number; isRequired: boolean } | undefined = undefined;

  /** How far the text has been read, looking ahead included. */
  get reached(): number {
    return Math.max(this.pos, this.lookedTo);
  }

  peek(): number {
    const inBlock = this.flowLevel === 0;
    if (inBlock && this.column < this.indent) return DEDENT;
    if (this.peekedAt !== this.pos) {
      this.peeked = this.classify();
      this.peekedAt = this.pos;
    }
    const kind = this.peeked;
    if (!inBlock || this.column === this.indent) return kind;
    return kind === ITEM ? NESTED_LIST : kind & (KEY | EXPLICIT_KEY | EXPLICIT_VALUE) ? NESTED_MAP : kind;
  }

  /** Moves to the next token or, from a `KEY`, to the node that it starts with. */
  advance(): void {
    if (this.peeked === KEY) {
      this.keyAllowed = false;
      this.peekedAt = -1;
      return;
    }
    this.skip(this.peeked);
    this.skipGap();
  }

  /** Checks the next token: Go reports a fault inside a token before it finds the token out of place. */
  check(): void {
    const pos = this.pos;
    const kind = this.peekedAt === pos ? this.peeked : this.kindHere();
    this.skip(kind);
    if (kind !== BOUNDARY) this.lookedTo = this.reached;
    this.pos = pos;
  }

  private classify(): number {
    const kind = this.kindHere();
    const forgotten = this.forgottenKey;
    if (forgotten?.next === this.pos) {
      if (kind === EXPLICIT_VALUE && !this.isBeyondKey(forgotten.start)) return STRAY;
      if (forgotten.isRequired && this.endsKey(kind, forgotten.start)) throw this.missingColon(forgotten.start, true);
    }
    if (kind === EXPLICIT_VALUE) return this.pos === this.keyColon ? KEY_COLON : this.checkExplicitValue();
    if (!this.keyAllowed || !(kind & MAY_START_KEY)) return kind;

    const inBlock = this.flowLevel === 0;
    if (kind === PLAIN && inBlock) {
      const stop = plainStop(this.text, this.pos, false);
      const code = stop < this.text.length ? this.text.charCodeAt(stop) : NEWLINE;
      if (code === COLON && stop - this.pos <= LONGEST_KEY) {
        this.keyColon = stop;
        this.keyIsPlain = true;
        return KEY;
      }
      if (code === NEWLINE && this.column !== this.indent) return PLAIN;
    }
    const colon = this.findColon(kind);
    if (colon === -1) return kind;
    if (inBlock) this.keyColon = colon;
    this.keyIsPlain = false;
    return KEY;
  }

  private kindHere(): number {
    if (this.column === -1) return BOUNDARY;
    const inFlow = this.flowLevel > 0;
    const character = this.text[this.pos]!;
    if (character >= "a" && character <= "z") return PLAIN;
    switch (character) {
      case "-":
        if (!isGapAt(this.text, this.pos + 1)) return PLAIN;
        if (inFlow || this.keyAllowed) return ITEM;
        throw this.lexicalError(
          "block sequence entries are not allowed in this context",
          'a list item must start its own line; quote a value that starts with "- "',
        );
      case '"':
      case "'":
        return QUOTED;
      case ":":
        return inFlow || isGapAt(this.text, this.pos + 1) ? EXPLICIT_VALUE : PLAIN;
      case "?":
        if (!inFlow && !isGapAt(this.text, this.pos + 1)) return PLAIN;
        if (inFlow || this.keyAllowed) return EXPLICIT_KEY;
        throw this.lexicalError("mapping keys are not allowed in this context", 'quote a value that starts with "?"');
      case "[":
        return OPEN_LIST;
      case "{":
        return OPEN_MAP;
      case "]":
        return CLOSE_LIST;
      case "}":
        return CLOSE_MAP;
      case ",":
        return COMMA;
      case "*":
        return ALIAS;
      case "&":
        return ANCHOR;
      case "!":
        return TAG;
      case "|":
      case ">":
        if (inFlow) break;
        return BLOCK_SCALAR;
      case "\t":
      case "%":
      case "@":
      case "`":
        break;
      default:
        // A forbidden control character fails the document later; until then it must not pass for a blank.
        if (character > " ") return PLAIN;
    }
    throw this.lexicalError(
      "found character that cannot start any token",
      character === "\t" ? TAB_INDENTATION : `quote a value that starts with "${character}"`,
    );
  }

  private checkExplicitValue(): number {
    if (this.flowLevel > 0 || this.keyAllowed) return EXPLICIT_VALUE;
    const isOnlyColon = plainStop(this.text, this.lineStart, false) === this.pos;
    throw this.lexicalError(
      "mapping values are not allowed in this context",
      isOnlyColon
        ? "this key continues the text on the line above: check its indentation, and that the key above has a colon"
        : 'a value that contains ": " or ends in ":" must be quoted, and a nested key must start its own line',
    );
  }

  private skip(kind: number): void {
    if (kind === PLAIN) skipPlain(this);
    else if (kind === QUOTED) skipQuoted(this);
    else if (kind === BLOCK_SCALAR) skipBlockScalar(this);
    else if (kind & (ALIAS | ANCHOR)) readAnchorName(this);
    else if (kind === TAG) readTag(this);
    else if (kind !== BOUNDARY) {
      if (kind & (OPEN_LIST | OPEN_MAP)) this.flowLevel++;
      else if (kind & (CLOSE_LIST | CLOSE_MAP) && this.flowLevel > 0) this.flowLevel--;
      this.keyAllowed =
        kind & (EXPLICIT_KEY | EXPLICIT_VALUE) ? this.flowLevel === 0 : !(kind & (CLOSE_LIST | CLOSE_MAP | KEY_COLON));
      this.pos++;
    } else if (this.text[this.pos] === "%") readDirective(this);
    else {
      this.pos = Math.min(this.pos + 3, this.text.length);
      this.keyAllowed = false;
    }
  }

  /** Looks ahead for the colon that would make the node here a key, and comes back. Gives -1 if there is none. */
  private findColon(first: number): number {
    const { pos: start, lineStart, column, indent, flowLevel } = this;
    // At the column of its block, only a key can follow.
    const isRequired = flowLevel === 0 && column === indent;
    let isForgettable = (first & (OPEN_LIST | OPEN_MAP)) !== 0;
    let colon = -1;
    for (let kind = first; ; kind = this.kindHere()) {
      spend(2);
      const isOutermost = this.flowLevel === flowLevel;
      if (isOutermost && kind === EXPLICIT_VALUE && !this.isBeyondKey(start)) {
        colon = this.pos;
        break;
      }
      const isLast = this.pos === this.text.length || (isOutermost && this.endsKey(kind, start));
      if (isLast && isRequired) throw this.missingColon(start, true);
      if (kind === EXPLICIT_VALUE) this.checkExplicitValue();
      if (!isOutermost && this.keyAllowed && kind & MAY_START_KEY) isForgettable = false;
      if (this.flowLevel === 0) this.indent = Math.min(indent, this.column);
      this.skip(kind);
      if (isLast) break;
      if (isForgettable && this.flowLevel === flowLevel) {
        this.skipGap();
        this.forgottenKey = { start, next: this.pos, isRequired };
        break;
      }
      if (this.isBeyondKey(start)) {
        if (isRequired) throw this.missingColon(start, false);
        break;
      }
      this.skipGap();
    }
    spendOnBytes(this.pos - start);
    this.lookedTo = this.reached;
    this.pos = start;
    this.lineStart = lineStart;
    this.column = column;
    this.indent = indent;
    this.flowLevel = flowLevel;
    this.keyAllowed = true;
    return colon;
  }

  private endsKey(kind: number, start: number): boolean {
    return !(kind & MAY_START_KEY) || this.lineStart > start;
  }

  /** A key fits on one line, in a limited number of characters. */
  private isBeyondKey(start: number): boolean {
    const bytes = this.pos - start;
    if (this.lineStart > start || bytes > LONGEST_KEY * 4) return true;
    if (bytes <= LONGEST_KEY) return false;
    spendOnBytes(bytes);
    return this.text.slice(start, this.pos).replace(/[\x80-\xbf]+/g, "").length > LONGEST_KEY;
  }

  private missingColon(start: number, atToken: boolean): YamlError {
    const wording = "could not find expected ':'";
    const problem = 'this line needs a key and ": ", or more indentation if it belongs to the value above';
    if (!atToken) return this.lexicalError(wording, problem, start);
    const line = this.tokenLine(this.pos);
    return this.error(line === 1 ? wording : `line ${line}: ${wording}`, problem, start);
  }
}
