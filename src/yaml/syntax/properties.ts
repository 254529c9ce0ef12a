// Anchors, aliases, tags and directives. Each function moves the cursor over what it reads.
import type { ByteString } from "../../core/bytes.ts";
import { type Cursor, endOfRun, isGapAt } from "./cursor.ts";

export interface Tag {
  /** Empty where the suffix is the whole tag. */
  handle: string;
  suffix: ByteString;
}

export type Directive = { version: string } | { handle: string; prefix: ByteString };

const NAME = /[\w-]*/y;
const BLANKS = /[ \t]*/y;
const DIGITS = /\d*/y;
const REST_OF_LINE = /[ \t]*(?:#[^\n]*)?/y;
const NAMED_HANDLE = /(?:![\w-]*!)?/y;
const URI_RUN = /[\w;/?:@&=+$,.!~*'()[\]-]*/y;

const BAD_TAG = 'this is not a valid tag; quote a value that starts with "!"';
const BAD_DIRECTIVE = 'a line that starts with "%" must be a valid %YAML or %TAG directive';

function take(cursor: Cursor, pattern: RegExp): ByteString {
  const start = cursor.pos;
  return cursor.text.slice(start, (cursor.pos = endOfRun(pattern, cursor.text, start)));
}

const atGap = (cursor: Cursor): boolean => isGapAt(cursor.text, cursor.pos);

/** The name after `&` or `*`. */
export function readAnchorName(cursor: Cursor): string {
  const start = cursor.pos++;
  const name = take(cursor, NAME);
  if (name === "" || !(atGap(cursor) || "?:,]}%@`".includes(cursor.text[cursor.pos]!))) {
    const sign = cursor.text[start];
    const problem = `"${sign}" must be followed by an anchor's name; quote a value that starts with "${sign}"`;
    throw cursor.lexicalError("did not find expected alphabetic or numeric character", problem, start);
  }
  cursor.keyAllowed = false;
  return name;
}

function readEscapedByte(cursor: Cursor): number {
  const escape = cursor.text.slice(cursor.pos, cursor.pos + 3);
  if (!/^%[\da-f]{2}$/i.test(escape)) throw cursor.lexicalError("did not find URI escaped octet", BAD_TAG);
  cursor.pos += 3;
  return parseInt(escape.slice(1), 16);
}

function readUri(cursor: Cursor): ByteString {
  let uri = take(cursor, URI_RUN);
  while (cursor.text[cursor.pos] === "%") {
    const lead = readEscapedByte(cursor);
    const leadingOnes = Math.clz32(~(lead << 24));
    if (leadingOnes === 1 || leadingOnes > 4) {
      throw cursor.lexicalError("found an incorrect leading UTF-8 octet", BAD_TAG);
    }
    uri += String.fromCharCode(lead);
    for (let i = 1; i < leadingOnes; i++) {
      const tail = readEscapedByte(cursor);
      if (tail >> 6 !== 2) throw cursor.lexicalError("found an incorrect trailing UTF-8 octet", BAD_TAG);
      uri += String.fromCharCode(tail);
    }
    uri += take(cursor, URI_RUN);
  }
  return uri;
}

function readRequiredUri(cursor: Cursor): ByteString {
  const uri = readUri(cursor);
  if (uri === "") throw cursor.lexicalError("did not find expected tag URI", BAD_TAG);
  return uri;
}

function readTagParts(cursor: Cursor): Tag {
  if (cursor.text[cursor.pos + 1] === "<") {
    cursor.pos += 2;
    const suffix = readRequiredUri(cursor);
    if (cursor.text[cursor.pos] !== ">") throw cursor.lexicalError("did not find the expected '>'", BAD_TAG);
    cursor.pos++;
    return { handle: "", suffix };
  }
  const handle = take(cursor, NAMED_HANDLE);
  if (handle !== "") return { handle, suffix: readRequiredUri(cursor) };
  cursor.pos++;
  const suffix = readUri(cursor);
  return suffix === "" ? { handle: "", suffix: "!" } : { handle: "!", suffix };
}

export function readTag(cursor: Cursor): Tag {
  const tag = readTagParts(cursor);
  if (!atGap(cursor)) throw cursor.lexicalError("did not find expected whitespace or line break", BAD_TAG);
  cursor.keyAllowed = false;
  return tag;
}

function readVersionNumber(cursor: Cursor): number {
  const digits = take(cursor, DIGITS);
  if (digits === "") throw cursor.lexicalError("did not find expected version number", BAD_DIRECTIVE);
  if (digits.length > 2) throw cursor.lexicalError("found extremely long version number", BAD_DIRECTIVE);
  return Number(digits);
}

function readVersionDirective(cursor: Cursor): Directive {
  const major = readVersionNumber(cursor);
  if (cursor.text[cursor.pos] !== ".") {
    throw cursor.lexicalError("did not find expected digit or '.' character", BAD_DIRECTIVE);
  }
  cursor.pos++;
  return { version: `${major}.${readVersionNumber(cursor)}` };
}

function readTagDirective(cursor: Cursor): Directive {
  const handle = take(cursor, /(?:![\w-]*!?)?/y);
  if (!handle.endsWith("!")) throw cursor.lexicalError("did not find expected '!'", BAD_DIRECTIVE);
  if (take(cursor, BLANKS) === "") throw cursor.lexicalError("did not find expected whitespace", BAD_DIRECTIVE);
  const prefix = readRequiredUri(cursor);
  if (!atGap(cursor)) throw cursor.lexicalError("did not find expected whitespace or line break", BAD_DIRECTIVE);
  return { handle, prefix };
}

export function readDirective(cursor: Cursor): Directive {
  cursor.pos++;
  const name = take(cursor, NAME);
  if (name === "") throw cursor.lexicalError("could not find expected directive name", BAD_DIRECTIVE);
  if (!atGap(cursor)) throw cursor.lexicalError("found unexpected non-alphabetical character", BAD_DIRECTIVE);
  if (name !== "YAML" && name !== "TAG") throw cursor.lexicalError("found unknown directive name", BAD_DIRECTIVE);
  take(cursor, BLANKS);
  const directive = name === "YAML" ? readVersionDirective(cursor) : readTagDirective(cursor);
  take(cursor, REST_OF_LINE);
  if (!atGap(cursor)) throw cursor.lexicalError("did not find expected comment or line break", BAD_DIRECTIVE);
  if (cursor.pos < cursor.text.length) cursor.lineStart = ++cursor.pos;
  cursor.keyAllowed = false;
  return directive;
}
