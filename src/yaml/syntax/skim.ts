// Most of a large manifest is a few shapes of line. One native search vouches for one or, where nothing is to be built,
// a run of them. It accepts only what the parser would, and leaves every doubt to it.
import { type Cursor, endOfRun, TAB } from "./cursor.ts";

/** Group 1 is the map's indentation. */
const KEY = String.raw`(?!null:|Null:|NULL:)[A-Za-z$][\w./-]{0,999}:`;
const REST_OF_PLAIN = String.raw`[^\n:#]*(?::(?=[!-~])[^\n:#]*){0,9}`;
const PLAIN = String.raw` [\w/^]${REST_OF_PLAIN}(?:\n+\1 +[^\s:#]${REST_OF_PLAIN}){0,99}`;
const BLOCK = String.raw` [|>][+-]?\n(\1 +)\S[^\n]*(?:\n+\2[^\n]*){0,999}`;
const CLOSED = String.raw` (?:"[^"\\\n]*"|'[^'\n]*'|\{\}|\[\])`;
const WORDS = String.raw` \w[^\n:#]*`;
/** Items that are words, or flat maps of words. */
const LIST = String.raw`(?=\n(\1 *)-)(?:\n\3-(?:${WORDS}| ${KEY}${WORDS}(?:\n\3  ${KEY}${WORDS}){0,9})){1,99}`;
/** The next line has a token, which cannot belong to this entry. */
const ENTRY_END = String.raw`\n(?!\1[ -])(?= *[^\s#])`;

const ENTRIES = new RegExp(
  String.raw`(?=( *))(?:\1${KEY}(?:${PLAIN}|${BLOCK}|${CLOSED}|${LIST})${ENTRY_END}){0,99}` +
    String.raw`(?:\1${KEY}\n(?=\1 +${KEY}[ \n]))?`,
  "y",
);

/**
 * At the column of a block map, moves over entries of those shapes, and then over a key that holds a map. So the
 * cursor ends right of that column only at a nested map. Tells whether it moved.
 */
export function skimEntries(cursor: Cursor): boolean {
  if (!cursor.keyAllowed) return false;
  const end = endOfRun(ENTRIES, cursor.text, cursor.lineStart);
  if (end === cursor.lineStart) return false;
  cursor.pos = end - 1;
  cursor.skipGap();
  return true;
}

const PLAIN_ENTRY = new RegExp(String.raw`(?:${KEY} [\w/]${REST_OF_PLAIN}(?<![ \t])\n)?`, "y");

/** At a key of a block map, moves over `key: text` if that line is the whole entry. Gives where the text ends, or -1. */
export function skimPlainEntry(cursor: Cursor): number {
  const { text, pos, lineStart, column } = cursor;
  const end = cursor.keyAllowed ? endOfRun(PLAIN_ENTRY, text, pos) - 1 : -1;
  if (end < pos) return -1;
  cursor.pos = end;
  cursor.skipGap();
  if (cursor.column === -1 || (cursor.column <= column && text.charCodeAt(cursor.pos) !== TAB)) return end;
  cursor.pos = pos;
  cursor.lineStart = lineStart;
  cursor.column = column;
  return -1;
}
