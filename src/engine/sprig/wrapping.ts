import type { ByteString } from "../../core/bytes.ts";
import { fromRune } from "../../core/runes.ts";
import { fn, type FunctionTable } from "../gotemplate/function.ts";
import { spendOnCharacters } from "./characters.ts";
import { join } from "./splitting.ts";

// All of these count bytes, not characters.

const ELLIPSIS = "...";

/** At most `width` bytes that include the one at `offset`, with an ellipsis for each end that is cut. */
function abbreviate(text: ByteString, offset: number, width: number): ByteString {
  const room = width - ELLIPSIS.length;
  if (text.length <= width || room < 1 || (offset > 0 && room <= ELLIPSIS.length)) return text;
  const start = Math.min(offset, text.length - room);
  if (start <= ELLIPSIS.length + 1) return text.slice(0, room) + ELLIPSIS;
  return ELLIPSIS + abbreviate(text.slice(start), 0, room);
}

function wrapLines(text: ByteString, width: number, breaksWords: boolean): ByteString[] {
  spendOnCharacters(text);
  const lines: ByteString[] = [];
  let rest = text;
  while (rest.length > width) {
    if (rest[0] === " ") {
      rest = rest.slice(1);
      continue;
    }
    let space = rest.lastIndexOf(" ", width);
    if (space === -1 && !breaksWords) {
      space = rest.indexOf(" ");
      if (space === -1) break;
    }
    lines.push(rest.slice(0, space === -1 ? width : space));
    rest = rest.slice(space === -1 ? width : space + 1);
  }
  lines.push(rest);
  return lines;
}

/** Sprig reads each byte as a Latin-1 character here. */
function initials(text: ByteString): ByteString {
  spendOnCharacters(text);
  return (text.match(/[^\t-\r \x85\xa0]+/g) ?? []).map((word) => fromRune(word.charCodeAt(0))).join("");
}

export const wrappingFunctions: FunctionTable = {
  abbrev: fn(["int", "string"], (width, text) => abbreviate(text, 0, width)),
  abbrevboth: fn(["int", "int", "string"], (offset, width, text) => abbreviate(text, offset, width)),
  initials: fn(["string"], initials),
  wrap: fn(["int", "string"], (width, text) => join(wrapLines(text, Math.max(width, 1), false), "\n")),
  wrapWith: fn(["int", "string", "string"], (width, separator, text) =>
    join(wrapLines(text, Math.max(width, 1), true), separator || "\n"),
  ),
};
