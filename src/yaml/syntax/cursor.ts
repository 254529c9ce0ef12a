import type { ByteString } from "../../core/bytes.ts";
import { positionAt } from "../../core/excerpt.ts";
import { CONVERSION_FAILED, YamlError } from "../error.ts";
import { leftoverNear } from "./leftovers.ts";
import type { Source } from "./source.ts";

export const TAB = 0x09;
export const NEWLINE = 0x0a;
export const SPACE = 0x20;
export const HASH = 0x23;
const DASH = 0x2d;
export const COLON = 0x3a;
const PERCENT = 0x25;
const DOT = 0x2e;

const SPACES = / */y;
// Repeated groups are bounded throughout, since each round takes room on the regex engine's stack.
const COMMENT_LINES = /[^\n]*(?:\n+ *#[^\n]*){0,999}/y;

/** Where a sticky pattern that may match nothing ends. */
export function endOfRun(pattern: RegExp, text: ByteString, start: number): number {
  pattern.lastIndex = start;
  pattern.test(text);
  return pattern.lastIndex;
}

export function endOfSpaces(text: ByteString, start: number): number {
  SPACES.lastIndex = start;
  SPACES.test(text);
  return SPACES.lastIndex;
}

/** Whether a blank, a break or the end of the text is there. */
export const isGapAt = (text: ByteString, pos: number): boolean => pos >= text.length || text.charCodeAt(pos) <= SPACE;

export const isDocumentMarkerAt = (text: ByteString, lineStart: number): boolean =>
  (text.startsWith("---", lineStart) || text.startsWith("...", lineStart)) && isGapAt(text, lineStart + 3);

/** A place in the text, and the context that decides what the characters there mean. */
export class Cursor {
  readonly text: ByteString;
  readonly content: ByteString;
  /** PyYAML differs from Go in two escapes, and in what `?` and `:` mean inside brackets. */
  isPyYaml = false;
  pos = 0;
  lineStart = 0;
  /** Of the token at `pos`; -1 at a document's boundary, which so ends every block. */
  column = 0;
  /** The column of the innermost block collection. */
  indent = -1;
  /** How many brackets are open. */
  flowLevel = 0;
  /** Whether a key or a list item may start here. */
  keyAllowed = true;

  constructor(source: Source) {
    this.text = source.text;
    this.content = source.content;
  }

  /** Moves over blanks, breaks and comments to the next token. */
  skipGap(): void {
    const text = this.text;
    let pos = this.pos;
    let code = 0;
    while (pos < text.length) {
      code = text.charCodeAt(pos);
      if (code === NEWLINE) {
        this.lineStart = ++pos;
        if (this.flowLevel === 0) this.keyAllowed = true;
        pos = endOfSpaces(text, pos);
      } else if (code === HASH) {
        pos = endOfRun(COMMENT_LINES, text, pos);
      } else if (code === SPACE || (code === TAB && (this.flowLevel > 0 || !this.keyAllowed))) pos++;
      else break;
    }
    this.pos = pos;
    const column = pos - this.lineStart;
    const atBoundary =
      pos === text.length ||
      (column === 0 && (code === PERCENT || ((code === DASH || code === DOT) && isDocumentMarkerAt(text, pos))));
    this.column = atBoundary ? -1 : column;
  }

  /** A fault inside a token, which Go notices at `pos`. */
  lexicalError(wording: string, problem: string, fault = this.pos): YamlError {
    const line = positionAt(this.text, this.pos).line;
    return this.error(line === 1 ? wording : `line ${line}: ${wording}`, problem, fault);
  }

  /** The line on which Go sees a token at `pos`: the end of the text has one of its own. */
  tokenLine(pos: number): number {
    const { line, column } = positionAt(this.text, pos);
    return pos === this.text.length && column > 1 ? line + 1 : line;
  }

  error(wording: ByteString, problem: string, fault: number): YamlError {
    const message = `${CONVERSION_FAILED}yaml: ${wording}`;
    const position = positionAt(this.text, fault);
    const leftover = leftoverNear(this.text, position.line);
    return new YamlError(message, leftover?.problem ?? problem, leftover ?? position);
  }
}
